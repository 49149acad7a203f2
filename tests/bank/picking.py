"""The bank's exercises, as the cases of a test."""

from functools import cache
from importlib import import_module

import pytest

from bayeslib.practice import Parts
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters


def case(value, name, label):
    """A chapter's cases all run in one process, which works each draw out only once."""
    return pytest.param(value, id=f"ch{name[:2]}-{label}", marks=pytest.mark.xdist_group(name))


each_chapter = pytest.mark.parametrize("name", [case(name, name, "all") for name in chapters()])


def each(form=object, *, or_in_a_part=False):
    def fits(answer):
        parts = answer.parts.values() if or_in_a_part and isinstance(answer, Parts) else ()
        return isinstance(answer, form) or any(fits(part.answer) for part in parts)

    cases = [
        case(exercise, name, exercise.id)
        for name in chapters()
        for exercise in chapter(name)
        if fits(exercise.answer)
    ]
    return pytest.mark.parametrize("exercise", cases)


def asked(problem, *kinds):
    """The problem, or its parts, where they are of these kinds."""
    return [part for part in problem.parts or [problem] if part.question.kind in kinds]


def routes_of(exercise):
    name = next(name for name in chapters() if exercise in chapter(name))
    return import_module(f"tests.bank.routes.ch{name[:2]}")


@cache
def shown(exercise):
    """The problems that students can meet, among the first 40 draws."""
    draws = exercise.draws
    return list(draws.fair(draws.current[: 40 if exercise.varies else 1]))


def different(exercise):
    """Those that are shown, once each: short lists give many draws the same numbers."""
    return list({repr(exercise.drawn(p.question.draw)): p for p in shown(exercise)}.values())
