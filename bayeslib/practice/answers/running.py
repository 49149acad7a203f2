"""Running a student's code, and describing a failure in the student's own lines."""

import ast
import io
import linecache
import traceback
from types import CodeType
from typing import Any

IMPORTS = """\
from fractions import Fraction

import numpy as np

from bayeslib import DiagnosticTest, Distribution, GaussianMixture, Joint"""

NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)
PRINTING_KEPT = 2_000
PRINTING_ALLOWED = 1_000_000
_FILE = "<your code>"
# The page adds one, to give NumPy's whole numbers the width that they have on a desktop.
REWRITERS: list[ast.NodeTransformer] = []


class PrintedTooMuch(BaseException):
    """Not an Exception, so that `except Exception` in a printing loop does not swallow it."""


# KeyboardInterrupt is left out: the student's Stop button must still work.
FAILURES = (Exception, SystemExit, PrintedTooMuch)


class Printout(io.StringIO):
    """Stands in for the screen: keeps the start of what is printed, and ends a flood."""

    length = 0

    def write(self, text: str) -> int:
        room = PRINTING_KEPT - self.length
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n… (cut short)")
        self.length += len(text)
        if self.length > PRINTING_ALLOWED:
            raise PrintedTooMuch("the code kept printing and was stopped. Does a loop never end?")
        return len(text)


def workspace(setup: str = "") -> dict[str, Any]:
    """The names that an answer starts with, the same in a notebook and in the page."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(f"{IMPORTS}\n{setup}", names)
    return names


def run(code: str, names: dict[str, Any]) -> None:
    exec(compiled(ast.parse(code, _quotable(code)), _FILE), names)


def compiled(tree: ast.Module | ast.Expression, file: str) -> CodeType:
    """A student's code, ready for `exec` or `eval`."""
    for rewriter in REWRITERS:
        tree = rewriter.visit(tree)
    return compile(tree, file, "eval" if isinstance(tree, ast.Expression) else "exec")


def run_by_row(code: str, names: dict[str, Any]) -> None:
    """As `run`, but in code that is only a table, a row that fails holds its error."""
    match ast.parse(code, _quotable(code)).body:
        case [ast.Assign([ast.Name(name)], ast.Dict(labels, values))] if all(labels):
            table = {}
            for label, value in zip(filter(None, labels), values, strict=True):
                table[_value_of(label, names)] = _value_of(value, names)
            names[name] = table
        case _:
            run(code, names)


def _value_of(expression: ast.expr, names: dict[str, Any]) -> Any:
    try:
        return eval(compiled(ast.Expression(expression), _FILE), names)
    except FAILURES as error:
        return error


def _quotable(code: str) -> str:
    """A file's name under which a traceback can quote the code's lines."""
    linecache.cache[_FILE] = (len(code), None, code.splitlines(keepends=True), _FILE)
    return _FILE


def own_lines(error: BaseException) -> str:
    """The error and the student's last few lines that led to it; no library's frames."""
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("bayeslib.")
    ]
    own = [(frame, line) for frame, line in frames if frame.f_globals is frames[0][0].f_globals]
    steps = [(step.lineno, step.line) for step in traceback.StackSummary.extract(iter(own[-4:]))]
    reason = str(error)
    if isinstance(error, SyntaxError):
        steps, reason = [(error.lineno, error.text)], error.msg
    lines = [f"  line {number}: {(text or '').strip()[:200]}" for number, text in steps]
    return "\n".join([*dict.fromkeys(lines), f"{type(error).__name__}: {reason[:500]}"])
