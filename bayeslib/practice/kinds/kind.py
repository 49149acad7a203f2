"""What every kind of answer does, and the three steps to a verdict: capture, read and judge."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from bayeslib.practice.answers.boxes import assigned_value, box_text, quoted
from bayeslib.practice.answers.plain import plain, shown
from bayeslib.practice.answers.verdict import UnreadableError, Verdict
from bayeslib.practice.problem import KnownSlip, Problem, Question
from bayeslib.practice.template import Numbers

# Captured data comes from the student's kernel, so it may have any shape at all.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
UNEXPECTED = Verdict("invalid", "The answer is not in a form that can be read.")

Entry = Literal["boxes", "options", "ticks", "code", "text"]
KINDS: dict[str, type["Kind"]] = {}


@dataclass(frozen=True)
class Reading:
    """As much of an answer as can be read, and what is amiss with its form, if anything.

    It is not `whole` if the student gave something more, which could not be read.
    A `summary` stands for an answer that is too long to read back, and a `remark` follows it.
    """

    answer: Any = None
    fault: Verdict | None = None
    whole: bool = True
    has_empty_rows: bool = False
    summary: str = ""
    remark: str = ""

    @property
    def read_back(self) -> str:
        """One line that tells a student how their answer was read."""
        is_text = isinstance(self.answer, str)
        return self.summary or (self.answer if is_text else shown(plain(self.answer)))

    @property
    def is_blank(self) -> bool:
        return self.fault is not None and self.fault.status == "unanswered"


class Kind:
    """An instance is an author's declaration. The rest is static, since a key holds only data.

    `entry` is what a student is given to answer in. A kind that is `numeric` gives a number or
    rows of them, so later parts can follow from it.
    """

    name: ClassVar[str]
    how_to_answer: ClassVar[str]
    entry: ClassVar[Entry] = "boxes"
    numeric: ClassVar[bool] = False
    can_vary: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        KINDS[cls.name] = cls

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        """Put a draw's numbers in."""
        raise NotImplementedError

    def prompts(self) -> Iterable[str]:
        """The text that it adds to the exercise's prompt, before the numbers are put in."""
        return ()

    def takes_settings(self, answer: object) -> bool:
        """Whether this answer can be tried on the exercise's other settings."""
        return False

    @staticmethod
    def for_marks(problem: Problem) -> Question:
        """The question as an assignment asks it."""
        return problem.question

    @staticmethod
    def capture(question: Question, answer: object) -> Any:
        """The answer as plain data. Only this step runs beside the student's code."""
        return plain(answer)

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
        """Read data that is not blank, or raise an `UnreadableError`."""
        raise NotImplementedError

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        """The verdict on a reading that has an answer."""
        raise NotImplementedError

    @staticmethod
    def mended(problem: Problem, reading: Reading, numbers: set[float]) -> Any:
        """What would be captured if some of these numbers were meant, and they are right."""
        return None

    @staticmethod
    def code_for(question: Question, typed: Any) -> str:
        """What goes in a notebook's cell for what was typed in the page."""
        return f"{question.variable} = {quoted(typed)}"

    @staticmethod
    def typed_for(question: Question, code: str) -> Any:
        """The reverse of `code_for`. It raises a ValueError if some of the code would be lost."""
        return box_text(assigned_value(question, code), code)

    @staticmethod
    def in_words(problem: Problem, value: Any) -> str:
        """The right answer or a slip's, for an author or a marker."""
        if isinstance(value, dict):
            return "\n".join(f"{label}: {shown(each)}" for label, each in value.items())
        return Reading(value).read_back

    @staticmethod
    def luck(problem: Problem, guesses: set[float]) -> Iterable[str]:
        """Each guess or slip that would earn marks on these numbers, in words."""
        return ()

    @staticmethod
    def faults(problem: Problem) -> Iterable[str]:
        """What would wrong a student, and how its author can mend it."""
        return ()

    @staticmethod
    def advice(problem: Problem) -> Iterable[str]:
        """What would make it test or teach better. Each slip should bring its own question."""
        for slip in problem.slips:
            given = problem.expected | slip.value if isinstance(slip.value, dict) else slip.value
            if (found := verdict_of(problem, Reading(given)).slip) != slip.name:
                instead = f"taken for {found!r}" if found else "not recognised"
                yield (
                    f"The slip {slip.name!r} is {instead}. Check its formula and parameters, "
                    "choose numbers or calls to tell it apart, or leave it out."
                )


def kind_of(question: Question) -> type[Kind]:
    return KINDS[question.kind]


def capture(question: Question, answer: object) -> Any:
    """Plain data for `judge`."""
    return kind_of(question).capture(question, answer)


def read(question: Question, captured: Any) -> Reading:
    """Read what `capture` made of an answer. It needs no expected answer."""
    match captured:
        case {"stopped": str(why)}:
            return Reading(fault=Verdict("invalid", why), whole=False)
    try:
        return blank(question) if is_blank(captured) else kind_of(question).read(question, captured)
    except UnreadableError as error:
        return Reading(fault=error.verdict, whole=False)
    except MALFORMED:
        return Reading(fault=UNEXPECTED, whole=False)


def judge(problem: Problem, captured: Any) -> Verdict:
    """Mark what `capture` made of an answer."""
    return verdict_of(problem, read(problem.question, captured))


def verdict_of(problem: Problem, reading: Reading) -> Verdict:
    try:
        if reading.answer is not None:
            return kind_of(problem.question).judge(problem, reading)
    except MALFORMED:
        pass
    return UNEXPECTED if reading.fault is None else reading.fault


def is_blank(data: Any) -> bool:
    return data is None or (isinstance(data, str) and data.strip() in ("", "...", "…"))


def blank(question: Question) -> Reading:
    return Reading(fault=Verdict("unanswered", advice=kind_of(question).how_to_answer))


def mistake(slip: KnownSlip, evidence: str = "") -> Verdict:
    return Verdict("mistake", "\n".join(filter(None, [slip.message, evidence])), slip.name)
