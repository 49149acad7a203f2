"""What `grade` leaves for the desk, so that the results folder is all that it needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from bayeslib.grading.handins import Notebook
from bayeslib.grading.handins.history import Upload
from bayeslib.grading.handins.saved_class import Record
from bayeslib.grading.marks.grades import Grade
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.upgrading import upgraded_snapshot
from bayeslib.grading.writing import PRIVATE, write_whole
from bayeslib.practice.files import from_json, to_json
from bayeslib.practice.problem import Problem

FORMAT = 2
NAME = f"{PRIVATE}/desk.json"

_Drawing = Callable[[str, int], Problem]


@dataclass(frozen=True)
class Snapshot:
    """The grades before any decision, and the `ids` that the instructor had given by then."""

    assignments: Sequence[Assignment]
    grades: Sequence[Grade]
    ids: Mapping[str, str] = field(default_factory=dict)
    strays: Sequence[str] = ()
    solutions: bool = False


def write_snapshot(folder: Path, snapshot: Snapshot, record: Record) -> None:
    """Each problem is written once, and a notebook is left to the record."""
    places: dict[int, tuple[int, Problem]] = {}
    digests = {id(upload.notebook): upload.digest for upload in uploads_in(record)}

    def place(problem: Problem) -> int:
        return places.setdefault(id(problem), (len(places), problem))[0]

    converter = make_converter(omit_if_default=True)
    converter.register_unstructure_hook(Problem, place)
    converter.register_unstructure_hook(Notebook, lambda notebook: digests[id(notebook)])
    # Any draw tells what an exercise's parts are worth.
    converter.register_unstructure_hook_func(_is_drawing, cache(lambda draw: place(draw("", 0))))
    converter.register_unstructure_hook_func(lambda kind: kind == Sequence[Problem], lambda _: [])
    plain = converter.unstructure(snapshot)
    problems = [problem.to_data() for _, problem in places.values()]
    write_whole(folder / NAME, to_json({"format": FORMAT, "problems": problems, "class": plain}))


def read_snapshot(folder: Path, record: Record) -> Snapshot:
    notebooks = {upload.digest: upload.notebook for upload in uploads_in(record)}
    problem = cache(lambda place: Problem.from_data(data["problems"][place]))
    converter = make_converter()
    converter.register_structure_hook(Problem, lambda place, _: problem(place))
    converter.register_structure_hook(Notebook, lambda digest, _: notebooks[digest])
    converter.register_structure_hook_func(_is_drawing, lambda place, _: lambda *_: problem(place))
    try:
        data = from_json((folder / NAME).read_bytes())
        data = upgraded_snapshot(data) if "layout" in data else data
        if data["format"] <= FORMAT:
            return converter.structure(data["class"], Snapshot)
    except FileNotFoundError:
        raise ValueError(
            f"{folder} has nothing to mark. Run `bayeslib grade` with it as --out first. If it is "
            f"a copy, copy the whole folder, with the hidden {PRIVATE} inside it."
        ) from None
    except (ValueError, LookupError, TypeError, BaseValidationError):
        raise ValueError(
            f"{folder / PRIVATE} is not whole. If it is still being copied, wait for it. "
            "Otherwise run `bayeslib grade` again."
        ) from None
    raise ValueError(f"{folder} was graded by a later version of bayeslib. Upgrade to open it.")


def uploads_in(record: Record) -> Iterator[Upload]:
    return (each for own in record.histories.values() for one in own for each in one.uploads)


def _is_drawing(annotation: object) -> bool:
    return annotation == _Drawing
