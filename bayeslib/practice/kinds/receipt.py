"""Telling a student how an answer was read, without saying whether it is right."""

from dataclasses import replace
from typing import Any

from bayeslib.practice.answers.plain import shown
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.kind import MALFORMED, UNEXPECTED, Reading, kind_of, read
from bayeslib.practice.problem import Question


def as_read(question: Question, captured: Any) -> str:
    """One short line: the value as it was read, or as given if unreadable. Empty for a blank."""
    reading = read(question, captured)
    try:
        if reading.answer is not None:
            return kind_of(question).read_back(question, reading.answer)
        is_failure = isinstance(captured, dict) and "stopped" in captured
        return "" if reading.is_blank or question.calls or is_failure else shown(captured)
    except MALFORMED:
        return ""


def receipt(question: Question, captured: Any) -> Verdict:
    """What can be said of an answer's form, part by part."""
    reading = read(question, captured)
    if not question.parts or reading.answer is None:
        return _of_one(question, reading, "")
    said = tuple(_of_one(part, reading.answer[part.title], part.title) for part in question.parts)
    if all(each.status == "ready" for each in said):
        return Verdict("ready", parts=said)
    if reading.fault is not None:
        return replace(reading.fault, parts=said)
    return Verdict("partial" if any(said) else "invalid", parts=said)


def _of_one(question: Question, reading: Reading, label: str) -> Verdict:
    kind, fault = kind_of(question), reading.fault
    try:
        if fault is not None and (reading.answer is None or not question.by_row):
            return fault.labelled(label)
        read_as = f"Read as: {kind.read_back(question, reading.answer)}"
        more = kind.reminder(question, reading.answer) if fault is None else fault.message
    except MALFORMED:
        return UNEXPECTED.labelled(label)
    said = "\n".join(filter(None, [read_as, more]))
    return Verdict("ready" if fault is None else "partial", said, label=label)
