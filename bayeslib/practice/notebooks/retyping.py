"""From a cell's code back to what would be typed in the page: the reverse of `answer_code`."""

import ast
import io
import re
import tokenize

from bayeslib.practice.alone import NOT_PYTHON
from bayeslib.practice.kinds.parts import parts_code
from bayeslib.practice.kinds.reading import is_blank, read
from bayeslib.practice.notebooks.from_page import Typed, is_python
from bayeslib.practice.problem import Question


class _NoRoomError(ValueError):
    """The code has something that the question's fields cannot hold."""


def retyped(question: Question, code: str) -> Typed | None:
    """What to put in the question's fields, or None if that would lose some of the code."""
    try:
        return _typed(question, code)
    except (*NOT_PYTHON, tokenize.TokenError):
        return None


def _typed(question: Question, code: str) -> Typed:
    if question.parts:
        return _parts(question, code)
    if question.calls:
        return code
    match ast.parse(code).body:
        case [ast.Assign([ast.Name(name)], value)] if name == question.variable:
            if _comments(code) <= _comments(question.starter):
                return (
                    _rows(question, value, code)
                    if question.kind == "table"
                    else _text(question, value, code)
                )
    raise _NoRoomError


def _parts(question: Question, code: str) -> Typed:
    blank = parts_code(question.variable, {p.title: (p.variable, "\0") for p in question.parts})
    # Atomic, so that code which does not fit is refused in one pass.
    first, *between = map(re.escape, blank.split("\0"))
    pattern = first + "".join(f"(?>(.*?)\n*{text})" for text in between)
    if not (found := re.fullmatch(pattern, code, re.DOTALL)):
        raise _NoRoomError
    blocks = zip(question.parts, found.groups(), strict=True)
    return {part.title: _typed(part, block) for part, block in blocks}


def _rows(question: Question, table: ast.expr, code: str) -> Typed:
    if isinstance(table, ast.Dict):
        labels = [key.value if isinstance(key, ast.Constant) else None for key in table.keys]
        if labels == list(question.labels):
            rows = zip(question.labels, table.values, strict=True)
            return {label: _text(question, value, code) for label, value in rows}
    raise _NoRoomError


def _text(question: Question, value: ast.expr, code: str) -> str:
    given = value.value if isinstance(value, ast.Constant) else value
    if given is ... or is_blank(given):
        return ""
    if question.kind in ("choice", "written"):
        if (answer := read(question, given).answer) is None:
            raise _NoRoomError
        return str(answer if question.kind == "choice" else given).strip()
    text = given.strip() if isinstance(given, str) else ast.get_source_segment(code, value) or ""
    if "\n" in text or not (isinstance(given, str) or is_python(text)):
        raise _NoRoomError
    return text


def _comments(code: str) -> set[str]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return {token.string for token in tokens if token.type == tokenize.COMMENT}
