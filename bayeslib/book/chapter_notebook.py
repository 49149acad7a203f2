"""A built chapter as a notebook: its text, its pictures, its visible code and its explorers."""

import json
from collections.abc import Iterator
from typing import Any

from bs4 import Tag

from bayeslib.book.markdown import cells, parsed
from bayeslib.practice.notebooks.cells import Cell, code_cell, folded, markdown_cell, notebook_of
from bayeslib.practice.notebooks.portable import portable_code
from bayeslib.views.explorers import find

_INTRODUCTION = """\
*Run the set-up cell below, then the others from top to bottom. To read a file of your own, put it \
in the same folder as this notebook. The exercises are checked in the book, which also offers them \
as a notebook of their own.*"""


def chapter_as_notebook(body: str) -> dict[str, Any]:
    """The page's live cells and explorers become code, and the rest becomes Markdown."""
    page = parsed(body)
    live = page.select("[data-cell], [data-explorer]:not([data-cell] *)")
    for index, box in enumerate(live):
        box.replace_with(Tag(name="p", attrs={"data-code": str(index)}))
    title, *rest = cells(page)
    setup = portable_code("", chapters=[])
    written = [
        markdown_cell("title", f"{title}\n\n{_INTRODUCTION}"),
        folded(code_cell("set-up", setup.rstrip())),
    ]
    for cell in rest:
        if isinstance(cell, int):
            written += _code_cells(live[cell].attrs, cell)
        else:
            written.append(markdown_cell(f"text-{len(written)}", cell))
    return notebook_of(written)


def _code_cells(box: dict[str, Any], index: int) -> Iterator[Cell]:
    """A cell keeps its id, by which the page puts a reader's edit in its place."""
    if name := box.get("data-explorer"):
        state, defaults = json.loads(box["data-state"]), find(name).defaults
        changed = [key for key in defaults if state[key] != defaults[key]]
        given = "".join(f", {key}={state[key]!r}" for key in changed)
        call = f'from bayeslib.views import explore\n\nexplore("{name}"{given})'
        yield code_cell(f"explorer-{index}", call)
        return
    if box["data-setup"]:
        yield code_cell(f"before-{box['data-cell']}", box["data-setup"])
    yield code_cell(box["data-cell"], box["data-source"])
