"""The matplotlib pictures that the explorers are timed against."""

import pytest
from matplotlib.figure import Figure

from benchmarks.interact_peers import PEERS
from tests.views.samples import EXPLORERS


@pytest.mark.parametrize("explorer", EXPLORERS.values(), ids=list(EXPLORERS))
def test_a_peer_draws_both_panels_after_any_control(explorer):
    panels = Figure().subplots(1, 2)
    for control in explorer.controls:
        before = [len(ax.get_children()) for ax in panels]
        PEERS[explorer.name](explorer.after(explorer.start(), control.name, 1), *panels)
        assert all(len(ax.get_children()) > n for ax, n in zip(panels, before, strict=True))
