"""The options that a results folder remembers, with its own copy of the roster."""

import json
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from bayeslib.grading.request import Request
from bayeslib.grading.setting.key import key_called
from bayeslib.grading.writing import PRIVATE, write_whole

OPTIONS = f"{PRIVATE}/options.json"


@dataclass(frozen=True)
class Options:
    """`key` and `roster` are paths from the folder, so that it can move with its key."""

    key: str = ""
    roster: str = ""
    column: str | None = None
    out_of: float | None = None


def read_options(folder: Path) -> Options:
    try:
        return Options(**json.loads((folder / OPTIONS).read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return Options()
    except (ValueError, TypeError):
        raise ValueError(f"{folder / OPTIONS} is damaged. Delete it, and grade again.") from None


def completed(request: Request) -> Request:
    """The request with what it leaves out taken from the last run."""
    last = Options() if request.gradescope else read_options(request.out)
    if last.key and not request.assignment:
        if not (key := (request.out / last.key).resolve()).is_file():
            raise ValueError(f"The key is no longer at {key}. Give its path with --assignment.")
        request = replace(request, assignment=str(key))
    if last.roster and not request.roster:
        request = replace(request, roster=request.out / last.roster)
    if not request.column:
        request = replace(request, column=last.column, out_of=request.out_of or last.out_of)
    return request


def remember(request: Request) -> None:
    key, copy = key_called(request.assignment or ""), ""
    if request.roster:
        copy = f"{PRIVATE}/roster{request.roster.suffix}"
        write_whole(request.out / copy, request.roster.read_bytes())
    place = os.path.relpath(key.resolve(), request.out.resolve()) if key else ""
    options = Options(place, copy, request.column, request.out_of)
    write_whole(request.out / OPTIONS, json.dumps(asdict(options)))
