"""An assignment's private key: all that marking needs, so the bank is never consulted."""

from collections.abc import Sequence
from pathlib import Path

from bayeslib.grading.setting.assignment import Assignment, Task
from bayeslib.grading.setting.older_keys import upgraded_exercise
from bayeslib.grading.writing import write_whole
from bayeslib.practice.files import from_json, to_json
from bayeslib.practice.paper import own_variant
from bayeslib.practice.problem import Problem

FORMAT = 3


def key_path(name: str) -> Path:
    """Where an assignment's key is written."""
    return Path("keys", f"{name}.key.json")


def key_called(name_or_path: str) -> Path | None:
    """The key at a path, or that of the assignment of this name."""
    return next(filter(Path.is_file, [Path(name_or_path), key_path(name_or_path)]), None)


def write_key(path: Path, key: Assignment) -> None:
    exercises = [
        {"points": task.points, "keeps_calls": task.keeps_calls, "variants": task.variants}
        for task in key.tasks
    ]
    data = {"format": FORMAT, "name": key.name, "stamp": key.stamp, "exercises": exercises}
    write_whole(path, to_json(data) + "\n", private=True)


def read_key(path: Path) -> Assignment:
    """The assignment that a key describes."""
    try:
        key = from_json(path.read_bytes())
        if key["format"] < FORMAT:
            key["exercises"] = map(upgraded_exercise, key["exercises"])
        if key["format"] <= FORMAT:
            tasks = []
            for each in key["exercises"]:
                variants = [*map(Problem.from_data, each["variants"])]
                tasks.append(task_of(variants, float(each["points"]), each["keeps_calls"]))
            return Assignment(key["name"], key["name"], tuple(tasks), key["stamp"])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is not a whole key. Give the .key.json file that `bayeslib assign` wrote."
        ) from None
    raise ValueError(f"{path} is a key of format {key['format']}. Upgrade bayeslib to read it.")


def task_of(variants: Sequence[Problem], points: float, keeps_calls: bool = False) -> Task:
    """An exercise of which each student's id chooses one variant."""
    asked = variants[0].question
    return Task(
        asked.id,
        asked.title,
        points,
        lambda student_id, _: own_variant(variants, asked.id, student_id),
        variants=variants,
        keeps_calls=keeps_calls,
    )
