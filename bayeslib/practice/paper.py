"""The student's side of an assignment: their own questions, and a check of form alone."""

import base64
import hashlib
import re
import unicodedata
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from bayeslib.practice.answers.output import Checked, Note, show
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.files import from_json, to_json
from bayeslib.practice.kinds.parts import capture_checked
from bayeslib.practice.kinds.receipt import receipt
from bayeslib.practice.older_questions import upgraded_question
from bayeslib.practice.problem import Question

FORMAT = 3
MOST_UNPACKED = 50_000_000

Variant = TypeVar("Variant")

_NO_ID = "**Type your student id in the first code cell, and run the notebook again.**"


class NewerFormatError(ValueError):
    """The questions were packed by a later release."""


def tidy_id(student_id: object) -> str:
    """What is left of an id when case, spaces and quotes are set aside."""
    if student_id is None or student_id is ...:
        return ""
    text = unicodedata.normalize("NFKC", str(student_id)).casefold()
    return re.sub("[\\s\"'`\u2018-\u201f\u200b]", "", text)


def own_variant(variants: Sequence[Variant], exercise_id: str, student_id: str) -> Variant:
    """The variant that a tidied id gets. Keys in use depend on this never changing."""
    digest = hashlib.sha256(f"{exercise_id}\n{student_id}".encode(errors="replace")).digest()
    return variants[int.from_bytes(digest) % len(variants)]


def pack(variants: Mapping[str, Sequence[Question]]) -> str:
    """Each exercise's questions as one line of text. The draws stay with the instructor."""
    questions = {
        exercise_id: [replace(question, draw=0) for question in asked]
        for exercise_id, asked in variants.items()
    }
    text = to_json({"format": FORMAT, "questions": questions})
    return base64.b64encode(zlib.compress(text.encode())).decode()


def unpack(packed: str) -> dict[str, list[dict[str, Any]]]:
    """The data of each exercise's questions."""
    try:
        data = from_json(zlib.decompressobj().decompress(base64.b64decode(packed), MOST_UNPACKED))
    except (ValueError, LookupError, TypeError, zlib.error):
        raise ValueError(
            "The set-up cell has been changed. Copy it again from the notebook you were given."
        ) from None
    if data["format"] > FORMAT:
        raise NewerFormatError("This assignment was made by a newer bayeslib. Upgrade yours.")
    if data["format"] < FORMAT:
        return {name: [*map(upgraded_question, each)] for name, each in data["questions"].items()}
    return dict(data["questions"])


@dataclass(frozen=True, repr=False)
class Paper:
    """An assignment. `student_id` is asked afresh each time, so a corrected id takes effect."""

    stamp: str
    student_id: Callable[[], object]
    packed: str

    @property
    def files(self) -> dict[str, bytes]:
        """The data files and pictures of all its questions."""
        firsts = (variants[0].get("files", {}) for variants in self._questions.values())
        return {name: data for each in firsts for name, data in each.items()}

    def question(self, exercise_id: str) -> Note:
        """Show a question with this student's numbers."""
        if not self._id:
            return show(_NO_ID)
        asked = self._own(exercise_id)
        setup = f"\n\n```python\n{asked.setup}\n```" if asked.setup else ""
        text = f"{asked.markdown}{setup}\n\n*Numbers for the id* `{self._id}`"
        return show(text, [Checked(asked.id, student=self._id)])

    def given(self, exercise_id: str, name: str) -> Any:
        """A value that this student's question supplies."""
        return workspace(self._own(exercise_id).setup)[name] if self._id else ...

    def check(self, exercise_id: str, answer: object = None) -> Verdict | Note:
        """Show how an answer, or the part "id.b", is read. It does not say whether it is right."""
        if not self._id:
            return show(_NO_ID)
        name, _, label = exercise_id.partition(".")
        asked = self._own(name)
        values = capture_checked(asked, label, answer)
        said = receipt(asked, values).part(label)
        if said:
            later = f"It is marked later, for the id {self._id}."
            said = replace(said, diagnosis=f"{said.diagnosis}\n{later}".strip())
        return said.show(Checked(name, part, 0, self._id, each) for part, each in values.items())

    @property
    def _id(self) -> str:
        return tidy_id(self.student_id())

    def _own(self, exercise_id: str) -> Question:
        if exercise_id not in self._questions:
            known = ", ".join(self._questions)
            raise ValueError(f"This assignment has no exercise {exercise_id!r}. It has {known}.")
        return Question.from_data(own_variant(self._questions[exercise_id], exercise_id, self._id))

    @cached_property
    def _questions(self) -> dict[str, list[dict[str, Any]]]:
        return unpack(self.packed)
