"""Telling a student how an answer was read, without saying whether it is right."""

from contextlib import suppress
from typing import Any

from bayeslib.practice.answers.plain import shown
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.kind import MALFORMED, Reading, read
from bayeslib.practice.kinds.parts import Parts, Values, readings_of
from bayeslib.practice.problem import Question


def as_read(question: Question, captured: Any) -> str:
    """One short line: the value as it was read, or as given if unreadable. Empty for a blank."""
    reading = read(question, captured)
    if reading.answer is not None:
        return reading.read_back
    is_failure = isinstance(captured, dict) and "stopped" in captured
    with suppress(*MALFORMED):
        return "" if reading.is_blank or question.calls or is_failure else shown(captured)
    return ""


def receipt(question: Question, values: Values) -> Verdict:
    """What can be said of an answer's form, part by part, unless one cell for them all failed."""
    if "" in values or not question.parts:
        return _of_one(question, read(question, values.get("")), "")
    readings = readings_of(question, values).items()
    said = tuple(_of_one(question.answers[label], each, label) for label, each in readings)
    if all(each.status == "ready" for each in said):
        return Verdict("ready", parts=said)
    if all(each.status == "unanswered" for each in said):
        return Verdict("unanswered", advice=Parts.how_to_answer, parts=said)
    return Verdict("partial" if any(said) else "invalid", parts=said)


def _of_one(question: Question, reading: Reading, label: str) -> Verdict:
    if (fault := reading.fault) is not None and (reading.answer is None or not question.by_row):
        return fault.labelled(label)
    said = f"Read as: {reading.read_back}\n{reading.remark if fault is None else fault.message}"
    return Verdict("ready" if fault is None else "partial", said.removesuffix("\n"), label=label)
