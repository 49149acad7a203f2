"""Read a CSV file as a spreadsheet saved it, or say what is in the way."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from bayeslib.core.inputs.labels import Labels
from bayeslib.data.layout import SAVE_AS_CSV, bytes_of, rows_in, separator_of, titles_in
from bayeslib.data.numerals import meanings

Column = dict[int, str]
"""A column's entries, by their lines in the file."""
Numerals = dict[str, dict[str, float]]
"""What each of a column's entries stands for, under each decimal mark."""

_NO_NUMBER = {"", "na", "n/a", "#n/a", "nan", "null"}
_TOTALS = {"total", "totals", "grand total", "sum", "mean", "average"}
_LEADING_ZERO = re.compile(r"0\d+")
_SIGNS = "%$£€¥() "
_TITLE_OR_NAMES = (
    "this could be the names or a title. Add header={} if it is the names, and put quotation marks "
    "round any entry that holds a comma. Add header={} if it is a title."
)


def read_table(
    file: str | Path,
    *,
    text: Collection[str] = (),
    decimal: str | None = None,
    header: int | None = None,
    encoding: str = "utf-8-sig",
) -> list[dict[str, Any]]:
    """The rows of a CSV file, each a dict from a column's name to its entry.

    A column of numbers gives numbers, and an empty cell gives None. Ids such as 007 stay text.
    Commas, semicolons or tabs may separate the entries. A title, empty rows, spaces and a column's
    currency sign are passed over.

    A file that could be misread raises a ValueError that says what to do.
    That may be to list the columns that are `text`, to give the `decimal` mark, "." or ",", or to
    give the line that is the `header`, counting from 1.

    Some mistakes look just like good data, so look at the first row and the last. A title that
    fills every column, directly above a table with no numbers, is taken for the names. A last row
    of averages is taken for data, unless it begins with "Mean" or "Average".

    >>> from bayeslib.data import path
    >>> read_table(path("smallpox.csv"))[0]
    {'inoculated': 'yes', 'outcome': 'died', 'count': 6}
    """
    file = Path(file)
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", and not {decimal!r}.')
    try:
        content = unicodedata.normalize("NFC", bytes_of(file).decode(encoding))
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not text in the encoding {encoding}. {SAVE_AS_CSV}") from None
    if "\0" in content:
        raise ValueError(f"{file} is not plain text. {SAVE_AS_CSV}")
    separator = separator_of(content)
    rows = {
        line: [cell.replace("\xa0", " ").strip() for cell in row]
        for line, row in rows_in(file, content, separator, strict=True).items()
    }
    try:
        columns = _columns(rows, header or _header(rows))
        for name in (text := [text] if isinstance(text, str) else text):
            Labels(columns).position(name, "column")
        _refuse_footer(columns, {})  # first, or the word "Total" would be blamed on its column
        numerals = {n: _numerals(n, column) for n, column in columns.items() if n not in text}
        is_plain_csv = separator == "," or len(columns) == 1
        marks = {decimal} if decimal else _marks_shown(numerals.values(), is_plain_csv=is_plain_csv)
        numbers = {n: _numbers(n, columns[n], own, marks) for n, own in numerals.items() if own}
        _refuse_footer(columns, numbers)
    except _UnclearError as error:
        raise ValueError("{}, line {}: {}".format(file, *error.args)) from None
    words = {name: [entry or None for entry in column.values()] for name, column in columns.items()}
    table: dict[str, Any] = words | numbers
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


class _UnclearError(Exception):
    """The number of a line, and what is wrong there."""


def _header(rows: dict[int, list[str]]) -> int:
    """The line of the names, which is the first that is no title."""
    top, *below = [*rows][titles_in([*rows.values()]) :] or [1]
    if number := next(filter(meanings, rows.get(top, ())), None):
        raise _UnclearError(
            top,
            f"the columns' names should be here, but {number!r} is a number. Add a line of names "
            f"above it. If these are the names, add header={top}.",
        )
    # Numbers show that the line above them is the names. Over words, it must have no rival.
    if below and not any(map(meanings, rows[below[0]])):
        if len(rows.get(top - 1, ())) == 1:
            raise _UnclearError(top - 1, _TITLE_OR_NAMES.format(top - 1, top))
        if top + 1 not in rows and below[0] + 1 in rows:
            raise _UnclearError(top, _TITLE_OR_NAMES.format(top, below[0]))
    return top


def _columns(rows: dict[int, list[str]], top: int) -> dict[str, Column]:
    """The columns that have a name, once it is sure that every entry is under the right one."""
    names, body = rows.get(top), {line: row for line, row in rows.items() if line > top}
    if not names or not body:
        raise _UnclearError(top, "a table needs a line of names here, and rows below it.")
    named = max(n for n, name in enumerate(names, 1) if name)
    # Every row may end in a spare separator, but one row that does has had its entries shifted.
    widths = {len(row) for row in body.values()}
    width = max(named, *widths) if len(widths) == 1 else len(names)
    for line, row in body.items():
        if len(row) != width or any(row[len(names) :]):
            raise _UnclearError(
                line,
                f"this row has too {'few' if len(row) < width else 'many'} entries for the names "
                f"on line {top}. Give it one for each name, with quotation marks round any that "
                "holds a comma. If it is a note, delete it.",
            )
        if row == names:
            raise _UnclearError(line, "the names come again. Keep one table in the file.")
    columns: dict[str, Column] = {}
    for place, name in enumerate(names[:width]):
        column = {line: row[place] for line, row in body.items()}
        if name in columns:
            raise _UnclearError(top, f"two columns are called {name!r}. Rename one.")
        if name:
            columns[name] = column
        elif any(column.values()):
            raise _UnclearError(
                top,
                f"column {place + 1} has no name. Give it one, or delete it. If the names are on "
                "another line, give its number, as in header=3.",
            )
    return columns


def _numerals(name: str, column: Column) -> Numerals:
    """Nothing, for a column of text. If half its entries look like numbers, all must be."""
    counts = Counter(entry for entry in column.values() if entry.lower() not in _NO_NUMBER)
    currency = min(set("$£€¥").intersection("".join(counts)), default="")  # a second is refused
    found = {entry: meanings(entry.replace(currency, "").strip()) for entry in counts}
    alike = sum(n for entry, n in counts.items() if found[entry] or meanings(entry.strip(_SIGNS)))
    is_ids = any(map(_LEADING_ZERO.fullmatch, counts)) and all(map(str.isalnum, counts))
    if is_ids or alike < counts.total() / 2:
        return {}
    if odd := next((entry for entry in found if not found[entry]), None):
        raise _UnclearError(
            _line_of(odd, column),
            f"{odd!r} is not a plain number, but {name!r} looks like a column of numbers. Correct "
            "it or leave it empty, format the column as plain numbers, and delete any title or row "
            f"of units or notes. To keep the column as text, add text=[{name!r}].",
        )
    return found


def _marks_shown(columns: Collection[Numerals], *, is_plain_csv: bool) -> set[str]:
    """The decimal marks that a file shows, as 0,5 does and 1,234 does not. With none, both."""
    marks = {mark for own in columns for found in own.values() if len(found) == 1 for mark in found}
    # Where a point marks thousands, spreadsheets separate the entries with semicolons.
    if is_plain_csv and any("." in entry for own in columns for entry in own):
        marks.add(".")
    return marks or {".", ","}


def _numbers(name: str, column: Column, numerals: Numerals, marks: set[str]) -> list[float | None]:
    """The column's numbers, each of which must have one meaning under these decimal marks."""
    numbers: dict[str, float] = {}
    for entry, found in numerals.items():
        values = {found[mark] for mark in marks if mark in found}
        if len(values) != 1:
            fault = (
                f"could be {found['.']} or {found[',']}. For the first, add "
                'decimal=".", and for the second decimal=",".'
                if values
                else "has another decimal mark than the one that you gave."
            )
            raise _UnclearError(_line_of(entry, column), f"{entry!r} in {name!r} {fault}")
        [numbers[entry]] = values
    return [numbers.get(entry) for entry in column.values()]


def _refuse_footer(columns: dict[str, Column], numbers: dict[str, list[float | None]]) -> None:
    """Totals say so, or add up. A note stands alone, after an empty row."""
    lines = list(next(iter(columns.values())))
    last = [column[lines[-1]] for column in columns.values()]
    sums = [
        math.isclose(total, sum(filter(None, above))) and total not in above
        for *above, total in numbers.values()
        if total and (len(above) > 2 or not last[0])  # 1, 2, 3 adds up by chance
    ]
    is_note = lines[1:] and lines[-1] - 1 not in lines and set(last[1:]) == {""}
    if (sums and all(sums)) or is_note or last[0].lower().rstrip(":") in _TOTALS:
        raise _UnclearError(
            lines[-1], "this looks like totals or a note. Delete it, or move it up if it is data."
        )


def _line_of(entry: str, column: Column) -> int:
    return next(line for line, each in column.items() if each == entry)
