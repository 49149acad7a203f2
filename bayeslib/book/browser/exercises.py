"""Checking an exercise's card, and drawing its numbers."""

from typing import Any

from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.bank import find
from bayeslib.practice.notebooks.from_page import Typed, check_typed


def check(exercise: str, draw: int, typed: Typed) -> dict[str, Any]:
    """The verdict on an answer, and what the answer printed. All of it is plain text."""
    problem = find(exercise).problem(draw)
    verdict, printed = check_typed(problem, typed)
    return {**to_show(verdict), "printed": printed}


def to_show(verdict: Verdict) -> dict[str, Any]:
    """A verdict as a card takes it."""
    return {
        "status": verdict.status,
        "slip": verdict.slip,
        "credit": verdict.credit,
        "heading": verdict.heading,
        "message": verdict.summary,
        "beside": verdict.beside,
        "parts": [to_show(part) for part in verdict.parts],
    }


def redraw(exercise: str, draw: int, onward: bool = False) -> dict[str, str | int]:
    """The parts of an exercise's card for a draw or, `onward`, for the new numbers after it."""
    from bayeslib.book.markup import problem_parts  # Most visits never need its Markdown parser.

    found = find(exercise)
    draw = found.draws.after(draw) if onward else draw
    return {**problem_parts(found.problem(draw)), "draw": draw}
