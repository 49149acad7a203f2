"""Telling a student how an answer was read, without saying whether it is right."""

from textwrap import shorten
from typing import Any

from bayeslib.core.wording import counted
from bayeslib.practice.answers.plain import shown
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.assigned import LONGEST_EXAMPLE
from bayeslib.practice.kinds.reading import MALFORMED, UNEXPECTED, Reading, read
from bayeslib.practice.problem import Question

_PROSE_SHOWN = 60


def as_read(question: Question, captured: Any) -> str:
    """One short line: the value as it was read, or as given if unreadable. Empty for a blank."""
    reading = read(question, captured)
    try:
        if reading.answer is not None:
            return _line(question, reading.answer)
        unanswered = reading.fault is not None and reading.fault.status == "unanswered"
        return "" if unanswered or question.calls else shown(captured)
    except MALFORMED:
        return ""


def receipt(question: Question, captured: Any, student_id: str) -> Verdict | str:
    """Plain text if there is something to mark, or else the verdict that says why not."""
    reading = read(question, captured)
    try:
        if (obstacle := _obstacle(question, reading)) is not None:
            return obstacle
        lines = [
            f"Ready to hand in: {question.id}, for the id {student_id}. It is marked later.",
            f"Read as: {_line(question, reading.answer)}",
            *_reminders(question, reading),
        ]
    except MALFORMED:
        return UNEXPECTED
    return "\n".join(lines)


def is_complete(question: Question, captured: Any) -> bool:
    """Whether every row and part of an answer that has a receipt can be read."""
    reading = read(question, captured)
    if not question.parts:
        return reading.fault is None
    faults = [*_obstacles(question, reading.answer), *(r.fault for r in reading.answer.values())]
    return all(fault is None for fault in faults)


def _obstacle(question: Question, reading: Reading) -> Verdict | None:
    """Why nothing in this answer can earn a mark, as far as its form shows."""
    if reading.answer is None or (reading.fault is not None and not question.by_row):
        return reading.fault
    if question.parts and all(each is not None for each in _obstacles(question, reading.answer)):
        return Verdict("invalid", "\n".join(_reminders(question, reading)))
    if question.kind == "function" and all("raised" in result for result in reading.answer):
        failure = f"{_example(question)} failed:\n{reading.answer[0]['trace']}"
        return Verdict("invalid", f"{question.variable} fails on every input. {failure}")
    return None


def _obstacles(question: Question, readings: dict[str, Reading]) -> list[Verdict | None]:
    return [_obstacle(part, readings[part.title]) for part in question.parts]


def _reminders(question: Question, reading: Reading) -> list[str]:
    """What is still missing from an answer that can be marked."""
    if reading.fault is not None:
        return [reading.fault.message]
    if question.kind == "function" and "raised" in reading.answer[0]:
        return [reading.answer[0]["trace"]]
    if question.example:
        return [f"The question's example gives {question.example}."]
    return [
        f"({part.title}) {line}"
        for part, obstacle in zip(question.parts, _obstacles(question, reading.answer), strict=True)
        for line in (
            _reminders(part, reading.answer[part.title]) if obstacle is None else [repr(obstacle)]
        )
    ]


def _line(question: Question, answer: Any) -> str:
    match question.kind:
        case "table":
            return shown({"table": list(answer.items())})
        case "parts":
            read_parts = ((part, answer[part.title].answer) for part in question.parts)
            return "; ".join(
                f"({p.title}) {_line(p, each)}" for p, each in read_parts if each is not None
            )
        case "written":
            words = answer.split()
            opening = " ".join(words)[:_PROSE_SHOWN]
            ending = "…" if len(" ".join(words)) > _PROSE_SHOWN else ""
            return f"“{opening}{ending}” ({counted(len(words), 'word')})"
        case "choice":
            return str(answer)
        case "function" if "raised" in answer[0]:
            return f"{_example(question)} raises {answer[0]['raised']}"
        case "function":
            return f"{_example(question)} returns {shown(_in_order(answer[0]['returned']))}"
        case "simulation":  # Its estimates may differ when the notebook is run again.
            return "a simulation that runs and returns an estimate"
    return shown(answer)


def _example(question: Question) -> str:
    return f"{question.variable}({shorten(question.calls[0], LONGEST_EXAMPLE, placeholder=' …')})"


def _in_order(data: Any) -> Any:
    """A dictionary built from a set has a different order in each run of Python."""
    match data:
        case {"table": list(rows)}:
            return {"table": sorted(rows, key=lambda row: str(row[0]))}
    return data
