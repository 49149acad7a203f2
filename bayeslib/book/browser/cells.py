"""Running a chapter's cell. Each run starts afresh from the top, so no other can affect it."""

import ast
import base64
import builtins
import codecs
import json
import linecache
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from importlib import import_module
from inspect import ismodule
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

import numpy as np

from bayeslib.book.browser.failures import advice, described
from bayeslib.book.browser.names import names_in
from bayeslib.book.browser.outputs import Screen, showing_on
from bayeslib.practice.answers.libraries import libraries_restored

Send = Callable[[str, str], None]


class Cell(TypedDict):
    code: str
    original: str
    setup: str  # What it needs of the book's hidden code.
    stopped: bool  # Whether this very code had to be stopped.


def _post(kind: str, content: str) -> None:
    import_module("js").postMessage(json.dumps([kind, content]))


def run(cells: list[Cell], files: dict[str, str], send: Send = _post) -> int | None:
    """Run the cells in order, beside the files (in base 64), for the sake of the last.

    Each cell's output follows a "cell" message with its number. A cell that fails, or that was
    stopped before, is passed over unless the last needs it. If one that it needs fails, the run
    ends, and the result is that cell's number.
    """
    screen = Screen(send)
    names = {"__name__": "__main__", "display": screen.display}
    passed_over: set[int] = set()
    with _beside(files), _settings_restored(), showing_on(screen):
        for number, cell in enumerate(cells, 1):
            if number in passed_over:
                continue
            affected = _affected_by(number, cells, names) if cell["stopped"] else set()
            if affected and len(cells) not in affected:
                passed_over |= affected
                continue
            send("cell", str(number))
            screen.clear()
            try:
                _execute(cell["setup"], "<Set-up>", names, lambda value: None)
                _execute(cell["code"], f"<Cell {number}>", names, screen.display)
            except BaseException as error:
                send("error", described(error))
                if remedy := advice(error):
                    send("note", remedy)
                if len(cells) in (affected := _affected_by(number, cells, names)):
                    return number
                passed_over |= affected
    return None


def _affected_by(number: int, cells: list[Cell], names: dict[str, Any]) -> set[int]:
    """The cell, and each later one that reads what it, or another of these, might have changed."""
    tools = {name for name, value in names.items() if callable(value) or ismodule(value)}
    affected, doubtful = set(), set[str]()
    for later, cell in enumerate(cells[number - 1 :], number):
        if later == number or names_in(f"{cell['setup']}\n{cell['code']}").reads & doubtful:
            affected.add(later)
            for text in (cell["setup"], cell["code"], cell["original"]):
                # Any word may be a value that it changes in place, and broken code has only words.
                doubtful |= set(re.findall(r"\w+", text)) - tools - set(dir(builtins))
                doubtful |= names_in(text).binds
    return affected


def _execute(code: str, file: str, names: dict[str, Any], show: Callable[[object], None]) -> None:
    """As in Jupyter, the last line's value is shown unless it is None or ends in a semicolon."""
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    tree = ast.parse(code, file)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or code.rstrip().endswith(";"):
        exec(compile(tree, file, "exec"), names)
        return
    exec(compile(ast.Module(tree.body[:-1], []), file, "exec"), names)
    if (value := eval(compile(ast.Expression(last.value), file, "eval"), names)) is not None:
        show(value)


@contextmanager
def _beside(files: dict[str, str]) -> Iterator[None]:
    with TemporaryDirectory() as folder, chdir(folder):
        for name, content in files.items():
            # Excel's mark would become an invisible part of the first column's name.
            Path(name).write_bytes(base64.b64decode(content).removeprefix(codecs.BOM_UTF8))
        yield


@contextmanager
def _settings_restored() -> Iterator[None]:
    """What a cell sets for all of Python must not reach the next run, or an exercise."""
    depth = sys.getrecursionlimit()
    try:
        with libraries_restored():
            yield
    finally:
        sys.setrecursionlimit(depth)
        random.seed()
        if "numpy.random" in sys.modules:
            np.random.seed()
