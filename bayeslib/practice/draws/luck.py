"""The wrong answers that a problem's own numbers let through."""

import re
from collections.abc import Iterator
from typing import Any

from bayeslib.practice.answers.compare import passes
from bayeslib.practice.kinds.simulation import could_pass
from bayeslib.practice.problem import Problem

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_QUANTITY = re.compile(rf"(?<![\w.])({_NUMBER})( ?\\?%| per ?cent)?")
_RATIO = re.compile(
    rf"(?<![\w.])({_NUMBER})(?: ?/ ?|\}}\{{|(?: [a-z]+)? (?:in|of|out of) (?:every )?)({_NUMBER})"
)
_GUESS = "a number from the prompt, its complement or a half"


def luck(problem: Problem, *, rows: bool = True) -> set[str]:
    """Each wrong answer that would earn marks, in words. A table's `rows` each earn their own."""
    guesses = guesses_from(problem.question.markdown)
    return {
        f"{words} in part ({part.question.title})" if problem.parts else words
        for part in problem.parts or [problem]
        if rows or part.question.kind != "table"
        for words in _luck(part, guesses)
    }


def _luck(problem: Problem, guesses: set[float]) -> set[str]:
    match problem.question.kind:
        case "number":
            slips = {slip.name: slip.value for slip in problem.slips}
            return set(_passing(problem, problem.expected, guesses, slips))
        case "table":
            return {
                f"{words} for the row {row!r}"
                for row, target in problem.expected.items()
                for words in _passing(problem, target, guesses, _row_of_slips(problem, row))
            }
        case "simulation":
            return set(_passing_as_simulated(problem, guesses))
    return set()


def numbers_in(text: str) -> set[float]:
    """The numbers that Markdown states: 6% is 0.06, and "1 in 50" is 1, 50 and 0.02."""
    text = " ".join(text.replace("{,}", ",").split())
    plain = {
        _value(digits) / (100 if percent else 1) for digits, percent in _QUANTITY.findall(text)
    }
    ratios = [(_value(top), _value(bottom)) for top, bottom in _RATIO.findall(text)]
    return plain | {top / bottom for top, bottom in ratios if bottom}


def guesses_from(prompt: str) -> set[float]:
    """What could be answered without any working. 0 and 1 are left out: they take an argument."""
    stated = numbers_in(prompt)
    return {0.5, *stated, *(1 - number for number in stated if number < 1)} - {0, 1}


def _value(digits: str) -> float:
    return float(digits.replace(",", ""))


def _row_of_slips(problem: Problem, row: str) -> dict[str, float]:
    return {slip.name: slip.value[row] for slip in problem.slips if row in slip.value}


def _passing(
    problem: Problem, target: float, guesses: set[float], slips: dict[str, float]
) -> Iterator[str]:
    if any(passes(guess, target, problem) for guess in guesses):
        yield f"{_GUESS} passes"
    for name, value in slips.items():
        if passes(value, target, problem) or passes(float(f"{value:.3g}"), target, problem):
            yield f"the slip {name!r} passes"


def _passing_as_simulated(problem: Problem, guesses: set[float]) -> Iterator[str]:
    runs: Any = problem.runs
    if any(could_pass([guess] * len(runs["exact"]), runs) for guess in guesses):
        yield f"a simulation of {_GUESS} passes"
    near = (name for name, values in runs["slips"].items() if could_pass(values, runs))
    yield from (f"a simulation with the slip {name!r} could pass" for name in near)
