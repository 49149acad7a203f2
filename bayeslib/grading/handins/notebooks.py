"""Reading a handed-in notebook: its cells and what its checks saved, without running any of it."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from bayeslib.grading.handins.older_notebooks import checked_before_0_3
from bayeslib.practice.answers.output import CHECKED, Checked
from bayeslib.practice.notebooks import ipynb
from bayeslib.practice.notebooks.work import Source

MOST_CODE = 10_000_000  # A handout's set-up cell holds its files.
MOST_SAVED = 5_000

_MENTION = re.compile(r"""["']([a-z][a-z0-9-]*)(?:\.[a-z])?["']|^(\w+) *=""", re.M)


@dataclass(frozen=True)
class Notebook:
    """The sources of the code `cells`, in order.

    `texts` has each other cell, after the number of code cells above it. `saved` has the values
    that its checks were given when it was last run, each a `Checked` in JSON.
    """

    cells: tuple[str, ...]
    texts: tuple[tuple[int, str], ...] = ()
    saved: tuple[str, ...] = field(default=(), compare=False)

    @property
    def sources(self) -> list[Source]:
        """All its cells, in order."""
        code = [(n, Source(n, text)) for n, text in enumerate(self.cells, 1)]
        texts = [(n, Source(0, text)) for n, text in self.texts]
        return [source for _, source in sorted(code + texts, key=lambda each: each[0])]

    @property
    def checked(self) -> list[Checked]:
        return [Checked(**json.loads(each)) for each in self.saved]

    @property
    def stamp(self) -> str:
        """The stamp of the assignment that it was handed out for, if any."""
        found = ipynb.STAMP.search("\n".join(self.cells))
        return found[1] if found else ""

    @property
    def is_handout(self) -> bool:
        return ipynb.is_handout(ipynb.shared_code(self.cells))

    @property
    def is_practice(self) -> bool:
        return not self.is_handout and any(map(ipynb.is_practice, self.cells))

    @property
    def mentions(self) -> set[str]:
        """Quoted words and assigned names, spelt as exercise ids are."""
        found = _MENTION.findall("\n".join(self.cells))
        return {quoted or assigned.replace("_", "-") for quoted, assigned in found}

    @property
    def student_ids(self) -> list[str]:
        """Each different id that is typed in."""
        return ipynb.student_ids(self.cells)

    @property
    def unreadable_id(self) -> str:
        """What `student_id` is set to, where that is neither a quoted text nor a number."""
        typed = ipynb.STUDENT_ID.findall(ipynb.shared_code(self.cells))
        unread = (each for each in typed if ipynb.literal(each) is None)
        return next((each.partition("#")[0].strip() for each in unread), "")


def read_notebook(data: bytes) -> Notebook:
    """A notebook of format 3 or 4. Other outputs, tags and all metadata are dropped."""
    code: list[str] = []
    texts = []
    cells = ipynb.read_cells(data)
    for cell in cells:
        # Interned, because a whole class shares the handout's long set-up cell and its prompts.
        if ipynb.is_code(cell):
            code.append(sys.intern(cell["source"]))
        else:
            texts.append((len(code), sys.intern(cell["source"])))
    if sum(map(len, code)) > MOST_CODE:
        raise ipynb.UnreadableFileError(
            f"has more than the limit of {MOST_CODE:,} characters of code"
        )
    try:
        saved = as_saved(list(_checked(cells)) or checked_before_0_3(_shown(cells)))
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise ipynb.UnreadableFileError("has saved outputs that are damaged") from None
    if len(saved) > MOST_SAVED:
        raise ipynb.UnreadableFileError(f"has saved more than {MOST_SAVED:,} different checks")
    return Notebook(tuple(code), tuple(texts), saved)


def as_saved(checked: list[Checked]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(json.dumps(asdict(each)) for each in checked))


def _checked(cells: list[dict[str, Any]]) -> Iterator[Checked]:
    for output in (output for cell in cells for output in cell.get("outputs") or ()):
        for each in output.get("data", {}).get(CHECKED, {}).get("checked", ()):
            names = (str(each[name]) for name in ("exercise", "part"))
            numbers = int(each["draw"]), str(each["student"])
            yield Checked(next(names), next(names), *numbers, each["value"], float(each["earned"]))


def _shown(cells: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """Each output's text, after its cell's code."""
    for cell in cells:
        for output in cell.get("outputs") or ():
            text = output.get("text") or output.get("data", {}).get("text/plain")
            yield cell["source"], ipynb.text_of(text)
