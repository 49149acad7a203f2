"""Everything that each student has handed in, oldest first."""

import hashlib
import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

import typer

from bayeslib.grading.handins.archives import File
from bayeslib.grading.handins.notebooks import Notebook, read_notebook
from bayeslib.grading.handins.pictures import with_small_pictures
from bayeslib.grading.names import printable
from bayeslib.practice.notebooks.ipynb import UnreadableFileError

# Safari adds .txt or .json to a notebook that it downloads.
NOTEBOOK_ENDING = re.compile(r"\.ipynb(\.txt|\.json)?$", re.I)
NO_DIGEST = "h" + "0" * 12  # that of a student who has handed in nothing


@dataclass(frozen=True)
class Owner:
    """A student as the hand-ins know them. `account` is the platform's id for them."""

    student: str
    platform: str = ""
    name: str = ""
    account: str = ""


@dataclass(frozen=True)
class Label:
    """What a file's name says. Files with one label were handed in together.

    A later `attempt` is larger, and 0 is unknown. Those who share a hand-in share its `team`.
    """

    owner: Owner
    attempt: int = 0
    late: bool = False
    team: str = ""


@dataclass(frozen=True)
class Upload:
    """A file with its notebook, or with the reason that it has none."""

    path: str
    digest: str
    notebook: Notebook | None = None
    fault: str = ""

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


@dataclass(frozen=True)
class HandIn:
    """Files that were handed in together, the date of the newest, and those that are `unread`."""

    label: Label
    uploads: tuple[Upload, ...]
    saved: float = 0
    unread: tuple[str, ...] = ()

    @property
    def identity(self) -> tuple[int, frozenset[str]]:
        return self.label.attempt, frozenset(upload.digest for upload in self.uploads)


Histories = Mapping[str, Sequence[HandIn]]


def labelled(platform: str, name: str | None, account: str | None, **more: Any) -> Label:
    """The label of a platform's file. The gradebook calls its student `name_account`."""
    student = printable("_".join(filter(None, (name, account))))
    return Label(Owner(student, platform, printable(name or ""), account or ""), **more)


def read_hand_ins(labels: Mapping[File, Label]) -> list[HandIn]:
    together: dict[Label, list[File]] = defaultdict(list)
    for file, label in labels.items():
        together[label].append(file)
    with typer.progressbar(together, label="Reading", show_pos=True, file=sys.stderr) as bar:
        return [_hand_in(label, together[label]) for label in bar]


def one_hand_in(files: Sequence[File], student: str) -> HandIn:
    """All the files as one student's, even if there are none."""
    nothing = File(PurePosixPath("The hand-in"), 0, 0, io.BytesIO)
    return _hand_in(Label(Owner(student)), files or [nothing])


def merged(remembered: Histories, new: Sequence[HandIn]) -> dict[str, list[HandIn]]:
    """The class with new hand-ins in their places. One that was seen before keeps its place."""
    # A file that is now read as another student's, as under --plain-names, is theirs alone.
    owners = {upload: each.label.owner.student for each in new for upload in each.uploads}
    histories = {
        student: [each for each in old if owners.get(each.uploads[0], student) == student]
        for student, old in remembered.items()
    }
    for hand_in in new:
        history = histories.setdefault(hand_in.label.owner.student, [])
        identities = [each.identity for each in history]
        if hand_in.identity in identities:
            place = identities.index(hand_in.identity)
            history[place] = replace(hand_in, saved=history[place].saved)
        else:
            later = (
                n for n, old in enumerate(history) if 0 < hand_in.label.attempt < old.label.attempt
            )
            history.insert(next(later, len(history)), hand_in)
    return {
        name: histories[name] for name in sorted(histories, key=str.casefold) if histories[name]
    }


def as_remembered(hand_in: HandIn, remembered: Histories) -> HandIn:
    """A file that was seen before keeps its digest, which decisions refer to.

    A class of format 1 kept no text cells, and its digests are of the code alone.
    """
    earlier = remembered.get(hand_in.label.owner.student, ())
    known = {upload.notebook: upload.digest for each in earlier for upload in each.uploads}

    def kept(upload: Upload) -> Upload:
        same = (upload.notebook, Notebook(upload.notebook.cells)) if upload.notebook else ()
        return replace(upload, digest=next((known[n] for n in same if n in known), upload.digest))

    return replace(hand_in, uploads=tuple(map(kept, hand_in.uploads)))


def renamed(hand_in: HandIn, aliases: Mapping[str, str]) -> HandIn:
    """The hand-in as that of the student whom its name stands for."""
    student = aliases.get(hand_in.label.owner.student)
    if not student or hand_in.label.owner.platform:
        return hand_in
    return replace(hand_in, label=replace(hand_in.label, owner=Owner(student)))


def _hand_in(label: Label, files: Sequence[File]) -> HandIn:
    """Read the files that are named as notebooks, or failing those, all of them."""
    named = [file for file in files if NOTEBOOK_ENDING.search(file.path.name)]
    wanted = [file for file in named if "-checkpoint." not in file.path.name] or named or files
    different = {upload.digest: upload for upload in map(_upload, reversed(wanted))}
    others = [file.path for file in files if named and not NOTEBOOK_ENDING.search(file.path.name)]
    # Blackboard adds a receipt, whose name is the start of every other file's.
    unread = [p for p in others if p.suffix != ".txt" or not named[0].path.name.startswith(p.stem)]
    uploads, saved = tuple(reversed(different.values())), max(file.saved for file in wanted)
    return HandIn(label, uploads, saved, tuple(printable(path.name) for path in unread))


def _upload(file: File) -> Upload:
    path, data = printable(str(file.path)), f"{file.path.name} {file.size}".encode(errors="replace")
    try:
        notebook = read_notebook(data := file.read())
    except UnreadableFileError as error:
        return Upload(path, _digest(data), fault=str(error))
    digest = _digest(json.dumps(notebook.cells + notebook.texts).encode())
    return Upload(path, digest, with_small_pictures(notebook))


def _digest(data: bytes) -> str:
    """It starts with a letter, or a spreadsheet would take one such as 12e34 for a number."""
    return "h" + hashlib.sha256(data).hexdigest()[:12]
