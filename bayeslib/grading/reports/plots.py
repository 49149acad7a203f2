"""The class report's plots, each as the address of an image that holds its own data."""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bayeslib.grading.reports.pages import OUTCOMES
from bayeslib.grading.reports.tallies import Difficulty, SlipCount
from bayeslib.views.colours import HYPOTHESES
from bayeslib.views.plots import POINTS_PER_INCH, STYLE

# As wide as a phone, with each label above its bar, so that no text is shrunk.
WIDTH = 360
ROW = 40
MARGIN = 14

# Slips' names are the instructor's text, in which a dollar sign is not the start of a formula.
_STYLE: dict[Any, Any] = STYLE | {
    "text.parse_math": False,
    "font.size": 13,
    "svg.hashsalt": "report",
}


def score_plot(percentages: Sequence[float], max_score: float) -> str:
    """A histogram, with a bar for each whole score where there are few enough."""
    steps = int(max_score) if max_score <= 30 and max_score == int(max_score) else 20
    edges = (np.arange(steps + 2) - 0.5) * 100 / steps
    with _axes(height=150, left=48) as (axes, image):
        axes.hist(percentages, edges.tolist(), color=HYPOTHESES[1], rwidth=0.88)
        axes.set(xlabel="Score", ylabel="Students")
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    return _address(image)


def difficulty_plot(difficulties: Sequence[Difficulty]) -> str:
    """A bar for each exercise, divided by outcome."""
    with _axes(ROW * len(difficulties), MARGIN) as (axes, image):
        done = np.zeros(len(difficulties))
        for outcome, (_, _, colour) in OUTCOMES.items():
            shares = np.array(
                [100 * d.outcomes[outcome] / d.outcomes.total() for d in difficulties]
            )
            rows = np.flatnonzero(shares)
            axes.barh(rows, shares[rows], 0.36, done[rows], color=colour, edgecolor="white")
            done += shares
        _label_rows(axes, [difficulty.id for difficulty in difficulties], above=0.2)
        axes.set(xlabel="Share of students", xlim=(0, 100))
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
    return _address(image)


def slip_plot(slips: Sequence[SlipCount]) -> str:
    """A bar for each slip."""
    with _axes(1.4 * ROW * len(slips), MARGIN) as (axes, image):
        counts = [slip.students for slip in slips]
        bars = axes.barh(range(len(slips)), counts, 0.24, color=OUTCOMES["mistake"][2])
        axes.bar_label(bars, padding=4)
        _label_rows(axes, [f"{slip.id}\n{slip.slip}" for slip in slips], above=0.14)
        axes.set(xlabel="Students", xlim=(0, 1.1 * max(counts)))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return _address(image)


@contextmanager
def _axes(height: float, left: float) -> Iterator[tuple[Axes, io.BytesIO]]:
    """Axes within fixed margins, which spares matplotlib a second drawing to measure them."""
    below, whole, image = 48, height + 58, io.BytesIO()
    with rc_context(_STYLE):
        figure = Figure((WIDTH / POINTS_PER_INCH, whole / POINTS_PER_INCH))
        box = (left / WIDTH, below / whole, (WIDTH - left - 22) / WIDTH, height / whole)
        yield figure.add_axes(box), image
        FigureCanvasSVG(figure).print_svg(image, metadata={"Date": None})  # type: ignore[no-untyped-call]


def _label_rows(axes: Axes, labels: Sequence[str], above: float) -> None:
    for row, label in enumerate(labels):
        lines = (shorten(line, 46, placeholder="…") for line in label.split("\n"))
        axes.text(0, row - above, "\n".join(lines), va="bottom")
    axes.set(yticks=[], ylim=(len(labels) - 0.6, -0.7))
    axes.spines["left"].set_visible(False)
    axes.grid(visible=False)


def _address(image: io.BytesIO) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
