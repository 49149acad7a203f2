"""Typeset formulas while building, so that they need no script and never shift the page."""

import html
import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from bayeslib.book.files import digest, made_once
from bayeslib.book.markup import formula
from bayeslib.book.programs import BuildError
from bayeslib.book.vendor import tool

FORMULA = re.compile(r"<tex-(inline|display)>(.*?)</tex-\1>", re.DOTALL)
# A browser would gladly start a line with the comma after a formula.
PUNCTUATED = re.compile(r"[(“]?<tex-inline>[^<]*</tex-inline>[.,;:?!)”]+")
PARTS = ("body", "contents")


def visit_inline(translator: HTML5Translator, node: nodes.math) -> None:
    """Leave an inline formula for typeset_page."""
    translator.body.append(formula(node.astext(), display=False))
    raise nodes.SkipNode


def visit_display(translator: HTML5Translator, node: nodes.math_block) -> None:
    """Leave a displayed formula for typeset_page, with its number if it has one."""
    number = get_node_equation_number(translator, node) if node.get("number") else ""
    translator.body += [
        translator.starttag(node, "div", CLASS="math"),
        formula(node.astext(), display=True),
        number and f'<span class="eqno">({number})</span>',
        "</div>",
    ]
    raise nodes.SkipNode


def typeset_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """Replace each formula in the page with MathJax's HTML, and give the page its styles."""
    found = [match for part in PARTS for match in FORMULA.findall(context.get(part, ""))]
    if not found:
        return
    job = {
        "formulas": [(html.unescape(tex), kind == "display") for kind, tex in found],
        "fonts": f"{context['vendor']}/mathjax-fonts",
    }
    try:
        result = _typeset(json.dumps(job), Path(app.doctreedir, "maths"))
    except BuildError as error:
        raise BuildError(f"In {page}, {error}") from None
    typeset = iter(result["html"])
    for part in PARTS:
        tied = PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', context.get(part, ""))
        context[part] = FORMULA.sub(lambda _: next(typeset), tied)
    context["maths_css"] = result["css"]


def _typeset(job: str, cache: Path) -> Any:
    """MathJax's answer, which is kept for the next build."""

    def make(folder: Path) -> None:
        (folder / "result.json").write_text(tool("typeset.js", stdin=job), "utf-8")

    return json.loads((made_once(cache / digest([], job), make) / "result.json").read_bytes())
