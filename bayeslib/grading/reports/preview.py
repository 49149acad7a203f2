"""An author's view of exercises: what a student is given, how it is marked, and what to mend."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from textwrap import shorten
from typing import Any

from bayeslib.core.wording import counted
from bayeslib.grading.reports.pages import render
from bayeslib.grading.setting.picks import on_offer, picked
from bayeslib.grading.writing import write_whole
from bayeslib.practice.answers.compare import same_outcome
from bayeslib.practice.answers.plain import shown
from bayeslib.practice.authoring.validation import Finding, findings
from bayeslib.practice.bank import bank, declared
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.kinds.assigned import assigned
from bayeslib.practice.problem import KnownSlip, Problem

DRAWS_SHOWN = 4


@dataclass(frozen=True)
class Previewed:
    """An exercise, what is amiss with it, and its first few draws unless it has a fault."""

    exercise: Exercise
    findings: Sequence[Finding]
    problems: Sequence[Problem]

    @property
    def outcome(self) -> str:
        return "wrong" if not self.problems else "invalid" if self.findings else "correct"

    @property
    def answer(self) -> str:
        return _answer_line(self.problems[0]) if self.problems else "(to be mended)"


def preview(picks: Sequence[str], private: Path | None, page: Path | None) -> tuple[str, bool]:
    """What to tell the author, and whether there is a fault. With no page, it only checks."""
    own = declared(private) if private else {}
    everything = chain(*own.values()) if own else bank()
    exercises = list(picked(picks, own) if picks else everything)
    if not exercises:
        raise ValueError("No exercise was picked. Leave out the picks to see them all.")
    found = findings(exercises, beside=on_offer(own))
    answers = [_write_page(exercises, found, page)] if page else []
    report = "\n\n".join([*answers, *map(str, found), _summary(exercises, found)])
    return report, any(finding.is_fault for finding in found)


def _summary(exercises: Sequence[Exercise], found: Sequence[Finding]) -> str:
    checked = f"Checked {counted(len(exercises), 'exercise')}"
    faulty = len({finding.exercise for finding in found if finding.is_fault})
    return f"{checked}: {faulty} must be mended." if faulty else f"{checked}: no faults."


def _write_page(exercises: Sequence[Exercise], found: Sequence[Finding], page: Path) -> str:
    """Write the page, and give each exercise's answer and the page's address."""
    previews = [_previewed(each, [f for f in found if f.exercise is each]) for each in exercises]
    text = render(
        "preview.html",
        exercises=previews,
        summary=_summary(exercises, found),
        **ANSWER_WORDING,
    )
    write_whole(page, text, private=True)
    width = max(len(exercise.id) for exercise in exercises)
    rows = (f"{each.exercise.id:<{width}}  {each.answer}" for each in previews)
    return "\n".join([*rows, f"\nPrompts, slips and more draws: {page.resolve().as_uri()}"])


def _previewed(exercise: Exercise, found: Sequence[Finding]) -> Previewed:
    if any(finding.is_fault for finding in found):
        return Previewed(exercise, found, [])
    draws = [exercise.draws.first]
    while exercise.varies and len(draws) < DRAWS_SHOWN:
        draws.append(exercise.draws.after(draws[-1]))
    problems = map(exercise.problem, dict.fromkeys(draws))
    return Previewed(exercise, found, [assigned(problem, problem.points) for problem in problems])


def _answer_line(problem: Problem) -> str:
    parts = "; ".join(f"({part.question.title}) {_answer_line(part)}" for part in problem.parts)
    text = parts or _answer_text(problem).replace("\n", "; ")
    return shorten(text, 70, placeholder="…")


def _answer_text(problem: Problem) -> str:
    question = problem.question
    if question.kind == "function":
        calls = (_call_text(problem, *each) for each in enumerate(problem.expected))
        return "\n".join(calls)
    if problem.runs:
        exact = enumerate(problem.runs["exact"])
        return "\n".join(f"{shown(value)} from {question.call(index)}" for index, value in exact)
    return _value_text(problem.expected)


def _slip_text(problem: Problem, slip: KnownSlip) -> str:
    """What the slip gives. For a function, that is the first call which it gets wrong."""
    if problem.question.kind != "function":
        return _value_text(slip.value)
    pairs = enumerate(zip(slip.value, problem.expected, strict=True))
    wrong = (
        _call_text(problem, index, got)
        for index, (got, wanted) in pairs
        if not same_outcome(got, wanted, problem.tolerance)
    )
    return next(wrong, "the right results")


def _call_text(problem: Problem, index: int, outcome: dict[str, Any]) -> str:
    result = (
        f"raises {outcome['raised']}" if "raised" in outcome else f"→ {shown(outcome['returned'])}"
    )
    return f"{problem.question.call(index)} {result}"


def _value_text(value: Any) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{label}: {shown(number)}" for label, number in value.items())
    return value if isinstance(value, str) else shown(value)


# What templates/marking.html is given to put answers into words.
ANSWER_WORDING = {"answer_line": _answer_line, "answer_text": _answer_text, "slip_text": _slip_text}
