"""Makes each visible code cell live, and writes each chapter as a notebook."""

import json
from pathlib import Path, PurePosixPath
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bayeslib.book.cards import TEMPLATES
from bayeslib.book.chapter_notebook import chapter_as_notebook
from bayeslib.book.guess import raw
from bayeslib.book.sources import for_readers
from bayeslib.practice.course import chapters
from bayeslib.practice.notebooks.cells import notebook_text

_BEFORE_FORMULAS_ARE_TYPESET = 400


def register(app: Sphinx) -> None:
    """Connect to the build."""
    app.connect("doctree-resolved", _make_live)
    app.connect("html-page-context", _write_notebook, priority=_BEFORE_FORMULAS_ARE_TYPESET)


def _make_live(app: Sphinx, page: nodes.document, name: str) -> None:
    cells = {cell["cell_index"]: cell for cell in _marked(page, "cell_code")}
    visible = [index for index, cell in cells.items() if _marked(cell, "cell_code_source")]
    is_chapter = PurePosixPath(name).name in chapters()
    if app.builder.format != "html" or not (cells if is_chapter else visible):
        return
    parts: Any = TEMPLATES.get_template("cell.html").module
    for number, (index, code) in enumerate(for_readers(_sources(app, name), visible).items(), 1):
        cell = cells[index]
        _marked(cell, "cell_code_source")[0].append(raw(parts.tools(number)))
        place = cell.parent.index(cell)
        cell.parent.insert(place + 1, raw("</div>"))
        cell.parent.insert(place, raw(parts.opening(number, code)))
    title = next(page.findall(nodes.title))
    title.parent.insert(1, raw(parts.download(PurePosixPath(name).name)))


def _write_notebook(app: Sphinx, page: str, name: str, context: dict[str, Any], _: object) -> None:
    if 'class="chapter-download' in context.get("body", ""):
        path = Path(app.outdir, f"{page}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(notebook_text(chapter_as_notebook(context["body"])), "utf-8")


def _marked(within: nodes.Element, kind: str) -> list[nodes.container]:
    return [node for node in within.findall(nodes.container) if node.get("nb_element") == kind]


def _sources(app: Sphinx, name: str) -> dict[int, str]:
    """Every code cell, hidden or not, from the copy of the notebook that myst-nb ran."""
    executed = Path(app.outdir).parent / "jupyter_execute" / f"{name}.ipynb"
    cells = enumerate(json.loads(executed.read_bytes())["cells"])
    return {at: "".join(cell["source"]) for at, cell in cells if cell["cell_type"] == "code"}
