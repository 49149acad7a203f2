"""Distributions over numbers, as curves on one axis."""

from collections.abc import Mapping

import numpy as np

from bayeslib import Distribution
from bayeslib.core.aliases import Array
from bayeslib.core.wording import listed
from bayeslib.views import lettering
from bayeslib.views.cases import ByLabel
from bayeslib.views.charts import HEIGHT, Chart, draw_legend, draw_notes, framed
from bayeslib.views.colours import PALE, PRIOR, colours_for
from bayeslib.views.densities import Curve, best_view
from bayeslib.views.inputs import Range, as_range, check_interval, titled
from bayeslib.views.scales import bulks_in_words, span
from bayeslib.views.svg import Panel, Picture, PictureError

AXIS_NAME = 50  # the room that "density" takes, above the chart


def curves(
    distributions: Mapping[str, ByLabel],
    interval: float | None = None,
    label: str = "",
    *,
    between: Range | None = None,
    percent: bool = False,
    alt: str | None = None,
) -> Picture:
    """A curve for each titled distribution over numbers, zoomed to where the probability is.

    `interval=0.95` shades the last one's 95% credible interval. `label` names the axis, `between`
    sets its two ends, and `percent=True` writes 0.2 on it as 20%.
    """
    check_interval(interval)
    checked = titled(distributions, "curves", 'curves({"prior": prior})')
    if not all(hasattr(d, "items") for d in checked.values()):
        raise PictureError("Each title needs a distribution. For samples, use histogram.")
    checked = {title: Distribution(d) for title, d in checked.items()}
    drawn = {title: as_curve(title, d) for title, d in checked.items()}
    view = best_view([*drawn.values()]) if between is None else as_range(between)

    panel, shaded, shading = Panel(wide=True), None, ""
    if interval is not None:
        low, high = map(float, [*checked.values()][-1].interval(interval))
        shaded = low, high
        shading = f"{lettering.percent(interval)} credible interval, {span(*shaded, percent)}"
    draw_curves(panel, drawn, view, label, shaded, percent=percent)
    held = {title: c.shares[c.inside(*view)].sum() for title, c in drawn.items()}
    notes = draw_notes(panel, held, shading)
    spans = bulks_in_words({title: c.bulk(0.05) for title, c in drawn.items()}, percent)
    words = " ".join([f"Curves of probability over {label or 'a number'}.", spans, *notes])
    return Picture(alt or words, (panel,))


def as_curve(title: str, distribution: Distribution) -> Curve:
    """The distribution's numbers in order, with their probabilities."""
    shares = distribution.probabilities.astype(float)
    try:
        points = np.array(distribution.labels, dtype=float).reshape(shares.shape)
    except (TypeError, ValueError):
        raise PictureError(
            f"A curve needs labels that are numbers, but {title!r} has {listed(distribution, 3)}. "
            "For names, use bars. For a Joint, draw one marginal."
        ) from None
    is_finite = np.isfinite(points)
    if shares[~is_finite].any():
        raise PictureError(f"{title!r} gives probability to a value that is not a finite number.")
    points, places = np.unique(points[is_finite], return_inverse=True)
    return Curve(points, np.bincount(places, shares[is_finite]))


def draw_curves(
    panel: Panel,
    drawn: Mapping[str, Curve],
    view: Range,
    label: str,
    shaded: Range | None = None,
    *,
    percent: bool = False,
    height: float = HEIGHT,
) -> Chart:
    """Draw them, with a key, below whatever the panel holds. Part of the last may be shaded."""
    *others, last = drawn.values()
    # Probabilities can be compared only on one set of points. Densities always can.
    as_points = last.is_few(*view) and all(np.array_equal(c.points, last.points) for c in others)
    lines = [
        (c.points[c.inside(*view)], c.shares[c.inside(*view)]) if as_points else c.density(*view)
        for c in drawn.values()
    ]
    ceiling = 1.05 * float(max(heights.max(initial=0) for _, heights in lines)) or 1
    names = label, "probability" if as_points else "density"
    chart = framed(panel, view, (0, ceiling), names, percent=percent, height=height)

    colours = colours_for([*drawn])
    if shaded and as_points and shaded[0] <= view[1] and view[0] <= shaded[1]:
        low, high = chart.x(np.clip(shaded, *view)).tolist()
        chart.highlight(low - 4, high + 4, colours[-1])
    elif shaded and not as_points:
        shade_under(chart, *lines[-1], shaded, colours[-1])
    for curve, (places, heights), colour in zip(drawn.values(), lines, colours, strict=True):
        if not as_points:
            panel.stroke(chart.path(places, heights), colour, 2.5, dashed=colour == PRIOR)
        if curve.is_few(*view) and len(points := curve.points[curve.inside(*view)]):
            xs, ys = chart.x(points), chart.y(np.interp(points, places, heights))
            stems = (f"M{x:.1f} {y:.1f}V{chart.y(0):.1f}" for x, y in zip(xs, ys, strict=True))
            panel.stroke("".join(stems), colour, 1.5)
            panel.dot(xs, ys, 3.5, colour)
    draw_titles(panel, [*drawn])
    return chart


def shade_under(chart: Chart, places: Array, heights: Array, part: Range, colour: str) -> None:
    """Shade the area under a part of a curve."""
    low, high = max(part[0], places[0]), min(part[1], places[-1])
    if low < high:
        inside = np.concatenate(([low], places[(low < places) & (places < high)], [high]))
        chart.shade(chart.path(inside, np.interp(inside, places, heights)), inside, colour, PALE)


def draw_titles(panel: Panel, titles: list[str]) -> None:
    """The key to some titled lines, of which a prior's is dashed."""
    for_each = zip(titles, colours_for(titles), strict=True)
    draw_legend(panel, *((title, c, "dashed" if c == PRIOR else "line") for title, c in for_each))
