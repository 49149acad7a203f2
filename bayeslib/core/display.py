"""How distributions and tables look, in a terminal and in a notebook."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from html import escape
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array, Label, Number
from bayeslib.core.numerics.weights import Weights
from bayeslib.core.wording import figure

GAP = "…"
MOST_ROWS = 36
MOST_COLUMNS = 12

_decimal = partial(figure, smallest=1e-4)


@dataclass(frozen=True)
class Table:
    """Cells of text. The first `stubs` cells of a row say what the row is about."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    footer: Sequence[str] = ()
    caption: str = ""
    stubs: int = 1

    def text(self) -> str:
        """Columns aligned on the left, which lines up the decimal points of probabilities."""
        rows = [row for row in (self.header, *self.rows, self.footer) if row]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([self.caption, *lines] if self.caption else lines)

    def html(self) -> str:
        """A table that takes its colours from the page, so it suits light and dark themes."""
        caption = (
            '<caption style="caption-side:top;text-align:left;color:inherit">'
            f"{escape(self.caption)}</caption>"
        )
        rule = "border-top:1px solid;font-weight:bold"
        return (
            '<table class="dataframe bayeslib-table tex2jax_ignore mathjax_ignore" '
            'style="width:auto;font-variant-numeric:tabular-nums">'
            + (caption if self.caption else "")
            + f"<thead>{self._row(self.header, 'col')}</thead>"
            + f"<tbody>{''.join(self._row(row, 'row') for row in self.rows)}</tbody>"
            + (f"<tfoot>{self._row(self.footer, 'row', rule)}</tfoot>" if self.footer else "")
            + "</table>"
        )

    def _row(self, cells: Sequence[str], scope: str, style: str = "") -> str:
        parts, look = [], f'style="text-align:left;padding:.3em .8em;{style}"'
        for column, cell in enumerate(cells):
            if cell and (column < self.stubs or scope == "col"):
                parts.append(f'<th scope="{scope}" {look}>{escape(cell)}</th>')
            else:
                parts.append(f"<td {look}>{escape(cell)}</td>")
        return f"<tr>{''.join(parts)}</tr>"


def _style(numbers: Iterable[Any], largest: int = 10_000) -> Callable[[Any], str]:
    """Fractions if all are exact and share a small denominator; decimals otherwise."""
    common = 1
    for number in numbers:
        if not isinstance(number, int | Fraction):
            return _decimal
        if (common := math.lcm(common, number.denominator)) > largest:
            return _decimal
    return str


def _name(label: Any) -> str:
    """A label as text, without the noise in a grid's 0.30000000000000004."""
    return f"{label:.12g}" if isinstance(label, float) else str(label)


def _shown(count: int, peak: int, most: int = MOST_ROWS) -> list[int | None]:
    """The positions to show: all, or both ends and the peak, with None for each gap."""
    if count <= most:
        return list(range(count))
    kept = {0, 1, *range(max(peak - 2, 0), min(peak + 3, count)), count - 2, count - 1}
    return [i if i in kept else None for i in sorted(kept | {i + 1 for i in kept}) if i < count]


def _around_mode(shares: Weights) -> list[int | None]:
    return _shown(len(shares.digits), int(shares.float_shares().argmax()))


def _abridged(count: int) -> str:
    return f"{count:,} rows: the ends and the peak are shown" if count > MOST_ROWS else ""


def _column(values: Any, shown: list[int | None], show: Callable[..., str]) -> list[str]:
    return [GAP if i is None else show(values[i]) for i in shown]


def _numbers(number_at: Callable[[int], Any], shown: list[int | None]) -> list[str]:
    values = {i: number_at(i) for i in shown if i is not None}
    return _column(values, shown, _style(values.values()))


def one_line(labels: Sequence[Label], shares: Weights) -> str:
    """A distribution written like the call that makes it, with its numbers rounded."""
    shown = _around_mode(shares)
    names = _column(labels, shown, lambda x: _name(x) if type(x) is float else repr(x))
    pairs = zip(names, _numbers(shares.share, shown), strict=True)
    return f"Distribution({{{', '.join(GAP if p == GAP else f'{x}: {p}' for x, p in pairs)}}})"


def distribution_table(labels: Sequence[Label], shares: Weights) -> Table:
    """A row per label. Fractions get their decimals beside them."""
    shown = _around_mode(shares)
    columns = {"label": _column(labels, shown, _name), "probability": _numbers(shares.share, shown)}
    if any("/" in cell for cell in columns["probability"]):
        columns["decimal"] = _column(shares.shares(), shown, _decimal)
    rows = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows, caption=_abridged(len(labels)))


def bayes_table(
    prior: Weights,
    likelihood: Mapping[Label, Number],
    joint: Mapping[Label, Number],
    posterior: Weights,
    evidence: Number,
) -> Table:
    """A row per hypothesis. The total of the products is the probability of the evidence."""
    shown = _around_mode(posterior)
    *products, total = _numbers([*joint.values(), evidence].__getitem__, [*shown, -1])
    columns = {
        "hypothesis": _column(list(joint), shown, _name),
        "prior": _numbers(prior.share, shown),
        "likelihood": _numbers(list(likelihood.values()).__getitem__, shown),
        "prior × likelihood": products,
        "posterior": _numbers(posterior.share, shown),
    }
    rows = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows, ["total", "1", "", total, "1"], _abridged(len(joint)))


def joint_table(labels: Mapping[str, Sequence[Label]], table: Array) -> Table:
    """The last variable across the top, the others down the side, and totals in the margins."""
    names, (*down, across) = list(labels), labels.values()
    cells = table.reshape(-1, len(across))
    row_totals, column_totals = cells.sum(axis=1), cells.sum(axis=0)
    rows = _shown(len(cells), int(row_totals.argmax()))
    columns = _shown(len(across), int(column_totals.argmax()), MOST_COLUMNS)
    show = _style(cells.flat, largest=64)

    def line(row: int | None) -> list[str]:
        if row is None:
            return [GAP] * (len(down) + len(columns) + 1)
        place = np.unravel_index(row, table.shape[:-1])
        stubs = [_name(axis[int(i)]) for axis, i in zip(down, place, strict=True)]
        return [*stubs, *_column(cells[row], columns, show), show(row_totals[row])]

    return Table(
        header=[*names[:-1], *_column(across, columns, _name), "total"],
        rows=[line(row) for row in rows],
        footer=["total", *[""] * (len(down) - 1), *_column(column_totals, columns, show), "1"],
        caption=f"P({', '.join(names)}), with {names[-1]} across the top",
        stubs=len(down),
    )
