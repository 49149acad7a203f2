"""What `check` says about an answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from html import escape
from typing import Literal

from bayeslib.practice.answers.output import Checked, display

Marked = Literal["unanswered", "invalid", "correct", "mistake", "wrong", "followed", "pending"]
Status = Marked | Literal["unseen", "ready", "partial"]

# A symbol, a heading and a colour: the colour is never the only cue.
LOOKS: dict[Status, tuple[str, str, str]] = {
    "unanswered": ("○", "Not answered yet", "#8a8f98"),
    "invalid": ("?", "Cannot be marked yet", "#56a0d3"),
    "correct": ("✓", "Correct", "#009e73"),
    "mistake": ("✗", "A common slip", "#e69f00"),
    "wrong": ("✗", "Not right yet", "#d55e00"),
    "followed": ("✓", "Follows through", "#009e73"),
    "pending": ("✎", "Answered", "#56a0d3"),
    "unseen": ("✎", "For you to compare", "#56a0d3"),
    # An assignment's check says only these two, or why the answer cannot be read.
    "ready": ("✎", "Ready to hand in", "#56a0d3"),
    "partial": ("◐", "Partly ready", "#e69f00"),
}
_PARTLY_RIGHT = ("◐", "Partly right", "#e69f00")


class UnreadableError(ValueError):
    """Why an answer cannot be marked as it stands, and how to mend it."""

    def __init__(self, diagnosis: str, advice: str = "") -> None:
        super().__init__(_joined(diagnosis, advice))
        self.diagnosis, self.advice = diagnosis, advice

    @property
    def verdict(self) -> "Verdict":
        return Verdict("invalid", self.diagnosis, advice=self.advice)


@dataclass(frozen=True, repr=False)
class Verdict:
    """A status, what was found, and the name of the slip if one was recognised.

    The `diagnosis` still holds once the work is marked; `advice` is for one who can try again.
    `credit` is the share of the points earned, and `pending` the share that waits for a person.
    `beside` holds texts for a student in practice to compare, by title. All text is plain.
    One that is `displayed` already is not shown again as its cell's result.
    """

    status: Status
    diagnosis: str = ""
    slip: str = ""
    advice: str = ""
    credit: float = 0
    pending: float = 0
    label: str = ""
    parts: "tuple[Verdict, ...]" = ()
    beside: dict[str, str] = field(default_factory=dict, hash=False)
    displayed: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if self.status in ("correct", "followed"):
            object.__setattr__(self, "credit", 1)

    @property
    def heading(self) -> str:
        symbol, words, _ = self._look
        return f"({self.label}) {symbol} {words}" if self.label else f"{symbol} {words}"

    @property
    def summary(self) -> str:
        """The message, less what it says about each part."""
        return _joined(self.diagnosis, self.advice)

    @property
    def message(self) -> str:
        """All that a student who can try again is told, with a line on each part."""
        return "\n".join([self.summary, *(f"{p.heading}. {p.message}" for p in self.parts)])

    @property
    def finished(self) -> bool:
        """Whether all that a program can judge is right, and any prose is written."""
        return self.status in ("correct", "pending")

    @property
    def _look(self) -> tuple[str, str, str]:
        return _PARTLY_RIGHT if 0 < self.credit < 1 and not self.finished else LOOKS[self.status]

    def labelled(self, label: str) -> "Verdict":
        return replace(self, label=label)

    def part(self, label: str) -> "Verdict":
        """The verdict on one part. That on the whole stands for any part that has none."""
        return next((each for each in self.parts if each.label == label), self.labelled(label))

    def __bool__(self) -> bool:
        """True only when correct, so that `assert check(...)` means what it says.

        An assignment's check cannot tell, so it is true of any answer that can be marked.
        """
        return self.status in ("correct", "ready", "partial")

    def __repr__(self) -> str:
        texts = (text for each in (self, *self.parts) for text in each.beside.items())
        beside = (f"{title}:\n{text}" for title, text in texts)
        return "\n\n".join([f"{self.heading}. {self.message}", *beside])

    def show(self, checked: Iterable[Checked] = ()) -> "Verdict":
        """Display it now, with the values that it is about."""
        display({"text/html": self.html, "text/plain": repr(self)}, checked)
        return replace(self, displayed=True)

    def _ipython_display_(self) -> None:
        if not self.displayed:
            self.show()

    @property
    def html(self) -> str:
        return f'<div role="status" class="tex2jax_ignore mathjax_ignore">{self._box()}</div>'

    def _box(self) -> str:
        colour = self._look[2]
        style = f"border-left:4px solid {colour};background:{colour}1a;padding:.5em .8em"
        columns = "".join(
            f'<div style="flex:1 1 16em;margin-top:.6em"><strong>{title}</strong><br>'
            f"{_as_typed(text)}</div>"
            for title, text in self.beside.items()
        )
        columns = columns and f'<div style="display:flex;flex-wrap:wrap;gap:0 2em">{columns}</div>'
        if self.status == "unseen":  # It is shown before the answer is written, too.
            columns = f"<details><summary>Show them</summary>{columns}</details>"
        return (
            f'<div style="{style}"><strong>{self.heading}.</strong> {_as_typed(self.summary)}'
            + f"{columns}</div>"
            + "".join(part._box() for part in self.parts)
        )


def _joined(diagnosis: str, advice: str) -> str:
    return ("\n" if "\n" in diagnosis else " ").join(filter(None, (diagnosis, advice)))


def _as_typed(text: str) -> str:
    return f'<span style="white-space:pre-wrap">{escape(text)}</span>'
