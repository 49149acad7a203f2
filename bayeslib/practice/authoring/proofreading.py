"""Reading an exercise's text for what would mislead a student."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real

from bayeslib.practice.answers.compare import gap
from bayeslib.practice.draws.luck import numbers_in
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.files import PICTURE_NAMED
from bayeslib.practice.kinds.follow_through import rows_of
from bayeslib.practice.problem import TOLERANCE, Problem
from bayeslib.practice.template import MATHS, PLACEHOLDER, Numbers, printed

_FLOAT_NOISE = 1e-9
_PERCENT = re.compile(r" ?\\?%| per ?cent")


@dataclass(frozen=True)
class Rounded:
    """A number that a question prints inexactly."""

    placeholder: str
    expression: str
    value: float
    text: str

    @property
    def shown(self) -> float:
        scale = 100 if self.text.endswith("%") else 1
        return float(Fraction(self.text.replace(",", "").removesuffix("%")) / scale)

    @property
    def is_rough(self) -> bool:
        """A probability is only as good as its complement: 0.9996 must not be printed as 1."""
        complement = gap(1 - self.shown, 1 - self.value) if 0 < self.value < 1 else 0
        return max(gap(self.shown, self.value), complement) > TOLERANCE

    @property
    def places_needed(self) -> int:
        return next((n for n in range(12) if gap(round(self.value, n), self.value) < 1e-6), 12)


def rounded_numbers(exercise: Exercise, numbers: Numbers) -> Iterator[Rounded]:
    """Each number that a student is given less than exactly."""
    for text in exercise.texts_asked:
        for found in PLACEHOLDER.finditer(text):
            value, shown = printed(found, numbers)
            if isinstance(value, Real) and math.isfinite(value):
                number = Rounded(found[0], found[1].strip(), float(value), shown)
                if gap(number.shown, number.value) > _FLOAT_NOISE:
                    yield number


def shares_as_percentages(exercise: Exercise, draw: int) -> Iterator[str]:
    """A % typed after a share, as in <<p>>%, which prints 0.35 as 0.35%."""
    numbers = exercise.drawn(draw)
    for text in exercise.texts_asked:
        for found in PLACEHOLDER.finditer(text):
            value, shown = printed(found, numbers)
            name, is_share = found[1], isinstance(value, float) and 0 < value < 1
            if is_share and name.isidentifier() and _PERCENT.match(text, found.end()):
                yield f"{found[0]} prints {shown}%. If {name} is a share, write <<{name}:%>>."


def broken_text(problem: Problem) -> Iterator[str]:
    """What would reach a student garbled."""
    text = _without_code(_markdown(problem))
    if found := re.search(r"<<\w\S*", text):
        yield f"The number at {found[0]!r} is not filled in. Close it with >> on the same line."
    for maths in MATHS.finditer(text):
        if re.fullmatch(r"\$\d.*\$\d", text[maths.start() : maths.end() + 1]):
            yield rf"{maths[0]!r} would be shown as maths. Write \$ for a price."


def missing_pictures(problem: Problem) -> Iterator[str]:
    """Each picture that a student would not see."""
    told = _without_code(
        "\n\n".join([problem.question.markdown, *problem.hints, problem.explanation])
    )
    for _, name in PICTURE_NAMED.findall(told):
        yield (
            f"The picture {name} would not be shown. Put it in the question, and list it as "
            f'files=["{name}"]. It must be a PNG, JPEG, GIF or WebP file.'
        )


def unhelpful_text(problem: Problem) -> Iterator[str]:
    """Help that gives the answer away, and marks that will not show as they were meant to."""
    for maths in MATHS.finditer(_without_code(_markdown(problem))):
        if re.search(r"(?<!\\)%", maths[0]):
            yield rf"A bare % hides the rest of {maths[0]}. Write \%, and \$ for a price."
    for part in problem.parts or [problem]:
        in_verdicts = [part.nudge, *(slip.message for slip in part.slips)]
        for text in in_verdicts:
            if re.search(r"\$.+\$|[`\\]|\*\*\w+\*\*", text):
                yield f"A verdict shows {text!r} as plain text. Take out its Markdown and maths."
        for text in [*problem.hints, *in_verdicts]:
            if _gives_the_answer(text, part, problem.question.words):
                yield f"{text!r} gives the answer away. Ask a question that leads to it."


def _markdown(problem: Problem) -> str:
    return "\n\n".join([problem.question.words, *problem.hints, problem.explanation])


def _without_code(markdown: str) -> str:
    return re.sub(r"(`+).+?\1", "", markdown, flags=re.DOTALL)


def _gives_the_answer(text: str, problem: Problem, asked: str) -> bool:
    """Whether it has the answer's numbers, its option, or all the code that the starter lacks."""
    answers = [each for each in rows_of(problem.expected).values() if isinstance(each, float)]
    stated = numbers_in(text) - numbers_in(asked) - {0, 1}
    option = problem.question.options.get(str(problem.expected)) if text in problem.hints else ""
    code = set(problem.solution.splitlines()) - set(problem.question.starter.splitlines())
    return (
        any(gap(number, answer) <= TOLERANCE for number in stated for answer in answers)
        or bool(option and re.search(rf"(?<!\w){re.escape(option)}(?!\w)", text))
        or bool(code and all(line.strip() in text for line in code))
    )
