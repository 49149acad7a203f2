"""What `grade` leaves for the desk, so that the results folder is all that it needs."""

import json
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from bayeslib.grading.handins import Notebook, Owner, Submission
from bayeslib.grading.handins.saved_class import Record
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.setting.assignment import Assignment, Task
from bayeslib.grading.writing import PRIVATE, write_whole
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.problem import Following, KnownSlip, Problem, Question

FORMAT = 1
NAME = f"{PRIVATE}/desk.json"


@dataclass(frozen=True)
class Snapshot:
    """The grades before any decision, and the command that made them.

    `notebooks` has each student's, even one that could not be marked. `judged` is the `Record`'s.
    """

    assignments: Sequence[Assignment]
    grades: Sequence[Grade]
    notebooks: Mapping[str, Notebook | None]
    judged: Mapping[str, Mapping[str, str]]
    command: str


# JSON and not pickle, since the folder passes between people and opening it must run nothing.
_CLASSES = Snapshot, Assignment, Task, Grade, Mark, Submission, Owner, Notebook
_BY_NAME = {c.__name__: c for c in (*_CLASSES, Problem, Question, KnownSlip, Following, Verdict)}


def write_snapshot(
    folder: Path,
    assignments: Sequence[Assignment],
    grades: Sequence[Grade],
    record: Record,
) -> None:
    """Write a table in which each entry refers to earlier ones, so what is shared is there once."""
    table: dict[str, int] = {}
    # Every student refers to these, so each is walked once. It is kept, or its id could be reused.
    walked: dict[int, tuple[list[int], object]] = {}

    def packed(value: Any) -> Any:
        if value is None or isinstance(value, int | float):
            return value
        if id(value) in walked:
            return walked[id(value)][0]
        place = [table.setdefault(json.dumps(entry(value)), len(table))]
        if isinstance(value, Assignment | Task | Problem):
            walked[id(value)] = place, value
        return place

    def entry(value: Any) -> Any:
        if is_dataclass(value):
            named = {each.name: getattr(value, each.name) for each in fields(value)}
            if isinstance(value, Task):  # any draw tells what its parts are worth
                named["problem"] = value.problem("", 0)
            return [type(value).__name__, *map(packed, named.values())]
        if isinstance(value, Mapping):
            return ["dict", packed(list(value.items()))]
        return value if isinstance(value, str) else ["tuple", *map(packed, value)]

    notebooks = {
        grade.student: upload.notebook
        for grade in grades
        for hand_in in record.histories.get(grade.student, ())
        for upload in hand_in.uploads
        if upload.digest == grade.submission.digest
    }
    command = f"cd {shlex.quote(str(Path.cwd()))}\n{shlex.join(['bayeslib', *sys.argv[1:]])}"
    packed(Snapshot(assignments, grades, notebooks, record.judged, command))
    text = f'{{"layout": {json.dumps(_layout())}, "table": [{",".join(table)}]}}'
    write_whole(folder / NAME, text)


def read_snapshot(folder: Path) -> Snapshot:
    made: list[Any] = []
    try:
        data = json.loads((folder / NAME).read_bytes())
        if data["layout"] == _layout():
            for entry in data["table"]:
                made.append(entry if isinstance(entry, str) else _made(made, *entry))
            return Snapshot(**vars(made[-1]))
    except FileNotFoundError:
        raise ValueError(
            f"{folder} has nothing to mark. Run `bayeslib grade` with it as --out first. If it is "
            f"a copy, copy the whole folder, with the hidden {PRIVATE} inside it."
        ) from None
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{folder / NAME} is damaged. Run `bayeslib grade` again.") from None
    raise ValueError(
        f"{folder} was graded by another version of bayeslib. Use that one, or grade it again."
    )


def _layout() -> list[Any]:
    return [FORMAT, {name: [each.name for each in fields(c)] for name, c in _BY_NAME.items()}]


def _made(earlier: Sequence[Any], kind: str, *packed: Any) -> Any:
    values = tuple(earlier[each[0]] if isinstance(each, list) else each for each in packed)
    if kind in ("tuple", "dict"):
        return values if kind == "tuple" else dict(*values)
    named = dict(zip((each.name for each in fields(_BY_NAME[kind])), values, strict=True))
    if kind == "Task":
        problem = named["problem"]
        named["problem"] = lambda *_: problem
    return _BY_NAME[kind](**named)
