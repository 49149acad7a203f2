"""What a notebook shows at once, on whichever line of a cell, and saves with the cell."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

CHECKED = "application/vnd.bayeslib.checked+json"


@dataclass(frozen=True)
class Checked:
    """A value that a check was given, and the numbers that it was for: a draw, or a student's.

    In practice, `earned` is the share of the answer's points that the student has been told of.
    """

    exercise: str
    part: str = ""
    draw: int = 0
    student: str = ""
    value: Any = None
    earned: float = 0


class Note(str):
    """Markdown that has been shown."""

    def __repr__(self) -> str:
        return str(self)

    def _ipython_display_(self) -> None:
        """`show` has displayed it already."""


def show(markdown: str, checked: Iterable[Checked] = ()) -> Note:
    display({"text/markdown": markdown, "text/plain": markdown}, checked)
    return Note(markdown)


def display(forms: Mapping[str, str], checked: Iterable[Checked] = ()) -> None:
    """Show one thing in its several forms, if IPython is running. The values go beside them."""
    if (ipython := sys.modules.get("IPython")) and ipython.get_ipython():
        values = [asdict(each) for each in checked]
        data = {CHECKED: {"checked": values}} if values else {}
        ipython.display.display({**forms, **data}, raw=True)
