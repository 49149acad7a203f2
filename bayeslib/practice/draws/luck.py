"""The wrong answers that a problem's own numbers let through."""

import re

from bayeslib.practice.kinds import kind_of
from bayeslib.practice.problem import Problem

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_QUANTITY = re.compile(rf"(?<![\w.])({_NUMBER})( ?\\?%| per ?cent)?")
_OVER = r"(?: ?/ ?|\}\{|(?: [a-z]+)? (?:in|of|out of) (?:every )?)"
_RATIO = re.compile(rf"(?<![\w.])(?<!\d,)({_NUMBER}){_OVER}({_NUMBER})")


def luck(problem: Problem, *, rows: bool = True) -> set[str]:
    """Each wrong answer that would earn marks, in words. A table's `rows` each earn their own."""
    guesses = guesses_from(problem.question.words)
    return {
        f"{words} in part ({label})" if label else words
        for label, part in problem.answers.items()
        if rows or not part.question.labels
        for words in kind_of(part.question).luck(part, guesses)
    }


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
