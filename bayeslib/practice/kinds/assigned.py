"""How a problem differs when it is set for marks."""

from dataclasses import replace

from bayeslib.practice.answers.plain import shown
from bayeslib.practice.problem import Problem

LONGEST_EXAMPLE = 160
# With fewer calls than this, an example would give away too much of the marking.
_FEWEST_CALLS = 3


def assigned(problem: Problem, points: float) -> Problem:
    """A table earns by the row, code gets an example, and parts or a rubric share `points`."""
    scale = points / problem.points
    parts = tuple(assigned(part, part.points * scale) for part in problem.parts)
    question = replace(
        problem.question,
        by_row=problem.question.kind == "table",
        example=_example(problem),
        points=points,
        parts=tuple(part.question for part in parts),
    )
    rubric = {item: worth * scale for item, worth in problem.rubric.items()}
    return replace(problem, question=question, parts=parts, rubric=rubric)


def _example(problem: Problem) -> str:
    """What a function should return on its first call, if that is fit to print."""
    question = problem.question
    if question.kind != "function" or len(question.calls) < _FEWEST_CALLS:
        return ""
    fits = "returned" in problem.expected[0] and len(question.call(0)) <= LONGEST_EXAMPLE
    return shown(problem.expected[0]["returned"]) if fits else ""
