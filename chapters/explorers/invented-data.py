"""Hamilton's papers beside papers that the model invents. Could the real ones hide among them?"""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.data import federalist
from bayeslib.views import histogram
from bayeslib.views.charts import LEFT, RIGHT, Chart
from bayeslib.views.colours import INK, POSTERIOR
from bayeslib.views.explorers.model import Button, Choice, Explorer, Frame, Slider, State, steps
from bayeslib.views.lettering import percent
from bayeslib.views.scales import ticks
from bayeslib.views.svg import SMALL, Panel, Picture

# The top of each word's axis, in uses for each 1,000 words. Spreads take a share of it.
WORDS = {"would": 30, "upon": 12, "this": 25, "his": 20}
SPREAD_AXIS = 0.3
SETS, SHOWN = 2_000, 3
ROW, BAND = 52, 24  # the height of a set's row, and of the dots in it


@cache
def real_papers(word: str) -> tuple[Array, Array]:
    """Each of Hamilton's papers' count of a word, and its length in thousands of words."""
    papers = [paper for paper in federalist() if paper["author"] == "Hamilton"]
    return np.array([p[word] for p in papers]), np.array([p["words"] for p in papers]) / 1_000


@lru_cache(maxsize=8)
def invented_sets(word: str, differ: float) -> Array:
    """A row for each invented set of papers, with their uses in 1,000 words.

    Each paper's own rate comes from a gamma curve, a bell that cannot go below 0, whose standard
    deviation is the share `differ` of its mean. That mean is drawn from its posterior.
    """
    counts, lengths = real_papers(word)
    shape = 1 / max(differ, 1e-4) ** 2  # at 0, so narrow a curve that the counts are Poisson
    grid = counts.sum() / lengths.sum() * np.linspace(0.5, 2, 301)
    means = np.outer(grid, lengths)
    logs = (counts * np.log(means) - (counts + shape) * np.log1p(means / shape)).sum(axis=1)
    weights = np.exp(logs - logs.max())

    rng = np.random.default_rng(3)
    rates = rng.choice(grid, (SETS, 1), p=weights / weights.sum())
    own = rng.gamma(shape, rates / shape, (SETS, len(lengths)))
    uses: Array = rng.poisson(own * lengths) / lengths
    return uses


def draw(state: State) -> Frame:
    """The real papers above a few invented sets, beside the spreads of many more."""
    word, differ = state["word"], state["differ"]
    counts, lengths = real_papers(word)
    real, invented = counts / lengths, invented_sets(word, differ)
    spreads = invented.std(axis=1)
    low, high = np.quantile(spreads, [0.025, 0.975])

    shown = (SHOWN * state["batch"] + np.arange(SHOWN)) % SETS
    sets = {"Real": real} | {f"Invented set {i + 1:,}": invented[i] for i in shown}
    papers = Panel()
    _draw_sets(papers, sets, word)
    [many] = histogram(
        {f"{SETS:,} invented sets": spreads},
        label="spread",
        mark={"real": round(real.std(), 2)},
        between=(0, SPREAD_AXIS * WORDS[word]),
    ).panels

    model = f"rates that differ by {percent(differ)}" if differ else "one rate"
    verdict = "the model passes"
    if not low <= real.std() <= high:
        verdict = f"the invented papers are too {'alike' if high < real.std() else 'varied'}"
    reading = (
        f"With {model} for “{word}”, 95% of invented spreads are {low:.1f} to {high:.1f}. "
        f"The real one is {real.std():.2f}, so {verdict}."
    )
    alt = f"A dot for each of 51 real papers, above {SHOWN} invented sets of as many. {reading}"
    return Frame(Picture(alt, (papers, replace(many, wide=False))), reading)


def _draw_sets(panel: Panel, sets: dict[str, Array], word: str) -> None:
    """A paper has the same height in every row, which only keeps the dots apart."""
    top = WORDS[word]
    chart = Chart(panel, 0, 0, top, left=LEFT / 4, height=ROW * len(sets))
    chart.axes(ticks(0, top, RIGHT - chart.left), {}, f"“{word}” in 1,000 words")
    for row, (name, uses) in enumerate(sets.items()):
        y = ROW * row + 14
        panel.text(0, y, name, size=SMALL, bold=not row)
        panel.text(RIGHT, y, f"spread {uses.std():.2f}", "end", size=SMALL, muted=True)
        across, down = chart.x(uses.clip(0, top)), y + 8 + np.linspace(0, BAND, len(uses))
        panel.dot(across, down, 2.25, POSTERIOR if row else INK, 0.8)
    panel.note("A dot is a paper. Any off the scale are at its end.")


EXPLORER = Explorer(
    "invented-data",
    "Can the model forge the data?",
    {"word": "would", "differ": 0.0, "batch": 0},
    [
        Slider("differ", "Rates differ by", steps(0, 1, 10), colour=POSTERIOR),
        Choice("word", "Word", {word: word for word in WORDS}),
    ],
    draw,
    [Button("again", "Invent again", lambda state: {"batch": state["batch"] + 1})],
)
