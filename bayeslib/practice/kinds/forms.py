"""The forms that an answer can take, as an author declares them."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bayeslib.practice.answers.capture import defined, outcomes
from bayeslib.practice.answers.plain import label_text
from bayeslib.practice.problem import TOLERANCE, Following, Kind, KnownSlip, Scale, lettered
from bayeslib.practice.slips import Slip, known_slips
from bayeslib.practice.source import arguments_of, source_of, stub_of
from bayeslib.practice.template import Numbers, apply, fill_line

RIGHT = ""
"""Marks the right option of a `Choice`: nothing is wrong with it."""


@dataclass(frozen=True, kw_only=True)
class Worked:
    """A form with the numbers put in: its share of a `Problem`."""

    kind: Kind
    variable: str
    starter: str
    solution: str
    expected: Any
    slips: list[KnownSlip]
    scale: Scale = "number"
    labels: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    tolerance: float = TOLERANCE
    short_runs: int = 0
    runs: dict[str, Any] | None = None
    points: float = 1
    rubric: dict[str, float] = field(default_factory=dict)
    parts: tuple["Worked", ...] = ()
    # `Parts` fills these in for each part.
    label: str = ""
    prompt: str = ""
    hint: str = ""
    follows: Following | None = None


@dataclass(frozen=True)
class Number:
    """One number. `solve` and each slip take the numbers by name, and a slip `answer` too."""

    solve: Callable[..., Any]
    slips: Sequence[Slip] = ()
    scale: Scale = "probability"

    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked:
        expected = _number(apply(self.solve, numbers))
        return Worked(
            kind="number",
            variable=variable,
            starter=f"{variable} = ...",
            solution=f"{variable} = {expected:.7g}",
            expected=expected,
            slips=numeric_slips(self.slips, {"answer": expected, **numbers}),
            scale=self.scale,
        )


@dataclass(frozen=True)
class Table:
    """Numbers by label: a distribution, a table, or steps in order. A slip may give some rows."""

    solve: Callable[..., Mapping[Any, Any]]
    slips: Sequence[Slip] = ()
    scale: Scale = "probability"

    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked:
        expected = _rows(apply(self.solve, numbers))
        numbers = {"answer": expected, **numbers}
        return Worked(
            kind="table",
            variable=variable,
            starter=table_code(variable, dict.fromkeys(expected, "...")),
            solution=table_code(variable, {k: f"{v:.7g}" for k, v in expected.items()}),
            expected=expected,
            slips=known_slips(self.slips, lambda gives: _rows(apply(gives, numbers)), numbers),
            scale=self.scale,
            labels=tuple(expected),
        )


@dataclass(frozen=True)
class Choice:
    """Each option, in Markdown, with the plain-text reason that it is wrong, or `RIGHT`."""

    options: Mapping[str, str]

    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked:
        reasons = lettered(tuple(fill_line(why, numbers) for why in self.options.values()))
        right = [letter for letter, why in reasons.items() if why == RIGHT]
        if len(right) != 1:
            raise ValueError(f"A choice needs exactly one RIGHT option, not {len(right)}.")
        return Worked(
            kind="choice",
            variable=variable,
            starter=f"{variable} = ...  # the option's letter, in quotes",
            solution=f'{variable} = "{right[0]}"',
            expected=right[0],
            slips=[KnownSlip(f"option {k}", k, why) for k, why in reasons.items() if why != RIGHT],
            labels=tuple(fill_line(option, numbers) for option in self.options),
        )


@dataclass(frozen=True, kw_only=True)
class Function:
    """Code to write, or to mend if `starter` is given. Each slip is a faulty function.

    `solution` and `starter` are real functions, and `calls` is `lambda: [solution(...), ...]`.
    """

    solution: Callable[..., Any]
    calls: Callable[[], list[Any]]
    starter: Callable[..., Any] | None = None
    slips: Sequence[Slip] = ()

    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked:
        solution = source_of(self.solution, setup)
        name = self.solution.__name__
        calls = arguments_of(self.calls, name)
        starter = (
            source_of(self.starter, setup, name) if self.starter else stub_of(self.solution, setup)
        )
        return Worked(
            kind="function",
            variable=name,
            starter=starter,
            solution=solution,
            expected=outcomes(defined(name, solution, setup), calls),
            slips=known_slips(self.slips, lambda gives: outcomes(gives, calls), numbers),
            calls=calls,
        )


def table_code(variable: str, rows: Mapping[str, str]) -> str:
    """An assignment of a dictionary, one row to a line, from the code for each value."""
    lines = [f"    {json.dumps(label, ensure_ascii=False)}: {rows[label]}," for label in rows]
    return "\n".join([f"{variable} = {{", *lines, "}"])


def numeric_slips(slips: Sequence[Slip], numbers: Numbers) -> list[KnownSlip]:
    return known_slips(slips, lambda gives: _number(apply(gives, numbers)), numbers)


def _number(value: Any) -> float:
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise ValueError(
            f"A formula gives {value!r} where one number is wanted. For several, use a Table."
        )
    return float(value)


def _rows(table: Any) -> dict[str, float]:
    if not hasattr(table, "items") or not len(table):
        raise ValueError(
            f"A formula of a Table gives {table!r}. It must give a dictionary of rows, such as "
            '{"ill": 0.1}, and so must each slip.'
        )
    return {label_text(label): _number(value) for label, value in table.items()}
