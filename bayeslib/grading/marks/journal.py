"""decisions/MARKER.jsonl: a line for each action at that marker's desk, which only appends."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from bayeslib.grading.marks.decision import Decision

FORMAT = 1
JOURNALS = "decisions"

_JSON = make_converter(omit_if_default=True)


@dataclass(frozen=True, kw_only=True)
class Action:
    """Entries that were made together on one `page`, or else the undoing of another action."""

    format: int
    id: str
    assignments: tuple[str, ...]
    told: str
    page: str = "/"
    entries: tuple[Decision, ...] = ()
    undoes: str = ""


def append(path: Path, action: Action) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="ascii") as file:
        print(f"\n{_JSON.dumps(action)}", file=file, flush=True)  # apart from any line cut short
        os.fsync(file.fileno())


def read_journals(folder: Path) -> dict[Path, list[Action | None]]:
    """The lines of each marker's file, with None for one that is not whole."""
    paths = sorted((folder / JOURNALS).glob("[!.]*.jsonl"))
    return {p: [*map(_action, filter(None, p.read_bytes().splitlines()))] for p in paths}


def in_force(lines: list[Action | None]) -> list[Action]:
    """The actions that nobody has undone, each once and oldest first."""
    actions = {action.id: action for action in lines if action}
    undone = {action.undoes for action in actions.values()}
    return [each for name, each in sorted(actions.items()) if each.entries and name not in undone]


@cache  # the desk reads every file again for each page
def _action(line: bytes) -> Action | None:
    try:
        return _JSON.loads(line, Action)
    except (ValueError, BaseValidationError):
        return None
