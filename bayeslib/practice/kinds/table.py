"""Numbers by label."""

import ast
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bayeslib.core.wording import did_you_mean, listed
from bayeslib.practice.answers.boxes import assigned_value, box_code, box_text
from bayeslib.practice.answers.compare import (
    fits_slip,
    gap,
    is_inexact_count,
    is_rounding_of,
    passes,
)
from bayeslib.practice.answers.plain import label_key, label_text, plain, shown
from bayeslib.practice.answers.verdict import UnreadableError, Verdict
from bayeslib.practice.kinds import number
from bayeslib.practice.kinds.kind import (
    Kind,
    Reading,
    blank,
    hidden_slips,
    is_blank,
    mistake,
)
from bayeslib.practice.problem import Problem, Question, Scale
from bayeslib.practice.slips import Slip, known_slips
from bayeslib.practice.template import Numbers, apply

_MOST_ROWS_NAMED = 40


@dataclass(frozen=True)
class Table(Kind):
    """Numbers by label: a distribution, a table, or steps in order. A slip may give some rows."""

    solve: Callable[..., Mapping[Any, Any]]
    slips: Sequence[Slip] = ()
    scale: Scale = "probability"
    tolerance: float | None = None

    name = "table"
    how_to_answer = "Give a number for each row."
    numeric = can_vary = True

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        expected = _rows(apply(self.solve, numbers))
        numbers = {"answer": expected, **numbers}
        problem = Problem(
            question=Question(
                kind=self.name,
                variable=variable,
                starter=table_code(variable, dict.fromkeys(expected, "...")),
                scale=self.scale,
                labels=tuple(expected),
            ),
            solution=table_code(variable, {k: f"{v:.7g}" for k, v in expected.items()}),
            expected=expected,
            slips=known_slips(self.slips, lambda gives: _rows(apply(gives, numbers)), numbers),
        )
        return number.within(self.tolerance, problem)

    def formula(self) -> Callable[..., Any]:
        return self.solve

    @staticmethod
    def for_marks(problem: Problem) -> Question:
        return replace(problem.question, by_row=True)

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
        """The rows that can be read, under the question's own labels and in its order."""
        rows, faults = _by_label(data, question.labels)
        table = {}
        for label in (label for label in question.labels if not is_blank(rows.get(label))):
            try:
                table[label] = number.read_number(rows[label], question)
            except UnreadableError as error:
                where = f"In the row {label!r}: {error.diagnosis}"
                faults.append(Verdict("invalid", where, advice=error.advice))
        if faults:
            return Reading(table if table and question.by_row else None, faults[0], whole=False)
        if not table:
            return blank(question)
        found = [number.out_of_range(value, question.scale) for value in table.values()]
        if empty := [label for label in question.labels if label not in table]:
            found.append(Verdict("invalid", f"Not filled in: {listed(empty, _MOST_ROWS_NAMED)}."))
        first = next((fault for fault in found if fault is not None), None)
        return Reading(table, first, has_empty_rows=bool(empty))

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        table, fault = reading.answer, reading.fault
        verdict = _verdict(problem, table)
        if fault is not None and not verdict.slip:
            # The first rows of an unfinished table deserve their diagnosis.
            is_begun = verdict.status == "wrong" and len(table) < len(problem.expected)
            both = f"{verdict.diagnosis}\n{fault.diagnosis}"
            verdict = replace(verdict, diagnosis=both) if is_begun else fault
        return _by_the_row(problem, table, verdict) if problem.question.by_row else verdict

    @staticmethod
    def read_back(question: Question, answer: Any) -> str:
        return shown({"table": list(answer.items())})

    @staticmethod
    def code_for(question: Question, typed: Mapping[str, str]) -> str:
        rows = {row: box_code(str(typed.get(row, "")), question.scale) for row in question.labels}
        return table_code(question.variable, rows)

    @staticmethod
    def typed_for(question: Question, code: str) -> dict[str, str]:
        table = assigned_value(question, code)
        if not isinstance(table, ast.Dict):
            raise ValueError("it is not a dictionary")
        if [getattr(key, "value", None) for key in table.keys] != list(question.labels):
            raise ValueError("its rows are not the question's")
        rows = zip(question.labels, table.values, strict=True)
        return {label: box_text(value, code) for label, value in rows}

    @staticmethod
    def in_words(problem: Problem, value: Any) -> str:
        return "\n".join(f"{label}: {shown(each)}" for label, each in value.items())

    @staticmethod
    def luck(problem: Problem, guesses: set[float]) -> Iterable[str]:
        for row, target in problem.expected.items():
            slips = {slip.name: slip.value[row] for slip in problem.slips if row in slip.value}
            for words in number.passing(problem, target, guesses, slips):
                yield f"{words} for the row {row!r}"

    @staticmethod
    def faults(problem: Problem) -> Iterable[str]:
        rows = problem.expected
        yield from number.unmarkable(rows.values(), problem.question.scale)
        for slip in problem.slips:
            for label in slip.value.keys() - rows.keys():
                mend = did_you_mean(label, rows, f"The rows are {listed(rows)}.")
                yield f"The slip {slip.name!r} gives a row {label!r} that the answer lacks. {mend}"

    @staticmethod
    def advice(problem: Problem) -> Iterable[str]:
        return hidden_slips(problem, lambda rows: plain(problem.expected | rows), "Choose numbers")


def table_code(variable: str, rows: Mapping[str, str]) -> str:
    """An assignment of a dictionary, one row to a line, from the code for each value."""
    lines = [f"    {json.dumps(label, ensure_ascii=False)}: {rows[label]}," for label in rows]
    return "\n".join([f"{variable} = {{", *lines, "}"])


def _rows(table: Any) -> dict[str, float]:
    if not hasattr(table, "items") or not len(table):
        raise ValueError(
            f"A formula of a Table gives {table!r}. It must give a dictionary of rows, such as "
            '{"ill": 0.1}, and so must each slip.'
        )
    return {label_text(label): number.one_number(value) for label, value in table.items()}


def _by_label(data: Any, labels: tuple[str, ...]) -> tuple[dict[str, Any], list[Verdict]]:
    """Each label's value, and what is wrong with the rows that fit no label."""
    wanted = listed(labels, _MOST_ROWS_NAMED)
    match data:
        case list(values) | {"tuple": list(values)} if len(values) == len(labels):
            return dict(zip(labels, values, strict=True)), []
        case {"table": list(rows)}:
            known = {label_key(label): label for label in labels}
            found: dict[str, Any] = {}
            faults = []
            for text, value in rows:
                if (label := known.get(label_key(text))) in found:
                    found[label] = None
                    faults.append(Verdict("invalid", f"The row {label!r} is given twice."))
                elif label is not None:
                    found[label] = value
                # Distribution.given keeps the cases that it has ruled out, at 0.
                elif value != 0 and not faults:
                    mend = did_you_mean(text, labels, f"The rows are {wanted}.")
                    unknown = f"There is no row called {text!r}."
                    faults.append(Verdict("invalid", unknown, advice=mend))
            return found, faults
    raise UnreadableError(f"A dictionary is wanted, with a number for each of {wanted}.")


def _wrong_rows(problem: Problem, table: dict[str, float]) -> list[str]:
    return [label for label in table if not passes(table[label], problem.expected[label], problem)]


def _verdict(problem: Problem, table: dict[str, float]) -> Verdict:
    expected, tolerance = problem.expected, problem.tolerance
    wrong = _wrong_rows(problem, table)
    if not wrong:
        return Verdict("correct", "Every row is right.")
    fitting = [
        slip
        for slip in problem.slips
        if wrong[0] in slip.value
        and all(
            fits_slip(table[label], value, expected[label], tolerance)
            for label, value in slip.value.items()
            if label in table
        )
    ]
    not_right = f"Not right: {listed(wrong, _MOST_ROWS_NAMED)}."
    if fitting:
        return mistake(max(fitting, key=lambda slip: _closeness(table, slip.value)), not_right)
    right = [label for label in table if label not in wrong]
    found = f"Right: {listed(right, _MOST_ROWS_NAMED)}. {not_right}" if right else not_right
    if all(is_rounding_of(table[label], expected[label], 2) for label in wrong):
        return Verdict("wrong", f"{found} {number.KEEP_FIGURES}")
    if all(is_inexact_count(table[label], expected[label], problem) for label in wrong):
        return Verdict("wrong", f"{found} {number.COUNT_EXACTLY}")
    # The first hint is about how to start, so it is of no use once some rows are right.
    return Verdict("wrong", found, advice="" if right else problem.nudge)


def _closeness(table: dict[str, float], slip: dict[str, float]) -> tuple[int, float]:
    """A slip that explains more rows comes first, then the nearer one."""
    gaps = [gap(table[label], value) for label, value in slip.items() if label in table]
    return len(gaps), -sum(gaps)


def _by_the_row(problem: Problem, table: dict[str, float], verdict: Verdict) -> Verdict:
    right, rows = len(table) - len(_wrong_rows(problem, table)), len(problem.expected)
    if verdict or not right:
        return verdict
    diagnosis = f"{right} of {rows} rows. {verdict.diagnosis}"
    if right == rows:  # A row that was not asked for costs nothing.
        return Verdict("correct", diagnosis, advice=verdict.advice)
    return replace(verdict, diagnosis=diagnosis, credit=right / rows)
