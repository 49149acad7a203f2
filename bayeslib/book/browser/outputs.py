"""What a cell shows, sent to the page as it happens, so that Stop loses none of it."""

import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pprint import pformat
from types import ModuleType
from typing import Any

from bayeslib.practice.course import course_folder

MOST_CHARACTERS = 20_000
MOST_DISPLAYS = 50
MOST_MARKUP = 2_000_000
CUT = "The output is too long, so the rest is not shown."


class Screen:
    """The running cell's output. `send` takes a kind (text, warning, html or note) and content."""

    def __init__(self, send: Callable[[str, str], None]) -> None:
        self._send = send
        self.clear()

    def clear(self) -> None:
        """Make room for the next cell."""
        self._characters = self._displays = self._markup = 0
        self._full = False

    def write(self, kind: str, text: str) -> None:
        """Show text, which the page never reads as markup."""
        room = MOST_CHARACTERS - self._characters
        if text and room and not self._full:
            self._characters += len(text[:room])
            self._send(kind, text[:room])
        if len(text) > room:
            self._cut()

    def display(self, *values: object) -> None:
        """Show each value as a notebook would."""
        for value in values:
            if self._full:
                return
            if (markup := _markup(value)) is None:
                self.write("text", f"{_plain(value)}\n")
                continue
            self._displays += 1
            self._markup += len(markup)
            if self._displays > MOST_DISPLAYS or self._markup > MOST_MARKUP:
                self._cut()
            else:
                self._send("html", markup)

    def _cut(self) -> None:
        if not self._full:
            self._full = True
            self._send("note", CUT)


def _markup(value: object) -> str | None:
    for name in ("_repr_html_", "_repr_svg_"):
        method = getattr(type(value), name, None)
        if method and isinstance(markup := method(value), str):
            return markup
    return None


def _plain(value: object) -> str:
    text = repr(value)
    wraps = isinstance(value, list | tuple | dict | set) and len(text) <= MOST_CHARACTERS
    text = pformat(value, width=79, sort_dicts=False) if wraps else text
    return re.sub(r",\s+dtype=int64\)", ")", text)  # A desktop takes that width for granted.


class _Stream(io.TextIOBase):
    def __init__(self, screen: Screen, kind: str) -> None:
        self._screen, self._kind = screen, kind

    def write(self, text: str) -> int:
        self._screen.write(self._kind, text)
        return len(text)


@contextmanager
def showing_on(screen: Screen) -> Iterator[None]:
    """Meanwhile, printing, warnings and IPython's `display` go to the screen."""

    def warn(message: Warning | str, category: type[Warning], *place: object) -> None:
        screen.write("warning", f"{category.__name__}: {message}\n")

    # The page has no IPython, and bayeslib's pictures ask it for no more than this.
    ipython, display = ModuleType("IPython"), ModuleType("IPython.display")
    vars(ipython).update(display=display, get_ipython=lambda: None)
    vars(display).update(display=screen.display)
    with (
        _with_items(sys.modules, {each.__name__: each for each in (ipython, display)}),
        # So that explore() gives plain HTML.
        _with_items(os.environ, {"BAYESLIB_BOOK": str(course_folder())}),
        redirect_stdout(_Stream(screen, "text")),
        redirect_stderr(_Stream(screen, "warning")),
        warnings.catch_warnings(),
    ):
        warnings.showwarning = warn  # type: ignore[assignment]
        yield


@contextmanager
def _with_items(mapping: MutableMapping[str, Any], items: dict[str, Any]) -> Iterator[None]:
    before = {name: mapping[name] for name in items if name in mapping}
    mapping.update(items)
    try:
        yield
    finally:
        for name in items:
            mapping.pop(name, None)
        mapping.update(before)
