"""Exercises in parts: how one is declared, and how its parts' verdicts add up."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Protocol

from bayeslib.practice.answers.verdict import Status, Verdict
from bayeslib.practice.kinds.follow_through import followed_rows, following, rows_of
from bayeslib.practice.kinds.forms import Number, Table, Worked, table_code
from bayeslib.practice.kinds.reading import Reading
from bayeslib.practice.problem import Problem, in_points
from bayeslib.practice.template import Numbers, fill, fill_line

# The exercise takes the first of these that any part has, so the likeliest to help comes first.
_STATUSES: tuple[Status, ...] = ("mistake", "wrong", "invalid", "unanswered", "pending")


class Workable(Protocol):
    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked: ...


@dataclass(frozen=True)
class Part:
    """One question about the story. `hint` is plain text, added to the verdict on a wrong answer.

    It is worth 1 point, or a written answer's rubric, unless `points` says otherwise.
    """

    prompt: str
    answer: Workable
    points: float | None = None
    hint: str = ""


class Parts:
    """Several questions about one story, in order, each under a name.

    A formula that takes an earlier part's name gets its answer, and follows the student's own.
    """

    def __init__(self, **parts: Part) -> None:
        self.parts = parts

    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked:
        if not 2 <= len(self.parts) <= len(ascii_lowercase):
            raise ValueError("Parts takes 2 to 26 parts, as in Parts(first=Part(...), second=...).")
        done: dict[str, Worked] = {}
        for label, (name, part) in zip(ascii_lowercase, self.parts.items(), strict=False):
            try:
                _refuse_misdeclared(name, part, numbers)
                worked = _worked(part, f"{variable}_{label}", numbers, setup, done)
            except (ValueError, KeyError) as error:
                raise ValueError(f"Part ({label}), {name}: {_reason(error)}") from error
            done[name] = replace(worked, label=label)
        parts = tuple(done.values())
        if len({part.variable for part in parts}) < len(parts):
            raise ValueError("Two parts ask for a function of the same name. Rename one.")
        return Worked(
            kind="parts",
            variable=variable,
            starter=parts_code(variable, {p.label: (p.variable, p.starter) for p in parts}),
            solution=parts_code(variable, {p.label: (p.variable, p.solution) for p in parts}),
            expected={name: part.expected for name, part in done.items()},
            slips=[],
            points=sum(part.points for part in parts),
            parts=parts,
        )


def _refuse_misdeclared(name: str, part: Part, numbers: Numbers) -> None:
    if not (isinstance(part, Part) and hasattr(part.answer, "work")):
        raise ValueError('write it as Part("The question?", Number(...)).')
    if isinstance(part.answer, Parts):
        raise ValueError("a part cannot have parts. List them all in the one Parts.")
    if name in numbers or name == "answer":
        raise ValueError("one of the exercise's numbers has that name. Rename the part.")
    if not (
        part.points is None or (type(part.points) in (int, float) and 0 < part.points < math.inf)
    ):
        raise ValueError(f"points must be a number above 0, not {part.points!r}.")


def _reason(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"{error} is not one of the numbers, an earlier part or a row of one."
    return str(error)


def _worked(
    part: Part, variable: str, numbers: Numbers, setup: str, earlier: Mapping[str, Worked]
) -> Worked:
    known = {**numbers, **{name: each.expected for name, each in earlier.items()}}
    worked = part.answer.work(variable, known, setup)
    solve = part.answer.solve if isinstance(part.answer, Number | Table) else None
    return replace(
        worked,
        prompt=fill(part.prompt, numbers),
        hint=fill_line(part.hint, numbers),
        points=part.points or worked.points,
        follows=following(solve, numbers, earlier) if solve else None,
    )


def parts_code(variable: str, parts: Mapping[str, tuple[str, str]]) -> str:
    """Each part's code, from its variable and code by label, then the line that gathers them."""
    blocks = [f"# ({label})\n{code}" for label, (_, code) in parts.items()]
    gathered = table_code(variable, {label: name for label, (name, _) in parts.items()})
    gap = "\n\n\n" if any("\ndef " in block for block in blocks) else "\n\n"
    return gap.join([*blocks, f"# This gathers your answers. Leave it as it is.\n{gathered}"])


def judge_parts(
    problem: Problem, readings: Mapping[str, Reading], judge: Callable[[Problem, Reading], Verdict]
) -> Verdict:
    """Judge each part with `judge`, and weigh it by its points."""
    parts = {part.question.title: part for part in problem.parts}
    answers = {label: (part, readings[label].answer) for label, part in parts.items()}
    verdicts = {}
    for label, part in parts.items():
        verdict, reading = judge(part, readings[label]), readings[label]
        if not verdict and reading.answer is not None:
            followed = followed_rows(part, reading.answer, answers)
            verdict = _following_through(part, reading, followed, verdict, judge)
        verdicts[label] = replace(verdict, label=label)
    total = sum(part.points for part in problem.parts)
    earned = sum(parts[label].points * each.credit for label, each in verdicts.items())
    waiting = sum(parts[label].points * each.pending for label, each in verdicts.items())
    found = {each.status for each in verdicts.values()}
    later = f", with {waiting:.3g} more for a person to judge" if waiting else ""
    return Verdict(
        next((status for status in _STATUSES if status in found), "correct"),
        f"{earned:.3g} of {in_points(total)}{later}.",
        next((f"({label}) {each.slip}" for label, each in verdicts.items() if each.slip), ""),
        credit=earned / total,
        pending=waiting / total,
        parts=tuple(verdicts.values()),
    )


def _following_through(
    part: Problem,
    reading: Reading,
    followed: Mapping[str, set[str]],
    verdict: Verdict,
    judge: Callable[[Problem, Reading], Verdict],
) -> Verdict:
    """The verdict once the rows that follow count as right, if that earns more."""
    if not followed:
        return verdict
    given = rows_of(reading.answer)
    allowed = rows_of(part.expected) | {row: given[row] for row in followed}
    expected = allowed if part.question.kind == "table" else allowed[""]
    better = judge(replace(part, expected=expected, slips=()), reading)
    if better.credit <= verdict.credit:
        return verdict
    labels = sorted({label for sources in followed.values() for label in sources})
    source = "your answer to " + " and ".join(f"({label})" for label in labels)
    if better:
        return Verdict("followed", f"It is rightly worked from {source}, so it earns its points.")
    note = f"A row that is rightly worked from {source} counts as right."
    return replace(better, diagnosis=f"{better.diagnosis}\n{note}")
