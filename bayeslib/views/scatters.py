"""Points, and lines through them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.views.charts import Chart, Entry, draw_legend, framed
from bayeslib.views.colours import HYPOTHESES, INK, PALE, POSTERIOR
from bayeslib.views.inputs import Range, as_view, numbers, titled
from bayeslib.views.scales import span
from bayeslib.views.svg import Panel, Picture, PictureError

DOT = 3  # the radius of one point


def scatter(
    points: Mapping[str, Any],
    lines: Mapping[str, Any] | None = None,
    band: Mapping[str, Any] | None = None,
    *,
    along: Any = None,
    labels: tuple[str, str] = ("", ""),
    view: tuple[Range, Range] | None = None,
    alt: str | None = None,
) -> Picture:
    """Titled pairs of lists, (xs, ys), as points. Points that coincide make a larger dot.

    A line is a height for each x in `along`. One line under a title is bold, and a list of lines
    is thin. A `band` is a pair of lines, with the space between them shaded. `labels` names the
    two axes, and `view` gives the range across and the range up.
    """
    dots = _tables(points, "points", "(xs, ys)", rows=2)
    has_lines = lines is not None or band is not None
    along = numbers(along, "along", "the lines' list of xs") if has_lines else np.array([])
    strokes = _tables(lines, "lines", "heights", columns=len(along))
    bands = _tables(band, "bands", "(lows, highs)", rows=2, columns=len(along))
    if not dots and not len(along):
        raise PictureError('There is nothing to draw. Give points, as {"birds": (xs, ys)}.')
    xs = np.concatenate([along, *(x for x, _ in dots.values())])
    ys = np.concatenate([*(y for _, y in dots.values()), *strokes.values(), *bands.values()], None)
    wide, tall = (_around(xs), _around(ys)) if view is None else as_view(view)
    chart = framed(Panel(wide=True), wide, tall, labels, height=210)

    own = dict(zip(dots, HYPOTHESES if len(dots) > 1 else [INK], strict=False))
    with chart.clipped():
        key = _draw_lines(chart, along, strokes, bands, own if len(dots) > 1 else {})
        for title, table in dots.items():
            _draw_dots(chart, table, own[title])
    draw_legend(chart.panel, *((title, colour, "dot") for title, colour in own.items()), *key)
    if any((x.clip(*wide) != x).any() or (y.clip(*tall) != y).any() for x, y in dots.values()):
        chart.panel.note("Some points lie beyond the chart.")
    described = [
        f"{title}: {len(x):,} points, {span(min(x), max(x))} across and {span(min(y), max(y))} up."
        for title, (x, y) in dots.items()
    ]
    for title, table in (strokes | bands).items():
        middle = table.mean(axis=0)
        described.append(f"{title}: from {span(middle[along.argmin()], middle[along.argmax()])}.")
    words = f"A chart of {labels[1] or 'y'} against {labels[0] or 'x'}. {' '.join(described)}"
    return Picture(alt or words, (chart.panel,))


def _tables(things: Any, kind: str, form: str, rows: int = 0, columns: int = 0) -> dict[str, Array]:
    """Each titled thing as a table of numbers, with so many rows and columns if they are given."""
    if things is None or (isinstance(things, Mapping) and not things):
        return {}
    length = f"{columns} numbers to a list, like along" if columns else "two lists of one length"
    tables = {}
    for title, thing in titled(things, kind, f'{{"title": {form}}}').items():
        table = tables[title] = np.atleast_2d(numbers(thing, repr(title), f"{form}: {length}", 2))
        if table.shape != (rows or len(table), columns or table.shape[1]):
            raise PictureError(f"{title!r} must be {form}: {length}.")
    return tables


def _around(values: Array) -> Range:
    margin = (np.ptp(values) or abs(values[0]) or 1) / 20
    return values.min() - margin, values.max() + margin


def _draw_lines(
    chart: Chart,
    along: Array,
    lines: dict[str, Array],
    bands: dict[str, Array],
    own: dict[str, str],
) -> list[Entry]:
    """Bands, then thin lines, then bold ones. The first of each sort share a colour, and so on."""
    sorts = {
        "band": bands,
        "thin": {title: table for title, table in lines.items() if len(table) > 1},
        "line": {title: table for title, table in lines.items() if len(table) == 1},
    }
    key, order = [], np.argsort(along)
    for look, tables in sorts.items():
        for (title, table), spare in zip(tables.items(), (POSTERIOR, *HYPOTHESES), strict=False):
            colour, xs, rows = own.get(title, spare), along[order], table[:, order]
            if look == "band":
                outline = chart.path([*xs, *xs[::-1]], [*rows[0], *rows[1][::-1]])
                chart.panel.fill(outline, colour, PALE)
            else:
                width, opacity = (1, 0.4) if look == "thin" else (3, 1)
                for heights in rows:
                    chart.panel.stroke(chart.path(xs, heights), colour, width, opacity)
            key += [] if title in own else [(title, colour, look)]
    return key


def _draw_dots(chart: Chart, table: Array, colour: str) -> None:
    """A dot's area is the number of points that it stands for, up to nine."""
    places, counts = np.unique(table[0] + 1j * table[1], return_counts=True)
    for count in np.unique(counts.clip(max=9)):
        alike = places[counts.clip(max=9) == count]
        chart.panel.dot(chart.x(alike.real), chart.y(alike.imag), DOT * count**0.5, colour, 0.7)
