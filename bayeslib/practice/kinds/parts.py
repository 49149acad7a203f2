"""Exercises in parts: how one is declared, and how its parts' verdicts add up."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from bayeslib.core.wording import listed
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.answers.verdict import Status, UnreadableError, Verdict
from bayeslib.practice.kinds.follow_through import followed_rows, following, rows_of
from bayeslib.practice.kinds.kind import (
    Kind,
    Reading,
    blank,
    capture,
    is_blank,
    kind_of,
    read,
    verdict_of,
)
from bayeslib.practice.kinds.table import table_code
from bayeslib.practice.problem import Problem, Question, answer_id, in_points
from bayeslib.practice.template import Numbers, fill, fill_line

GATHERING = "# This gathers your answers. Leave it as it is."
# The exercise takes the first of these that any part has, so the likeliest to help comes first.
_STATUSES: tuple[Status, ...] = ("mistake", "wrong", "invalid", "unanswered", "pending")


@dataclass(frozen=True)
class Part:
    """One question about the story. `hint` is plain text, added to the verdict on a wrong answer.

    It is worth 1 point, or a written answer's rubric, unless `points` says otherwise.
    """

    prompt: str
    answer: Kind
    points: float | None = None
    hint: str = ""


class Parts(Kind):
    """Several questions about one story, in order, each under a name.

    A formula that takes an earlier part's name gets its answer, and follows the student's own.
    """

    name = "parts"
    how_to_answer = "Answer the parts in order. You can check after each one."
    can_vary = True

    def __init__(self, **parts: Part) -> None:
        self.parts = parts

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        if not 2 <= len(self.parts) <= len(ascii_lowercase):
            raise ValueError("Parts takes 2 to 26 parts, as in Parts(first=Part(...), second=...).")
        done: dict[str, Problem] = {}
        for label, (name, part) in zip(ascii_lowercase, self.parts.items(), strict=False):
            try:
                _refuse_misdeclared(name, part, numbers)
                done[name] = _worked(part, label, f"{variable}_{label}", numbers, setup, done)
            except (ValueError, KeyError) as error:
                raise ValueError(f"Part ({label}), {name}: {_reason(error)}") from error
        asked = tuple(part.question for part in done.values())
        if len({part.variable for part in asked}) < len(asked):
            raise ValueError("Two parts ask for a function of the same name. Rename one.")
        starter = parts_code(variable, asked, [part.starter for part in asked])
        points = sum(part.points for part in asked)
        return Problem(
            question=Question(
                kind=self.name, variable=variable, starter=starter, points=points, parts=asked
            ),
            solution=parts_code(variable, asked, [part.solution for part in done.values()]),
            expected={name: part.expected for name, part in done.items()},
            parts=tuple(done.values()),
        )

    def prompts(self) -> list[str]:
        return [part.prompt for part in self.parts.values()]

    @staticmethod
    def capture(question: Question, answer: object) -> Any:
        if not isinstance(answer, Mapping):
            return plain(answer)
        parts = question.answers.items()
        return {"parts": {label: capture(part, answer.get(label)) for label, part in parts}}

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
        """Each part's own reading, by label."""
        if not (values := values_of(question, data)):
            wanted = ", ".join(f'"{part.title}": {part.variable}' for part in question.parts)
            raise UnreadableError(
                "The parts are not gathered.", f"They go together in a dictionary: {{{wanted}}}."
            )
        parts = readings_of(question, values)
        is_begun = not all(each.is_blank for each in parts.values())
        return Reading(parts, None if is_begun else blank(question).fault)

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        """Judge each part, and weigh it by its points."""
        parts, readings = problem.answers, reading.answer
        answers = {label: (part, readings[label].answer) for label, part in parts.items()}
        verdicts = {}
        for label, part in parts.items():
            verdict = verdict_of(part, readings[label])
            if not verdict and readings[label].answer is not None:
                followed = followed_rows(part, readings[label].answer, answers)
                verdict = _following_through(part, readings[label], followed, verdict)
            verdicts[label] = verdict.labelled(label)
        whole = _added_up(problem, verdicts)
        return whole if reading.fault is None else replace(reading.fault, parts=whole.parts)

    @staticmethod
    def read_back(question: Question, answer: Any) -> str:
        given = ((part, answer[part.title].answer) for part in question.parts)
        return "; ".join(
            f"({part.title}) {kind_of(part).read_back(part, each)}"
            for part, each in given
            if each is not None
        )

    @staticmethod
    def typed_for(question: Question, code: str) -> dict[str, Any]:
        frame = parts_code(question.variable, question.parts, "\0" * len(question.parts))
        # Atomic, so that code which does not fit is refused in one pass.
        first, *between = map(re.escape, frame.split("\0"))
        pattern = first + "".join(f"(?>(.*?)\n*{text})" for text in between)
        if not (found := re.fullmatch(pattern, code, re.DOTALL)):
            raise ValueError("it is not laid out in parts")
        blocks = zip(question.parts, found.groups(), strict=True)
        return {part.title: kind_of(part).typed_for(part, block) for part, block in blocks}


def values_of(question: Question, captured: Any) -> dict[str, Any]:
    """What was captured for each of the question's answers, by label."""
    match captured:
        case {"parts": dict(given)} if question.parts:
            return {label: given.get(label) for label in question.answers}
    return {} if question.parts else {"": captured}


def gathered(question: Question, values: Mapping[str, Any]) -> Any:
    """The reverse of `values_of`."""
    if not question.parts:
        return values.get("")
    return {"parts": {label: values.get(label) for label in question.answers}}


def capture_checked(question: Question, label: str, answer: object) -> dict[str, Any]:
    """Capture what a check is given, by label: the whole answer, or one part."""
    if label in question.answers:
        return {label: capture(question.answers[label], answer)}
    if label or not (isinstance(answer, Mapping) or is_blank(plain(answer))):
        names = (answer_id(question.id, each) for each in question.answers)
        raise ValueError(f"Check one answer at a time, by its name: {listed(list(names), 26)}.")
    return values_of(question, capture(question, answer if isinstance(answer, Mapping) else {}))


def readings_of(question: Question, values: Mapping[str, Any]) -> dict[str, Reading]:
    """Read each answer. How the story writes its numbers tells how to read a part's."""
    return {
        label: read(replace(part, prompt=f"{question.prompt}\n{part.prompt}"), values.get(label))
        for label, part in question.answers.items()
    }


def _refuse_misdeclared(name: str, part: Part, numbers: Numbers) -> None:
    if not (isinstance(part, Part) and isinstance(part.answer, Kind)):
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
    part: Part, label: str, variable: str, numbers: Numbers, setup: str, done: dict[str, Problem]
) -> Problem:
    known = {**numbers, **{name: each.expected for name, each in done.items()}}
    worked, solve = part.answer.work(variable, known, setup), part.answer.formula()
    prompt, points = fill(part.prompt, numbers), part.points or worked.points
    return replace(
        worked.asking(title=label, prompt=prompt, points=points, setup=setup),
        hints=(fill_line(part.hint, numbers),),
        follows=following(solve, numbers, done) if solve else None,
    )


def parts_code(variable: str, parts: Sequence[Question], code: Sequence[str]) -> str:
    """The whole answer as one piece of code: each part's, then the line that gathers them."""
    blocks = [f"# ({part.title})\n{each}" for part, each in zip(parts, code, strict=True)]
    gathering = table_code(variable, {part.title: part.variable for part in parts})
    gap = "\n\n\n" if any("\ndef " in block for block in blocks) else "\n\n"
    return gap.join([*blocks, f"{GATHERING}\n{gathering}"])


def _added_up(problem: Problem, verdicts: Mapping[str, Verdict]) -> Verdict:
    parts = problem.answers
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
    part: Problem, reading: Reading, followed: Mapping[str, set[str]], verdict: Verdict
) -> Verdict:
    """The verdict once the rows that follow count as right, if that earns more."""
    if not followed:
        return verdict
    given = rows_of(reading.answer)
    allowed = rows_of(part.expected) | {row: given[row] for row in followed}
    expected = allowed if part.question.labels else allowed[""]
    better = verdict_of(replace(part, expected=expected, slips=()), reading)
    if better.credit <= verdict.credit:
        return verdict
    labels = sorted({label for sources in followed.values() for label in sources})
    source = "your answer to " + " and ".join(f"({label})" for label in labels)
    if better:
        return Verdict("followed", f"It is rightly worked from {source}, so it earns its points.")
    note = f"A row that is rightly worked from {source} counts as right."
    return replace(better, diagnosis=f"{better.diagnosis}\n{note}")
