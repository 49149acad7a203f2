"""One number."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from bayeslib.core.wording import did_you_mean, listed
from bayeslib.practice.answers.boxes import box_code, table_code
from bayeslib.practice.answers.compare import gap, is_worked_by, near_miss, nearest_slip, passes
from bayeslib.practice.answers.plain import plain, rows_of, shown
from bayeslib.practice.answers.typed_numbers import parse_number
from bayeslib.practice.answers.verdict import UnreadableError, Verdict
from bayeslib.practice.kinds.kind import Kind, Reading, is_blank, mistake
from bayeslib.practice.problem import Problem, Question, Scale
from bayeslib.practice.slips import Slip, known_slips
from bayeslib.practice.template import Numbers, apply

GUESS = "a number from the prompt, its complement or a half"
_FLOAT_NOISE = 1e-9


@dataclass(frozen=True)
class Number(Kind):
    """One number. `solve` and each slip take the numbers by name, and a slip `answer` too.

    It is set and checked as a table of one row, so a `Table` needs only to read and judge.
    """

    solve: Callable[..., Any]
    slips: Sequence[Slip] = ()
    scale: Scale = "probability"
    tolerance: float | None = None

    name = "number"
    how_to_answer = "Give a number, such as 0.25 or 1/4."
    numeric = can_vary = True

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        if self.scale not in get_args(Scale):
            raise ValueError(f"There is no scale {self.scale!r}. Use {listed(get_args(Scale))}.")
        if (allowed := self.tolerance) is not None and not 0 < allowed < 0.5:
            raise ValueError("A tolerance is a share of the answer, below a half: 0.02 allows 2%.")
        expected = self.value_of(self.solve, numbers)
        rows, numbers = rows_of(expected), {"answer": expected, **numbers}
        return Problem(
            question=Question(
                kind=self.name,
                variable=variable,
                starter=table_code(variable, dict.fromkeys(rows, "...")),
                scale=self.scale,
                labels=tuple(expected) if isinstance(expected, dict) else (),
                note=f"*An answer within {100 * allowed:g}% passes.*" if allowed else "",
            ),
            solution=table_code(variable, {row: f"{value:.7g}" for row, value in rows.items()}),
            expected=expected,
            slips=known_slips(self.slips, lambda gives: self.value_of(gives, numbers), numbers),
            own_tolerance=allowed,
        )

    @staticmethod
    def value_of(formula: Callable[..., Any], numbers: Numbers) -> Any:
        return one_number(apply(formula, numbers))

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
        value = read_number(data, question)
        return Reading(value, out_of_range(value, question.scale))

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        verdict = _verdict(problem, reading.answer)
        # A slip can give more than 1, and then deserves its own question.
        return verdict if reading.fault is None or verdict.slip else reading.fault

    @staticmethod
    def mended(problem: Problem, reading: Reading, numbers: set[float]) -> Any:
        targets = rows_of(problem.expected).items()
        right = {row: x for row, target in targets for x in numbers if passes(x, target, problem)}
        if right and problem.question.labels:
            return plain((reading.answer or {}) | right)
        return right.get("")

    @staticmethod
    def code_for(question: Question, typed: Any) -> str:
        texts = {row: str(rows_of(typed).get(row, "")) for row in question.labels or [""]}
        code = {row: box_code(text, question.scale) for row, text in texts.items()}
        return table_code(question.variable, code)

    @staticmethod
    def luck(problem: Problem, guesses: set[float]) -> Iterable[str]:
        slips = {slip.name: rows_of(slip.value) for slip in problem.slips}
        for row, target in rows_of(problem.expected).items():
            where = row and f" for the row {row!r}"
            if any(passes(guess, target, problem) for guess in guesses):
                yield f"{GUESS} passes{where}"
            for name, value in ((name, rows[row]) for name, rows in slips.items() if row in rows):
                if passes(value, target, problem) or passes(float(f"{value:.3g}"), target, problem):
                    yield f"the slip {name!r} passes{where}"

    @staticmethod
    def faults(problem: Problem) -> Iterable[str]:
        rows = rows_of(problem.expected)
        for value in rows.values():
            if not math.isfinite(value):
                yield f"The answer is {value}. Mend its formula, or rule this out with `where`."
            if (reason := out_of_range(value, problem.question.scale)) is not None:
                yield (
                    f"Its own answer fails its check. {reason.diagnosis} Mend the formula, "
                    'or say what it gives: scale="count" for how many, scale="number" for the rest.'
                )
        for slip in problem.slips:
            for label in rows_of(slip.value).keys() - rows.keys():
                mend = did_you_mean(label, rows, f"The rows are {listed(rows)}.")
                yield f"The slip {slip.name!r} gives a row {label!r} that the answer lacks. {mend}"


def one_number(value: Any) -> float:
    """What an author's formula gives."""
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise ValueError(
            f"A formula gives {value!r} where one number is wanted. For several, use a Table."
        )
    return float(value)


def read_number(data: Any, question: Question) -> float:
    """One number, however it was written."""
    match data:
        case bool():
            raise UnreadableError(f"{data} is a truth value, not a number. Did == slip in for =?")
        case float() | int():
            return float(data)
        case str():
            text = data.translate(str.maketrans(question.signs))
            return parse_number(text, question.scale, question.prompt)
        case [only] if not is_blank(only):
            return read_number(only, question)
        case {"tuple": [float(whole), float(part)]} if whole.is_integer() and part.is_integer():
            raise UnreadableError(
                f"Python read the comma as making a tuple, {shown(data)}.",
                "Write a decimal point as a full stop, and leave out commas between thousands.",
            )
        case {"tuple": [_]}:
            raise UnreadableError("A comma at the end made this a tuple.", "Take the comma out.")
        case list() | {"tuple": _} | {"table": _}:
            raise UnreadableError(f"One number is wanted, not a collection: {shown(data)}.")
        case {"other": str(description)}:
            raise UnreadableError(f"A number is wanted, but this is {description}.")
        case {"stopped": str(why)}:
            raise UnreadableError(why)
    raise UnreadableError("A number is wanted.")


def out_of_range(value: float, scale: Scale) -> Verdict | None:
    """Why no answer on this scale could have this value, or nothing if one could."""
    if scale != "number" and value < -_FLOAT_NOISE:
        return Verdict("invalid", f"{shown(value)} is negative, and a {scale} cannot be.")
    if scale == "probability" and value > 1 + _FLOAT_NOISE:
        mend = (
            "Is it odds, or a weight that is not yet divided by the total? If it is a percentage, "
            f'write {shown(value / 100)} or "{shown(value)}%".'
        )
        fault = f"A probability lies between 0 and 1, and {shown(value)} does not."
        return Verdict("invalid", fault, advice=mend if value <= 100 else "")
    return None


def _verdict(problem: Problem, value: float) -> Verdict:
    expected, tolerance = problem.expected, problem.tolerance
    # A slip that was added after a draw's release may lie within its tolerance.
    slipped = any(is_worked_by(value, slip.value, expected) for slip in problem.slips if slip.added)
    if passes(value, expected, problem) and not slipped:
        return Verdict("correct", f"The answer is {shown(expected)}.")
    if slip := nearest_slip(problem, value):
        return mistake(slip)
    close = f"{shown(value)} is close, but not close enough."
    if why := near_miss(problem, [(value, expected)]):
        return Verdict("wrong", f"{close} {why}")
    if gap(value, expected) <= 4 * tolerance:
        causes = "The cause may be early rounding, a small term left out, or another method."
        return Verdict("wrong", f"{close} {causes}")
    if problem.question.scale == "probability" and gap(value / 100, expected) <= tolerance:
        return Verdict("wrong", f"Is {shown(value)} a percentage? Then it needs its % sign.")
    return Verdict("wrong", advice=f"It is not {shown(value)}. {problem.nudge}".strip())
