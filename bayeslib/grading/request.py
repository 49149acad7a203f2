"""What `bayeslib grade` was asked to do, and what a results folder remembers of that."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bayeslib.grading.setting.key import key_called
from bayeslib.grading.writing import PRIVATE, write_whole

OPTIONS = f"{PRIVATE}/options.json"


@dataclass(frozen=True)
class Request:
    """The command's options."""

    out: Path
    source: Path | None = None
    assignment: str | None = None
    roster: Path | None = None
    column: str | None = None
    out_of: float | None = None
    without: Sequence[str] = ()
    timeout: float | None = None
    jobs: int | None = None
    confined: bool = True
    solutions: bool = False
    plain_names: bool = False
    gradescope: bool = False


def remember(request: Request) -> None:
    """Keep a copy of the roster. Paths are from the folder, so that it can move with its key."""
    key, copy = key_called(request.assignment or ""), ""
    if request.roster:
        copy = f"{PRIVATE}/roster{request.roster.suffix}"
        write_whole(request.out / copy, request.roster.read_bytes())
    place = os.path.relpath(key.resolve(), request.out.resolve()) if key else ""
    options = {"key": place, "roster": copy, "column": request.column, "out_of": request.out_of}
    write_whole(request.out / OPTIONS, json.dumps(options | {"timeout": request.timeout}))


def remembered(out: Path) -> Request:
    """The key, the roster, the column and the timeout of the last run into this folder."""
    try:
        last = json.loads((out / OPTIONS).read_bytes())
        place, copy = last.pop("key"), last.pop("roster")
        key = str((out / place).resolve()) if place else None
        return Request(out, assignment=key, roster=out / copy if copy else None, **last)
    except (FileNotFoundError, NotADirectoryError):
        return Request(out)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(f"{out / OPTIONS} is damaged. Delete it, and grade again.") from None


def completed(request: Request) -> Request:
    """The request with what it leaves out taken from the last run."""
    last = Request(request.out) if request.gradescope else remembered(request.out)
    if not request.assignment and (key := last.assignment):
        if not Path(key).is_file():
            raise ValueError(f"The key is no longer at {key}. Give its path with --assignment.")
        request = replace(request, assignment=key)
    if not request.column:
        request = replace(request, column=last.column, out_of=request.out_of or last.out_of)
    timeout = request.timeout or last.timeout
    return replace(request, roster=request.roster or last.roster, timeout=timeout)
