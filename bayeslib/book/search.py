"""The search index: one entry for each passage, so that a result lands on it."""

import json
import re
import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path
from xml.etree import ElementTree

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from bayeslib.book.vendor import tool

# Whatever gives an answer away, and whatever is not prose.
LEFT_OUT = """[data-guess], details, .hints, .overview, .actions, .card-top, .options, .boxes,
    textarea, .cell, [data-cell], .headerlink, .section-number, .eqno, .badge, .notice,
    .sig-param, .sig-paren"""
PASSAGE = "section[id], [data-exercise], .proof[id], dt[id]"
TITLE = "h1, h2, h3, h4, h5, .admonition-title"
_PICTURE = re.compile(r"<svg\b.*?</svg>", re.DOTALL)
_FORMULA = re.compile(r"<mjx-container\b.*?(<math\b.*?</math>).*?</mjx-container>", re.DOTALL)
_BLOCK_END = re.compile(r"</(?:p|li|t[dh]|d[td]|div|pre)>")
_LAYOUTS = {"mfrac": "{}/{}", "msup": "{}^{}", "msubsup": "{}{}^{}", "mroot": "{}^(1/{})"}


def register(app: Sphinx) -> None:
    """Put this search in the place of Sphinx's own."""
    app.connect("builder-inited", _turn_off_sphinx_search)
    app.connect("html-collect-pages", lambda app: [("search", {}, "search.html")])
    app.connect("build-finished", _write_index)


def _turn_off_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def _write_index(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    pages = [f"{name}.html" for name in sorted(app.env.found_docs)]
    found = [
        each for url in pages for each in passages(url, Path(app.outdir, url).read_text("utf-8"))
    ]
    folder = Path(app.outdir, "_search")
    shutil.rmtree(folder, ignore_errors=True)
    tool("index.js", folder, stdin=json.dumps(found))


def passages(url: str, page: str) -> Iterator[dict[str, str]]:
    """Each section, theorem, exercise and glossary entry, less those that are inside it."""
    page = _FORMULA.sub(lambda found: escape(formula_text(found[1])), _PICTURE.sub("", page))
    main = BeautifulSoup(_BLOCK_END.sub(r" \g<0>", page), "html.parser").select("main")[0]
    for unwanted in main.select(LEFT_OUT):
        unwanted.extract()
    chapter = _words(main.select_one("h1"))
    for passage in reversed(main.select(PASSAGE)):
        if passage.name == "dt":
            title, body = passage, passage.find_next_sibling("dd")
        else:
            title, body = passage.select_one(TITLE) or passage, passage
        name, text = _words(title.extract()).rstrip(", "), _words(body and body.extract())
        if text:
            yield {"url": f"{url}#{passage['id']}", "title": name, "chapter": chapter, "text": text}


def _words(element: Tag | None) -> str:
    return " ".join(element.get_text().split()) if element else ""


def formula_text(mathml: str) -> str:
    """A formula on one line, as it would be typed."""
    return _flattened(ElementTree.fromstring(mathml.replace("&nbsp;", " ")))


def _flattened(node: ElementTree.Element) -> str:
    kind, parts = node.tag.rpartition("}")[2], [_flattened(child) for child in node]
    if kind in _LAYOUTS:
        return _LAYOUTS[kind].format(*map(_grouped, parts))
    text = (node.text or "") + "".join(parts)
    if kind == "msqrt":
        return f"√{_grouped(text)}"
    spaced = kind in ("mspace", "mtr") or (kind == "mo" and text in "=≈∝+−×∣∩∪<>≤≥")
    return f" {text} " if spaced else text


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\w.,]*(\([^()]*\))?", text) else f"({text})"
