"""A built page as the Markdown that Jupyter reads.

It starts from the HTML because there every role and directive has been worked out: theorems have
their numbers, and citations their authors.
"""

import base64
import re
from collections.abc import Iterator
from html import escape, unescape

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, MarkdownConverter

_ONLY_FOR_THE_PAGE = """
    .headerlink, .chapter-download, .lost-edits, .actions, .overview, .hints, .solution, .boxes,
    .backrefs, .card-top .badge, input, textarea, button, script, style, summary img"""
_SVG = re.compile(r"<svg ([^>]*)>(.*?)</svg>", re.DOTALL)
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_TITLES = ".admonition-title, .badge, .card-title, .eyebrow, dt"
# The nearest that Markdown has to each of the book's own parts.
_PLAINER = {
    ".admonition, .card": "blockquote",
    ".options": "ul",
    ".option": "li",
    "aside, dd, figure, form": "div",
    ".footnote > p": "span",  # So that it follows its number.
    "a:not([href^='http'])": "span",  # The book's own address is unknown.
    ":has([data-code])": "div",  # A code cell cannot be inside anything.
}
# A heading starts a cell, so that Jupyter can fold its section. So does a picture.
_STARTS_A_CELL = ":is(h2, h3, h4, img:not(img + *)):not(:is(a, blockquote, details, li, td) *)"
_CUT = "\0"


def parsed(body: str) -> Tag:
    """The page, with its drawings as images, and without its controls."""
    page = BeautifulSoup(_SVG.sub(_as_image, body), "html.parser")
    for control in page.select(_ONLY_FOR_THE_PAGE):
        control.extract()
    return page


def _as_image(svg: re.Match[str]) -> str:
    """Jupyter strips SVG from text, but shows an image. White, since its ink cannot change."""
    given = dict(re.findall(r'([\w-]+)="([^"]*)"', svg[1]))
    kept = " ".join(f'{name}="{given[name]}"' for name in given if name != "style")
    drawing = f'<svg {_NAMESPACES} {kept} style="background:white">{svg[2]}</svg>'
    address = f"data:image/svg+xml;base64,{base64.b64encode(drawing.encode()).decode()}"
    width = round(float(given.get("viewBox", "400").split()[-2:][0]))
    alt = escape(unescape(given.get("aria-label", "")))
    return f'<img alt="{alt}" width="{width}" src="{address}">'


def cells(page: Tag) -> Iterator[str | int]:
    """The text of each Markdown cell. An element with `data-code` gives that number."""
    for selector, name in _PLAINER.items():
        for tag in page.select(selector):
            tag.name = name
    for title in page.select(_TITLES):
        title.name = "strong"
        title.wrap(Tag(name="p"))
    for tag in page.select(_STARTS_A_CELL):
        tag.insert_before(_CUT)
    for tag in page.select("h1"):
        tag.insert_after(_CUT)
    for tag in page.select("[data-code]"):
        tag.replace_with(f"{_CUT}{tag['data-code']}{_CUT}")
    converter = _ForJupyter(
        heading_style=ATX,
        bullets="-",
        table_infer_header=True,
        sub_symbol="<sub>",
        sup_symbol="<sup>",
    )
    for text in filter(None, map(str.strip, converter.convert_soup(page).split(_CUT))):
        yield int(text) if text.isdecimal() else text


class _ForJupyter(MarkdownConverter):
    """Each `convert_` method is given an element, and its contents as Markdown."""

    def escape(self, text: str, parent_tags: set[str]) -> str:
        signs = r"[*_`$|]" if "table" in parent_tags else r"[*_`$]"
        return re.sub(signs, r"\\\g<0>", escape(text.replace("\n", " "), quote=False))

    def convert_tex_inline(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # On one line, or Jupyter would typeset the > of a quotation.
        return f"${' '.join(el.get_text().split())}$"

    def convert_tex_display(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"${self.convert_tex_inline(el, text, parent_tags)}$"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{el} " if str(el.get("src")).startswith("data:") else f"*{el.get('alt', '')}*"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<summary>{escape(el.get_text(' ', strip=True))}</summary>\n\n"

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>{text.strip()}\n\n</details>\n\n" if el.text.strip() else ""

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        for heading in el.select("tr")[0].select("th, td"):
            is_number = "text-right" in heading.get_attribute_list("class")
            text = text.replace("| --- ", "| --: " if is_number else "| :-- ", 1)
        return f"\n\n{text.strip()}\n\n"
