"""An author's view of exercises: what a student is given, how it is marked, and what to mend."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from bayeslib.core.wording import counted
from bayeslib.practice.authoring.validation import Finding
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.kinds.for_marks import assigned
from bayeslib.practice.problem import Problem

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
        return answer_line(self.problems[0]) if self.problems else "(to be mended)"


def previews(exercises: Sequence[Exercise], found: Sequence[Finding]) -> list[Previewed]:
    return [_previewed(each, [f for f in found if f.exercise is each]) for each in exercises]


def answers_listed(shown: Sequence[Previewed]) -> str:
    width = max(len(each.exercise.id) for each in shown)
    return "\n".join(f"{each.exercise.id:<{width}}  {each.answer}" for each in shown)


def summary(exercises: Sequence[Exercise], found: Sequence[Finding]) -> str:
    checked = f"Checked {counted(len(exercises), 'exercise')}"
    faulty = len({finding.exercise for finding in found if finding.is_fault})
    return f"{checked}: {faulty} must be mended." if faulty else f"{checked}: no faults."


def _previewed(exercise: Exercise, found: Sequence[Finding]) -> Previewed:
    if any(finding.is_fault for finding in found):
        return Previewed(exercise, found, [])
    draws = [exercise.draws.first]
    while exercise.varies and len(draws) < DRAWS_SHOWN:
        draws.append(exercise.draws.after(draws[-1]))
    problems = map(exercise.problem, dict.fromkeys(draws))
    return Previewed(exercise, found, [assigned(problem, problem.points) for problem in problems])


def answer_line(problem: Problem) -> str:
    parts = "; ".join(f"({part.question.title}) {answer_line(part)}" for part in problem.parts)
    text = parts or kind_of(problem.question).in_words(problem, problem.expected).replace(
        "\n", "; "
    )
    return shorten(text, 70, placeholder="…")
