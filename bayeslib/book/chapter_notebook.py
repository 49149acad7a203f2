"""A built chapter as a notebook: its text, its pictures, its visible code and its explorers."""

import ast
from collections.abc import Iterator
from typing import Any

from bs4 import Tag

from bayeslib.book.markdown import cells, parsed
from bayeslib.book.sources import Code, statements
from bayeslib.practice.notebooks.cells import Cell, code_cell, folded, markdown_cell, notebook_of
from bayeslib.practice.notebooks.portable import portable_code

PLACE = "cell-at-"  # With its index in the page's source, the class of each cell in the page.

_INTRODUCTION = """\
*Run the set-up cell below, then the others from top to bottom. To read a file of your own, put it \
in the same folder as this notebook. The exercises are checked in the book, which also offers them \
as a notebook of their own.*"""


def explorer_calls(sources: dict[int, str]) -> dict[int, str]:
    """For each cell that ends by calling `explore`, that call and its import."""
    endings = {
        index: ast.get_source_segment(source, last) or ""
        for index, source in sources.items()
        for last in statements(source)[-1:]
    }
    return {
        index: f"from bayeslib.views import explore\n\n{call}"
        for index, call in endings.items()
        if call.startswith("explore(")
    }


def chapter_as_notebook(body: str, code: dict[int, Code], ids: dict[int, str]) -> dict[str, Any]:
    """`code` takes the place of the page's cells with those indexes. `ids` name the live ones."""
    page = parsed(body)
    for index in code:
        page.select(f".{PLACE}{index}")[0].replace_with(
            Tag(name="p", attrs={"data-code": str(index)})
        )
    title, *rest = cells(page)
    setup = portable_code("", chapters=[])
    written = [
        markdown_cell("title", f"{title}\n\n{_INTRODUCTION}"),
        folded(code_cell("set-up", setup.rstrip())),
    ]
    for cell in rest:
        if isinstance(cell, int):
            written += _code_cells(code[cell], ids.get(cell, f"explorer-{cell}"))
        else:
            written.append(markdown_cell(f"text-{len(written)}", cell))
    return notebook_of(written)


def _code_cells(code: Code, name: str) -> Iterator[Cell]:
    if code.setup:
        yield code_cell(f"before-{name}", code.setup)
    yield code_cell(name, code.source)
