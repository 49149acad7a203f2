"""Reading a handed-in notebook: its code and what its checks said, without running any of it."""

import re
import sys
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from bayeslib.practice.answers.verdict import HEADINGS
from bayeslib.practice.notebooks.ipynb import (
    NO_CELLS,
    STAMP,
    STUDENT_ID,
    UnreadableFileError,
    literal,
    read_cells,
    shared_code,
    student_ids,
    text_of,
)

MOST_CODE = 1_000_000
MOST_SHOWN_BY_A_CELL = 200

_USES_PAPER = re.compile(r"\bpaper\.(?:check|question)\(")
_PRACTICE_IMPORT = "from bayeslib.practice import check"
_MENTION = re.compile(r"""["']([a-z][a-z0-9-]*)["']|^(\w+) *=""", re.M)
# What `check`, `paper.check`, `paper.question` and a row of `progress` say, less a verdict's parts.
_SHOWN = re.compile(
    rf"^\| \d+\. .{{1,300}}\|$|(?<!\) )(?:{'|'.join(map(re.escape, HEADINGS))}).{{0,1000}}"
    r"|Ready to hand in.{0,300}(?:\nRead as: .{0,2000})?|Numbers for the id\* `.{1,300}`",
    re.M,
)


@dataclass(frozen=True)
class Notebook:
    """The sources of the code cells, in order.

    `shown` has what its checks said when it was saved: the cell, its execution count, the text.
    The counts are all 0 where they do not tell the order of running.
    """

    cells: tuple[str, ...]
    shown: tuple[tuple[int, int, str], ...] = field(default=(), compare=False)

    @property
    def stamp(self) -> str:
        """The stamp of the assignment that it was handed out for, if any."""
        found = STAMP.search("\n".join(self.cells))
        return found[1] if found else ""

    @property
    def is_handout(self) -> bool:
        return bool(_USES_PAPER.search(shared_code(self.cells)))

    @property
    def is_practice(self) -> bool:
        return not self.is_handout and any(_PRACTICE_IMPORT in cell for cell in self.cells)

    @property
    def mentions(self) -> set[str]:
        """Quoted words and assigned names, spelt as exercise ids are."""
        found = _MENTION.findall("\n".join(self.cells))
        return {quoted or assigned.replace("_", "-") for quoted, assigned in found}

    @property
    def student_ids(self) -> list[str]:
        """Each different id that is typed in."""
        return student_ids(self.cells)

    @property
    def unreadable_id(self) -> str:
        """What `student_id` is set to, where that is neither a quoted text nor a number."""
        typed = STUDENT_ID.findall(shared_code(self.cells))
        return next((each.partition("#")[0].strip() for each in typed if literal(each) is None), "")


def read_notebook(data: bytes) -> Notebook:
    """A notebook of format 3 or 4. Other outputs, tags and all metadata are dropped."""
    cells = [cell for cell in read_cells(data) if cell.get("cell_type") == "code"]
    # Interned, because a whole class shares the handout's long set-up cell.
    code = tuple(sys.intern(cell["source"]) for cell in cells)
    try:
        counted = enumerate(zip(cells, _counts(cells), strict=True), 1)
        shown = tuple((n, count, said) for n, (cell, count) in counted for said in _shown(cell))
    except (AttributeError, KeyError, TypeError):
        raise UnreadableFileError(NO_CELLS) from None
    if sum(map(len, code)) > MOST_CODE:
        raise UnreadableFileError(f"has more than the limit of {MOST_CODE:,} characters of code")
    return Notebook(code, shown)


def _counts(cells: list[dict[str, Any]]) -> list[int]:
    """A restart counts from 1 again, and only counts with no gap or repeat rule one out."""
    saved = (cell.get("execution_count") or cell.get("prompt_number") for cell in cells)
    counts = [count if isinstance(count, int) else 0 for count in saved]
    unbroken = all(b == a + 1 for a, b in pairwise(sorted(filter(None, counts))))
    return counts if unbroken else [0] * len(cells)


def _shown(cell: dict[str, Any]) -> list[str]:
    texts = (
        text_of(output.get("text") or output.get("data", {}).get("text/plain"))
        for output in cell.get("outputs") or ()
    )
    return _SHOWN.findall("\n".join(texts))[-MOST_SHOWN_BY_A_CELL:]
