"""Hearing what a kernel's checks are given, and so which value answers each question.

The answer is the last value given to a check for the numbers that were asked, or else the
exercise's variable. A blank is not a value.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from bayeslib.grading.sandbox import limits
from bayeslib.grading.sandbox.failures import OF_THE_MACHINE, Failure
from bayeslib.grading.sandbox.jobs import Answer, Job
from bayeslib.practice.kinds.reading import read
from bayeslib.practice.kinds.receipt import receipt
from bayeslib.practice.problem import Question


@dataclass(frozen=True)
class Heard:
    """A value that a cell gave, as plain data."""

    cell: int
    captured: Any
    draw: int


class Checks:
    """One submission's checks. `grader` speaks for the bank, and `cell` is the one running."""

    def __init__(self, job: Job, grader: Connection) -> None:
        self.cell = 0
        self.review: dict[str, str] = {}
        self.refusals: dict[int, Failure] = {}
        self._job, self._grader = job, grader
        self._questions = {question.id: question for question in job.questions}
        self._as_asked: dict[str, Heard] = {}
        self._on_fresh_numbers: dict[str, Heard] = {}
        self._variables: dict[str, Heard] = {}

    def listen(self, kernel: Connection) -> None:
        """Answer a kernel until it goes, or sends something that is no request."""
        with kernel, suppress(EOFError, OSError, RecursionError, TypeError, ValueError):
            while True:
                kernel.send(self._reply(json.loads(kernel.recv_bytes(limits.ANSWER_BYTES))))

    def has_answer(self, asked: Question) -> bool:
        return asked.id in self._as_asked

    def answer(self, asked: Question) -> Answer:
        if heard := self._as_asked.get(asked.id):
            return Answer(heard.captured, heard.draw)
        if not (heard := self._variables.get(asked.id)):
            return Answer(accident="missing", message=f"No cell gives {asked.variable} a value.")
        # A variable that was checked on fresh numbers is the answer to those.
        fresh = self._on_fresh_numbers.get(asked.id)
        chosen = fresh if fresh and fresh.draw and fresh.captured == heard.captured else heard
        return Answer(chosen.captured, chosen.draw)

    def said_of(self, asked: Question, answer: Answer) -> str:
        """What the notebook's own kind of check says of an answer."""
        if self._job.student_id:
            return str(receipt(asked, answer.captured, self._job.student_id))
        return str(self._from_the_bank(asked.id, answer.draw, answer.captured))

    def _reply(self, request: Any) -> Any:
        match request:
            case ["question", exercise_id, draw]:
                return self._from_the_bank(exercise_id, draw)
            case ["check", str(exercise_id), int(draw), captured]:
                if self._job.student_id:
                    self._flag("calls the practice `check`, which says if an answer is right")
                elif asked := self._questions.get(exercise_id):
                    kept = self._as_asked if draw == asked.draw else self._on_fresh_numbers
                    self._note(kept, asked, captured, draw)
                return self._from_the_bank(exercise_id, draw, captured)
            case ["paper", str(exercise_id), captured] if asked := self._questions.get(exercise_id):
                self._note(self._as_asked, asked, captured, asked.draw)
            case ["variable", str(key), captured] if asked := self._questions.get(key):
                self._variables[key] = Heard(self.cell, captured, asked.draw)
                self._look_for_refusal(asked, captured)
            case ["solutions"]:
                self._flag("asks for the course's solutions")
            case ["refused", str(command)]:
                self._refused(f"wanted the output of {command[:60]!r}, but no command is run")
        return None

    def _note(self, kept: dict[str, Heard], asked: Question, captured: Any, draw: int) -> None:
        self._look_for_refusal(asked, captured)
        # After a crash the earlier cells are replayed, and they must not undo a later one.
        is_latest = asked.id not in kept or kept[asked.id].cell <= self.cell
        if is_latest and not is_blank(asked, captured):
            kept[asked.id] = Heard(self.cell, captured, draw)

    def _look_for_refusal(self, asked: Question, captured: Any) -> None:
        """A function's errors on its test inputs never reach the cell."""
        if found := OF_THE_MACHINE.search(json.dumps(captured)):
            error = found[0].partition('"')[0][: limits.MESSAGE_CHARACTERS]
            self._refused(f"called {asked.variable}, which stopped with {error}")

    def _refused(self, what: str) -> None:
        self.refusals[self.cell] = Failure(self.cell, "error", f"{self._place} {what}.", True)

    def _flag(self, what: str) -> None:
        self.review.setdefault(what, f"{self._place} {what}.")

    @property
    def _place(self) -> str:
        return f"Code cell {self.cell}" if self.cell <= len(self._job.cells) else "The last check"

    def _from_the_bank(self, *request: Any) -> Any:
        self._grader.send(request)
        return self._grader.recv()


def is_blank(asked: Question, captured: Any) -> bool:
    fault = read(asked, captured).fault
    return fault is not None and fault.status == "unanswered"
