"""Samples, counted into bins."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.views import lettering
from bayeslib.views.charts import Chart, draw_notes, framed
from bayeslib.views.colours import PALE, PRIOR, colours_for
from bayeslib.views.curve_charts import AXIS_NAME, draw_titles
from bayeslib.views.densities import TAIL
from bayeslib.views.inputs import Range, as_range, check_interval, numbers, titled
from bayeslib.views.scales import bulks_in_words, span
from bayeslib.views.svg import Panel, Picture, PictureError

MOST_BINS = 60


def histogram(
    samples: Mapping[str, Any],
    interval: float | None = None,
    label: str = "",
    *,
    mark: Mapping[str, float] | None = None,
    between: Range | None = None,
    percent: bool = False,
    alt: str | None = None,
) -> Picture:
    """The share of each titled list of samples in each bin. Whole numbers get a bar each.

    `interval=0.95` shades the middle 95% of the last, and `mark={"observed": 4.9}` draws a named
    line. `label`, `between` and `percent` are as for `curves`.
    """
    check_interval(interval)
    given = titled(samples, "lists of samples", 'histogram({"rate": draws})')
    lists = {title: numbers(x, repr(title), "a list of numbers") for title, x in given.items()}
    if mark is not None and not (isinstance(mark, Mapping) and len(mark) == 1):
        raise PictureError('mark must be one number under its name, as {"observed": 4.9}.')
    marked = numbers([*mark.values()], "mark", "a number").tolist() if mark else []
    is_whole = all((values % 1 == 0).all() for values in lists.values())
    edges, view = _bins([*lists.values()], is_whole, marked, between)
    shares = [np.histogram(values, edges)[0] / len(values) for values in lists.values()]

    panel, colours = Panel(wide=True), colours_for([*lists])
    heights = 0, 1.05 * np.max(shares) or 1
    chart = framed(panel, view, heights, (label, "share"), percent=percent, whole=is_whole)
    shaded, shading = None, ""
    if interval is not None:
        shaded = _middle([*lists.values()][-1], interval)
        shading = f"middle {lettering.percent(interval)}, {span(*shaded, percent)}"
    with chart.clipped():
        draw = _draw_bars if is_whole and edges[1] - edges[0] == 1 else _draw_steps
        draw(chart, edges, shares, colours, shaded)
    draw_titles(panel, [*lists])
    notes = draw_notes(panel, dict(zip(lists, map(sum, shares), strict=True)), shading)
    for name, value in zip(mark or {}, marked, strict=True):
        figure = f"{lettering.decimal(100 * value)}%" if percent else lettering.decimal(value)
        notes.append(f"{name}: {figure}.")
        if view[0] <= value <= view[1]:
            chart.mark(value, f"{name}: {figure}", clear=AXIS_NAME)
        else:
            panel.note(f"Beyond the chart: {name}, {figure}.")
    spans = bulks_in_words({title: _middle(x, 0.9) for title, x in lists.items()}, percent)
    words = " ".join([f"A histogram of {label or 'samples'}.", spans, *notes])
    return Picture(alt or words, (panel,))


def _middle(values: Array, share: float) -> Range:
    low, high = np.quantile(values, [(1 - share) / 2, (1 + share) / 2], method="inverted_cdf")
    return float(low), float(high)


def _bins(
    lists: Sequence[Array], is_whole: bool, marked: Sequence[float], between: Range | None
) -> tuple[Array, Range]:
    """The edges of the bins, and the range in view."""
    bulks = [_middle(values, 1 - 2 * TAIL) for values in lists]
    shown = [*np.ravel(bulks), *marked] if between is None else as_range(between)
    low, high = min(shown), max(shown)
    count = MOST_BINS if is_whole else np.clip(2 * min(map(len, lists)) ** (1 / 3), 10, 40)
    wanted = max(min(np.ptp(bulks, axis=1)) / count, (high - low) / MOST_BINS)
    # Samples from a grid lie a step apart. Bins of unequal numbers of steps would look ragged.
    gaps = np.diff(np.unique(lists[-1]))
    gaps = gaps[gaps > 1e-6 * wanted]
    step = 1 if is_whole else gaps.min() if len(gaps) > 1 else wanted or abs(high) / 10 or 1
    width = step * max(math.ceil(wanted / step), 1)
    start = bulks[-1][0] - step / 2
    first, last = (math.floor((end - start) / width) for end in (low, high))
    edges = start + width * np.arange(first, last + 2)
    margin = 0 if is_whole else width
    whole_bins = edges[0] - margin, edges[-1] + margin
    return edges, whole_bins if between is None or is_whole else (low, high)


def _draw_bars(
    chart: Chart, edges: Array, shares: list[Array], colours: list[str], shaded: Range | None
) -> None:
    """Each whole number has a bar for each list, side by side."""
    if shaded:
        chart.highlight(chart.x(shaded[0] - 0.5), chart.x(shaded[1] + 0.5), colours[-1])
    width = 0.8 * (chart.x(1) - chart.x(0)) / len(shares)
    for i, (heights, colour) in enumerate(zip(shares, colours, strict=True)):
        for x, y in zip(chart.x(edges[:-1] + 0.1), chart.y(heights), strict=True):
            chart.panel.rect(x + i * width, y, width, chart.y(0) - y, colour)


def _draw_steps(
    chart: Chart, edges: Array, shares: list[Array], colours: list[str], shaded: Range | None
) -> None:
    """An outline for each list. All are shaded, unless a part of the last is to be."""
    places = edges.repeat(2)
    for held, colour in zip(shares, colours, strict=True):
        heights = np.pad(held.repeat(2), 1)
        if not shaded or held is shares[-1]:
            part = places.clip(*shaded) if shaded else places
            chart.panel.fill(chart.path(part, heights), colour, PALE)
        chart.panel.stroke(chart.path(places, heights), colour, 2, dashed=colour == PRIOR)
