"""Reading a notebook's file without running any of it. The grader and the page both do."""

import ast
import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from bayeslib.practice.alone import MAGIC
from bayeslib.practice.notebooks.cells import Cell
from bayeslib.practice.paper import tidy_id

STAMP = re.compile(r"""Paper\(\s*["']([^"'\n]{1,60}#[0-9a-f]{12})["']""")
STUDENT_ID = re.compile(r"^[ \t]*student_id[ \t]*(?::[ \t]*\w+[ \t]*)?=(?!=)(.{0,200})", re.M)
NO_CELLS = "is JSON, but does not hold a notebook's cells"

_ATTACHED = re.compile(r"\(attachment:([^()\s]{1,300})\)")
_OTHER_FILES = {
    b"%pdf": "a PDF",
    b"<": "a web page",
    b"pk": "a zip or a Word document",
    b"{\\rtf": "a rich text document",
}


class UnreadableFileError(ValueError):
    """One file cannot be used. The message finishes a sentence that starts with its name."""


def read_cells(data: bytes) -> list[Cell]:
    """The cells of a notebook of format 3 or 4, each with its `source` as one text."""
    try:
        document = json.loads(data, strict=False)
    except (ValueError, RecursionError):
        raise UnreadableFileError(_why_not_json(data)) from None
    try:
        cells = [cell for part in document.get("worksheets", [document]) for cell in part["cells"]]
        return [cell | {"source": _source(cell)} for cell in cells]
    except (AttributeError, KeyError, TypeError):
        raise UnreadableFileError(NO_CELLS) from None


def _source(cell: Cell) -> str:
    """Its text, with each picture that is attached to it written out in its place, or after it."""
    pictures = {
        name: f"(data:{form};base64,{''.join(text_of(data).split())})"
        for name, forms in (cell.get("attachments") or {}).items()
        for form, data in forms.items()
    }
    text = text_of(cell.get("source") or cell.get("input"))
    text = _ATTACHED.sub(lambda link: pictures.pop(unquote(link[1]), link[0]), text)
    return "\n\n".join([text, *(f"![A picture]{each}" for each in pictures.values())])


def text_of(lines: Any) -> str:
    return "".join(lines or "").replace("\r\n", "\n")


def is_code(cell: Cell) -> bool:
    return cell.get("cell_type") == "code"


def is_handout(code: str) -> bool:
    return bool(re.search(r"\b(?:handout|paper)\.(?:check|question)\(", code))


def is_practice(code: str) -> bool:
    return bool(re.search(r"from bayeslib\.practice import (?:\w+, )*check\b", code))


def shared_code(sources: Iterable[str]) -> str:
    """The code whose names are the notebook's: all but the cells that run alone."""
    return "\n".join(source for source in sources if not source.startswith(MAGIC))


def student_ids(sources: Iterable[str]) -> list[str]:
    """Each different id that is typed in."""
    lines = filter(None, map(STUDENT_ID.match, shared_code(sources).split("\n")))
    typed = (literal(found[1]) for found in lines)
    return sorted(set(map(tidy_id, typed)) - {""})


def literal(source: str) -> object:
    try:
        return ast.literal_eval(source.strip())
    except (SyntaxError, ValueError, TypeError):
        return None


def _why_not_json(data: bytes) -> str:
    start = data[:1000].lstrip(b"\xef\xbb\xbf \t\r\n\0").lower()
    if not start:
        return "is empty"
    for signature, what in _OTHER_FILES.items():
        if start.startswith(signature):
            return f"is {what}, not a notebook"
    if start.startswith(b"{"):
        return "is cut short or damaged: it is not valid JSON"
    return "is not a notebook"
