"""How a problem differs when it is set for marks."""

from dataclasses import replace

from bayeslib.practice.kinds.kind import kind_of
from bayeslib.practice.problem import Problem


def assigned(problem: Problem, points: float) -> Problem:
    """The problem as an assignment asks it. Its parts, or its rubric, share `points`."""
    scale = points / problem.points
    parts = tuple(assigned(part, part.points * scale) for part in problem.parts)
    asked = kind_of(problem.question).for_marks(problem)
    question = replace(asked, points=points, parts=tuple(part.question for part in parts))
    rubric = {item: worth * scale for item, worth in problem.rubric.items()}
    return replace(problem, question=question, parts=parts, rubric=rubric)
