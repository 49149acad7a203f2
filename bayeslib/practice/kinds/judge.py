"""The half of checking that sees only plain data: from a captured answer to a verdict."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bayeslib.core.wording import listed
from bayeslib.practice.answers.compare import (
    fits_slip,
    gap,
    is_rounding_of,
    is_worked_by,
    must_be_exact,
    nearest_slip,
    passes,
    same_outcome,
)
from bayeslib.practice.answers.plain import shown
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.parts import judge_parts
from bayeslib.practice.kinds.reading import MALFORMED, MOST_ROWS_NAMED, UNEXPECTED, Reading, read
from bayeslib.practice.kinds.simulation import judge_simulation
from bayeslib.practice.kinds.written import judge_written
from bayeslib.practice.problem import KnownSlip, Problem

_KEEP_FIGURES = "An answer needs three significant figures, with no rounding before the end."
_COUNT_EXACTLY = "A count here is a whole number, and must be exact."


def judge(problem: Problem, captured: Any) -> Verdict:
    """Mark what `capture` made of an answer."""
    return _verdict(problem, read(problem.question, captured))


def _verdict(problem: Problem, reading: Reading) -> Verdict:
    question, answer, fault = problem.question, reading.answer, reading.fault
    if answer is None:
        return UNEXPECTED if fault is None else fault
    try:
        verdict = _JUDGES[question.kind](problem, answer)
    except MALFORMED:
        return UNEXPECTED if fault is None else fault
    if fault is not None and question.kind == "function":
        # The call that the given code gets wrong is where to start looking for its fault.
        return replace(fault, diagnosis=f"{fault.diagnosis}\n{verdict.diagnosis}")
    if fault is not None:
        # A slip can give more than 1, and the first rows of a table deserve their diagnosis.
        unfinished = question.kind == "table" and len(answer) < len(question.labels)
        if verdict.status == "wrong" and unfinished:
            verdict = replace(verdict, diagnosis=f"{verdict.diagnosis}\n{fault.diagnosis}")
        elif verdict.status != "mistake":
            verdict = fault
    return _by_the_row(problem, answer, verdict) if question.by_row else verdict


def _by_the_row(problem: Problem, table: dict[str, float], verdict: Verdict) -> Verdict:
    right, rows = len(table) - len(_wrong_rows(problem, table)), len(problem.expected)
    if verdict or not right:
        return verdict
    diagnosis = f"{right} of {rows} rows. {verdict.diagnosis}"
    if right == rows:  # A row that was not asked for costs nothing.
        return Verdict("correct", diagnosis, advice=verdict.advice)
    return replace(verdict, diagnosis=diagnosis, credit=right / rows)


def _number(problem: Problem, value: float) -> Verdict:
    expected, tolerance = problem.expected, problem.tolerance
    # A slip that was added after a draw's release may lie within its tolerance.
    slipped = any(is_worked_by(value, slip.value, expected) for slip in problem.slips if slip.added)
    if passes(value, expected, problem) and not slipped:
        return Verdict("correct", f"The answer is {shown(expected)}.")
    if slip := nearest_slip(problem, value):
        return _mistake(slip)
    close = f"{shown(value)} is close, but not close enough."
    if is_rounding_of(value, expected, 2):
        return Verdict("wrong", f"{close} {_KEEP_FIGURES}")
    if _is_inexact_count(value, expected, problem):
        return Verdict("wrong", f"{close} {_COUNT_EXACTLY}")
    if gap(value, expected) <= 4 * tolerance:
        return Verdict("wrong", f"{close} Did you round early, or leave out a small term?")
    if problem.question.scale == "probability" and gap(value / 100, expected) <= tolerance:
        return Verdict("wrong", f"Is {shown(value)} a percentage? Then it needs its % sign.")
    return Verdict("wrong", advice=f"It is not {shown(value)}. {problem.hints[0]}".strip())


def _is_inexact_count(value: float, target: float, problem: Problem) -> bool:
    return must_be_exact(target, problem) and gap(value, target) <= 4 * problem.tolerance


def _wrong_rows(problem: Problem, table: dict[str, float]) -> list[str]:
    return [label for label in table if not passes(table[label], problem.expected[label], problem)]


def _table(problem: Problem, table: dict[str, float]) -> Verdict:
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
    not_right = f"Not right: {listed(wrong, MOST_ROWS_NAMED)}."
    if fitting:
        slip = max(fitting, key=lambda slip: _closeness(table, slip.value))
        return Verdict("mistake", f"{slip.message}\n{not_right}", slip.name)
    right = [label for label in table if label not in wrong]
    found = f"Right: {listed(right, MOST_ROWS_NAMED)}. {not_right}" if right else not_right
    if all(is_rounding_of(table[label], expected[label], 2) for label in wrong):
        return Verdict("wrong", f"{found} {_KEEP_FIGURES}")
    if all(_is_inexact_count(table[label], expected[label], problem) for label in wrong):
        return Verdict("wrong", f"{found} {_COUNT_EXACTLY}")
    # The first hint is about how to start, so it is of no use once some rows are right.
    return Verdict("wrong", found, advice="" if right else problem.hints[0])


def _closeness(table: dict[str, float], slip: dict[str, float]) -> tuple[int, float]:
    """A slip that explains more rows comes first, then the nearer one."""
    gaps = [gap(table[label], value) for label, value in slip.items() if label in table]
    return len(gaps), -sum(gaps)


def _choice(problem: Problem, letter: str) -> Verdict:
    if letter == problem.expected:
        return Verdict("correct", f"The answer is {letter}.")
    return _mistake(next(slip for slip in problem.slips if slip.value == letter))


def _function(problem: Problem, results: list[dict[str, Any]]) -> Verdict:
    def differences(one: list[dict[str, Any]], other: list[dict[str, Any]]) -> list[int]:
        pairs = enumerate(zip(one, other, strict=True))
        return [index for index, pair in pairs if not same_outcome(*pair, problem.tolerance)]

    failed = differences(results, problem.expected)
    if not failed:
        return Verdict("correct", f"It is right on all {len(results)} test inputs.")
    first = failed[0]
    evidence = _describe(problem.question.call(first), results[first], problem.expected[first])
    # A slip need not match on the inputs that should be refused, unless one is the first failure.
    excused = {i for i, target in enumerate(problem.expected) if "raised" in target} - {first}
    for slip in problem.slips:
        if excused.issuperset(differences(results, slip.value)):
            return Verdict("mistake", f"{slip.message}\n{evidence}", slip.name)
    return Verdict("wrong", evidence)


def _describe(call: str, result: dict[str, Any], expected: dict[str, Any]) -> str:
    wanted = (
        f"raise {expected['raised']}"
        if "raised" in expected
        else f"return {shown(expected['returned'])}"
    )
    got = (
        f"failed:\n{result['trace']}"
        if "raised" in result
        else f"returned {shown(result['returned'])}."
    )
    printed = f"\nIt printed:\n{result['printed'].rstrip()}" if result["printed"] else ""
    return f"{call} should {wanted}, but it {got}{printed}"


def _mistake(slip: KnownSlip) -> Verdict:
    return Verdict("mistake", slip.message, slip.name)


_JUDGES: dict[str, Callable[[Problem, Any], Verdict]] = {
    "number": _number,
    "table": _table,
    "choice": _choice,
    "function": _function,
    "simulation": judge_simulation,
    "written": judge_written,
    "parts": lambda problem, readings: judge_parts(problem, readings, _verdict),
}
