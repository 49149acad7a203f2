"""Exercises in parts: how one is declared, and how its parts' verdicts add up."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from bayeslib.core.wording import listed
from bayeslib.practice.answers.boxes import table_code
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.answers.verdict import Status, Verdict
from bayeslib.practice.kinds.follow_through import following, following_through
from bayeslib.practice.kinds.kind import Kind, Reading, capture, is_blank, kind_of, read
from bayeslib.practice.problem import Problem, Question, answer_id, are_points, in_points
from bayeslib.practice.template import Numbers, fill, fill_line

Values = Mapping[str, Any]
"""What was captured for each of a question's answers, by label."""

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
            where = f"Part ({label}), {name}:"
            if name in numbers or name == "answer":
                raise ValueError(f"{where} one of the numbers has that name. Rename the part.")
            try:
                done[name] = _worked(part, label, f"{variable}_{label}", numbers, setup, done)
            except ValueError as error:
                raise ValueError(f"{where} {error}") from error
            except KeyError as error:
                raise ValueError(f"{where} no table has the row {error}.") from error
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
    def typed_for(question: Question, code: str) -> dict[str, Any]:
        frame = parts_code(question.variable, question.parts, "\0" * len(question.parts))
        # Atomic, so that code which does not fit is refused in one pass.
        first, *between = map(re.escape, frame.split("\0"))
        pattern = first + "".join(f"(?>(.*?)\n*{text})" for text in between)
        if not (found := re.fullmatch(pattern, code, re.DOTALL)):
            raise ValueError("it is not laid out in parts")
        blocks = zip(question.parts, found.groups(), strict=True)
        return {part.title: kind_of(part).typed_for(part, block) for part, block in blocks}


def capture_checked(question: Question, label: str, answer: object) -> dict[str, Any]:
    """Capture what a check is given, by label: the whole answer, or one part."""
    if label in question.answers:
        return {label: capture(question.answers[label], answer)}
    if label or not (isinstance(answer, Mapping) or is_blank(plain(answer))):
        names = (answer_id(question.id, each) for each in question.answers)
        raise ValueError(f"Check one answer at a time, by its name: {listed(list(names), 26)}.")
    given = answer if isinstance(answer, Mapping) else {}
    return {label: capture(part, given.get(label)) for label, part in question.answers.items()}


def readings_of(question: Question, values: Values) -> dict[str, Reading]:
    """Read each answer. How the story writes its numbers tells how to read a part's."""
    return {
        label: read(replace(part, prompt=f"{question.prompt}\n{part.prompt}"), values.get(label))
        for label, part in question.answers.items()
    }


def judge_all(problem: Problem, values: Values) -> Verdict:
    """Judge each answer, and weigh it by its points."""
    readings = readings_of(problem.question, values)
    said = tuple(following_through(problem, readings, x).labelled(x) for x in readings)
    if not problem.parts:
        return said[0]
    if all(each.is_blank for each in readings.values()):
        return Verdict("unanswered", advice=Parts.how_to_answer, parts=said)
    points = {label: part.points for label, part in problem.answers.items()}
    total, found = sum(points.values()), {each.status for each in said}
    earned = sum(points[each.label] * each.credit for each in said)
    waiting = sum(points[each.label] * each.pending for each in said)
    later = f", with {waiting:.3g} more for a person to judge" if waiting else ""
    return Verdict(
        next((status for status in _STATUSES if status in found), "correct"),
        f"{earned:.3g} of {in_points(total)}{later}.",
        next((f"({each.label}) {each.slip}" for each in said if each.slip), ""),
        credit=earned / total,
        pending=waiting / total,
        parts=said,
    )


def _worked(
    part: Part, label: str, variable: str, numbers: Numbers, setup: str, done: dict[str, Problem]
) -> Problem:
    if not (isinstance(part, Part) and isinstance(part.answer, Kind)):
        raise ValueError('write it as Part("The question?", Number(...)).')
    if isinstance(part.answer, Parts):
        raise ValueError("a part cannot have parts. List them all in the one Parts.")
    if not (part.points is None or are_points(part.points)):
        raise ValueError(f"points must be a number above 0, not {part.points!r}.")
    known = {**numbers, **{name: each.expected for name, each in done.items()}}
    worked = part.answer.work(variable, known, setup)
    prompt, points = fill(part.prompt, numbers), part.points or worked.points
    return replace(
        worked.asking(title=label, prompt=prompt, points=points, setup=setup),
        hints=(fill_line(part.hint, numbers),),
        follows=following(part.answer, numbers, done),
    )


def parts_code(variable: str, parts: Sequence[Question], code: Sequence[str]) -> str:
    """The whole answer as one piece of code: each part's, then the line that gathers them."""
    blocks = [f"# ({part.title})\n{each}" for part, each in zip(parts, code, strict=True)]
    gathering = table_code(variable, {part.title: part.variable for part in parts})
    gap = "\n\n\n" if any("\ndef " in block for block in blocks) else "\n\n"
    return gap.join([*blocks, f"{GATHERING}\n{gathering}"])
