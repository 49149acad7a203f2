"""Read a table of several variables: records, counts, a crosstab, or rows of conditionals."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array, Cell
from bayeslib.core.errors import LabelError, ProbabilityError, two_readings
from bayeslib.core.inputs import checks, frames
from bayeslib.core.inputs.labels import Labels
from bayeslib.core.wording import listed


def as_names(names: Iterable[str]) -> list[str]:
    """The names of the variables."""
    is_list = isinstance(names, Iterable) and not isinstance(names, str | set | frozenset)
    found = frames.as_list(names) if is_list else []
    if not all(isinstance(name, str) for name in found) or not 0 < len(set(found)) == len(found):
        raise LabelError(
            f"Cannot use {names!r} as names. Give a list of different ones, such as "
            "['species', 'island']."
        )
    return found


def counts_of(records: Any, names: list[str]) -> Counter[Cell]:
    """How often each cell comes in the named columns of a DataFrame, or of rows that are dicts."""
    if hasattr(records, "columns"):
        fields = Labels(records.columns)
        columns = (records[fields.items[fields.position(name, "column")]] for name in names)
        return _by_cell(Counter(zip(*map(frames.as_list, columns), strict=True)).items())
    try:
        rows = list(records)
        counts = Counter(tuple(row[name] for name in names) for row in rows)
    except (KeyError, IndexError, TypeError) as error:
        raise LabelError(
            f"Cannot read a record ({error!r}). Give a DataFrame, or a list of dicts with the "
            f"fields {names}. For a CSV file, use bayeslib.data.read_table or pandas.read_csv."
        ) from None
    for number, row in enumerate(rows, 1):
        if isinstance(row, dict) and None in row:  # where csv.DictReader puts what is left over
            raise ProbabilityError(
                f"Record {number} has more fields than the header: {listed(row.values())}. "
                "Put quotation marks round an entry that holds a comma."
            )
    return _by_cell(counts.items())


def _by_cell(counts: Iterable[tuple[Iterable[Any], Any]]) -> Counter[Cell]:
    """The counts added up, with None for a missing entry, however the file or library marks it."""
    cells: Counter[Cell] = Counter()
    for key, n in counts:
        cells[tuple(None if frames.is_missing(x) or x == "" else frames.plain(x) for x in key)] += n
    return cells


def cells_of(table: Any, names: list[str]) -> Any:
    """The values of a crosstab, or of a Series with an index level for each name, by cell."""
    if frames.is_frame(table) and table.index.nlevels < len(names):
        if found := [name for name in names if name in table.columns]:
            raise ProbabilityError(
                f"This table has {listed(found)} among its columns. For one row per individual, "
                "use Joint.from_records. For counts, move the labels to the index, with set_index."
            )
        table = _inner_cells(table)
        levels = [*table.index.names, *table.columns.names]
        keys = [row + column for row, column in product(*map(_keys, table.axes))]
    elif frames.is_series(table := frames.one_column(table, "table")):
        levels, keys = list(table.index.names), _keys(table.index)
    else:
        return table
    if table.isna().any(axis=None):
        raise ProbabilityError("The table has empty (NaN) cells. If they mean 0, use .fillna(0).")
    values = checks.checked(table.to_numpy(), "count", keys)
    order = _level_order(levels, names)
    return _by_cell(zip(([key[level] for level in order] for key in keys), values, strict=True))


def _keys(index: Any) -> list[Cell]:
    return [key if index.nlevels > 1 else (key,) for key in frames.as_list(index)]


def _level_order(levels: list[Any], names: list[str]) -> list[int]:
    """The level that each name stands for: the one of that name, or else the next one left."""
    if len(levels) != len(names):
        raise LabelError(
            f"The table's variables are {levels}. Give one name for each, not {names}."
        )
    spare = (i for i, level in enumerate(levels) if level not in names)
    return [levels.index(name) if name in levels else next(spare) for name in names]


def _inner_cells(table: Any) -> Any:
    """A crosstab without the last row and column that ``margins=True`` adds."""
    corner = [str(_keys(index)[-1][0]) for index in table.axes]
    values = checks.as_numbers(table.to_numpy(), "table", exact=False).astype(float)
    row_sums, column_sums = (np.allclose(v[:-1].sum(axis=0), v[-1]) for v in (values, values.T))
    drops = [
        is_sum and label.casefold() in ("all", "total", "sum")
        for is_sum, label in zip((row_sums, column_sums), corner, strict=True)
    ]
    is_alike = corner[0] == corner[1] and isinstance(_keys(table.index)[-1][0], str)
    if row_sums and column_sums and is_alike and min(values.shape) > 2 and not any(drops):
        raise two_readings(
            f"last row and column, {corner[0]!r},",
            "as totals (pass table.iloc[:-1, :-1])",
            "as a case of their own (pass table.stack())",
        )
    table = table.iloc[: len(values) - drops[0], : len(values.T) - drops[1]]
    values = table.to_numpy()
    is_shares = values.dtype.kind == "f" and min(values.shape) > 1
    if is_shares and any(np.allclose(values.sum(axis=axis), 1) for axis in (0, 1)):
        raise ProbabilityError(
            "Each row or each column sums to 1, so these are conditional probabilities. "
            "Give the raw counts, or use Joint.from_conditionals with a prior."
        )
    return table


def rows_of(table: Any, hypotheses: Labels) -> Any:
    """A DataFrame of P(outcome | hypothesis), turned if need be to have a row per hypothesis."""
    in_rows, in_columns = (
        len(index) == len(hypotheses) and all(label in hypotheses for label in index)
        for index in table.axes
    )
    if in_rows and in_columns:  # then only the sums can tell, and rows win a tie
        sums = (table.astype(float).sum(axis=axis) for axis in (1, 0))
        in_rows, in_columns = (np.allclose(each, 1, atol=checks.ROUNDING) for each in sums)
    return table.T if in_columns and not in_rows else table


def conditionals_of(table: Any, parents: dict[str, Labels]) -> tuple[Labels, Array]:
    """A new variable's labels, and their probabilities, with an axis for each parent first."""
    cases = Labels(product(*parents.values()) if len(parents) > 1 else next(iter(parents.values())))
    if frames.is_frame(table):
        if len(parents) > 1 and table.index.nlevels == len(parents):
            table = table.reorder_levels(_level_order(list(table.index.names), list(parents)))
        table = rows_of(table, cases)
        table = table.apply(lambda row: frames.as_mapping(row, "conditionals"), axis=1)
    outcomes: Any = None
    rows = []
    for case, row in zip(cases, cases.align(table, "conditionals"), strict=True):
        try:
            row = frames.as_mapping(row, "distribution")
            outcomes = outcomes or Labels(row)
            rows.append(checks.checked(outcomes.align(row, "outcomes"), "probability", outcomes))
            checks.check_total(rows[-1], "probabilities", "Each row is a distribution of its own.")
        except ProbabilityError as error:
            raise type(error)(f"In the row for {case!r}: {error}") from None
    return outcomes, checks.as_numbers(rows, "conditionals").reshape(
        *map(len, parents.values()), -1
    )
