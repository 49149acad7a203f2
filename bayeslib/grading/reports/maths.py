"""LaTeX as MathML that reads rightly with no script and no maths font.

Without such a font a browser cannot stretch a root sign or a bracket, and may lack its italic
letters and its bar. So a root brackets what it covers, and page.css enlarges brackets, draws the
brace of `cases` and slants letters.

Anyone may have written the LaTeX. What cannot be typeset whole is shown as it was typed.
"""

import re
from collections import Counter
from functools import lru_cache
from html import escape, unescape
from unicodedata import normalize
from urllib.parse import quote
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# latex2mathml reads 1,288 as a list of two numbers, which a browser would space apart.
_SPLIT_THOUSANDS = re.compile(r"</mn>(?:<mrow>)?<mo>,</mo>(?:</mrow>)?<mn>(?=\d{3}\D)")
# It garbles most of the environments that set lines one above another, but knows this one.
_LINES = re.compile(r"(\\(?:begin|end))\{(?:(?:align|gather)(?:ed)?|eqnarray|multline|split)\*?\}")
_UNSEEN = re.compile(r"\\label\{[^{}]*\}|(?<=\\\\)\[[\d.]+[a-z]{2}\]")
_COMMAND = re.compile(
    r"\\(?:begin|end|color|textcolor|hspace)\{[^{}]*\}(?:\{[lcr|]+\})?|\\[a-zA-Z]+|\\\\"
)
# A few macros that call each other can fill any memory.
_MACRO = re.compile(r"\\(?:def|newcommand|newenvironment)(?![a-zA-Z])")
# These give no link, style or colour and, with such values, cannot cover the rest of the page.
_ATTRIBUTE = re.compile(
    r"(?:accent|columnalign|display|displaystyle|fence|form|mathvariant|movablelimits|notation"
    r"|stretchy)=[a-z -]+|(?:linethickness|minsize|scriptlevel|width)=[0-2](?:\.\d+)?(?:em)?"
)


@lru_cache(maxsize=1024)
def mathml(latex: str, display: bool) -> str:
    try:
        formula = _converted(_LINES.sub(r"\1{align*}", _UNSEEN.sub("", latex)), display)
        _do_without_a_font(formula)
        formula.set("data-latex", quote(latex))  # for a page that goes out as a notebook
        return _SPLIT_THOUSANDS.sub(",", tostring(formula, "unicode", method="html"))
    except Exception:  # latex2mathml's errors have no base class, and a page must still be made
        return f"<code>{escape(latex)}</code>"


def _converted(latex: str, display: bool) -> Element:
    if _MACRO.search(latex):
        raise ValueError("It defines a macro.")
    formula = convert_to_element(latex, display="block" if display else "inline")
    for element in formula.iter():
        text = re.sub(r"\\([%$&_#])", r"\1", unescape(element.text or ""))
        element.text = text.replace("\N{DIVIDES}", "|")
        element.attrib = {k: v for k, v in element.items() if _ATTRIBUTE.fullmatch(f"{k}={v}")}
    if _letters(_COMMAND.sub("", latex)) - _letters("".join(formula.itertext())):
        raise ValueError("Some of it would be lost.")
    return formula


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, normalize("NFKD", text)))


def _do_without_a_font(formula: Element) -> None:
    for element in list(formula.iter()):
        text = element.text or ""
        if element.tag in ("msqrt", "mroot"):
            _bracket_root(element)
        elif element.tag == "mi" and len(text) == 1 and "mathvariant" not in element.attrib:
            element.attrib |= {"mathvariant": "normal", "class": "letter"}
        elif text == "|" and "fence" not in element.attrib:
            element.attrib |= {"stretchy": "false", "lspace": ".2em", "rspace": ".2em"}
        elif [child.text or child.tag for child in element] == ["{", "mtable"]:
            element[:] = element[1:]
            element.set("class", "cases")
        elif element.find(".//mfrac") is not None:
            for sign in element.iterfind("mo"):
                if {"fence", "minsize"} & sign.attrib.keys():
                    sign.attrib = {"stretchy": "false", "class": "tall"}


def _bracket_root(root: Element) -> None:
    def sign(text: str) -> Element:
        element = Element("mo", stretchy="false", lspace="0", rspace="0")
        element.text = text
        if root.find(".//mfrac") is not None:
            element.set("class", "tall")
        return element

    covered, index = list(root), []
    if root.tag == "mroot":
        index = [Element("msup")]
        index[0].extend([Element("mrow"), covered.pop()])
    root[:] = [*index, sign("√"), sign("("), *covered, sign(")")]
    root.tag = "mrow"
