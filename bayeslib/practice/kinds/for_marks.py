"""How a problem differs when it is set for marks."""

import re
from dataclasses import replace

from bayeslib.practice.kinds.kind import kind_of
from bayeslib.practice.problem import Problem

_PLACE = re.compile(r"\b(?:of|all|both) the (?:above|below)\b|^(?:both|neither) [a-h] ", re.I)
_LETTER = re.compile(
    r"\b(?:[Oo]ptions?|[Aa]nswer|[Cc]hoice)(?: is)? [(*]*[A-H]\b"
    r"|\b[A-H][)*]* is (?:right|correct|wrong)"
)


def assigned(problem: Problem, points: float) -> Problem:
    """The problem as an assignment asks it. Its parts, or its rubric, share `points`."""
    scale = points / problem.points
    parts = tuple(assigned(part, part.points * scale) for part in problem.parts)
    asked = kind_of(problem.question).for_marks(problem)
    question = replace(asked, points=points, parts=tuple(part.question for part in parts))
    rubric = {item: worth * scale for item, worth in problem.rubric.items()}
    return replace(problem, question=question, parts=parts, rubric=rubric)


def can_be_shuffled(problem: Problem) -> bool:
    """Whether it has options, and its text names none of them by its letter or its place."""
    options = [text for each in problem.question.answers.values() for text in each.options.values()]
    slips = (slip.message for each in problem.answers.values() for slip in each.slips)
    texts = [*options, problem.question.prompt, problem.explanation, *problem.hints, *slips]
    return bool(options) and not (
        any(map(_PLACE.search, options)) or any(map(_LETTER.search, texts))
    )
