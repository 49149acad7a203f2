"""Finds the figures that a chapter prints in its prose and never checks."""

import re
from fractions import Fraction

_FIGURE = re.compile(r"(?<![\w.,/])(?:\d+/\d+|\d+(?:,\d{3})*(?:\.\d+)?%?)(?![\w/])")
_CODE_CELL = re.compile(r"^(`{3,})\{code-cell\}.*?^\1$", re.MULTILINE | re.DOTALL)
_NOT_PROSE = re.compile(
    r"\A---\n.*?\n---\n|\]\([^)]*\)|<[^>\s]*>|^:\w+:.*?$", re.MULTILINE | re.DOTALL
)


def unchecked_figures(page: str) -> list[str]:
    """The decimals, percentages, fractions and thousands in a page's prose that its code lacks."""
    code = "\n".join(cell[0] for cell in _CODE_CELL.finditer(page))
    known = {_value(figure) for figure in _FIGURE.findall(_spelt_plainly(code))}
    prose = _spelt_plainly(_NOT_PROSE.sub(" ", _CODE_CELL.sub("", page)))
    figures = [figure for figure in _FIGURE.findall(prose) if not figure.isdigit()]
    return [figure for figure in dict.fromkeys(figures) if _value(figure) not in known]


def _spelt_plainly(text: str) -> str:
    """LaTeX's and Python's ways of writing a number, as prose writes it."""
    text = text.replace("{,}", ",").replace(r"\%", "%")
    text = re.sub(r"\\[dt]?frac\{([\d,]+)\}\{([\d,]+)\}|Fraction\((\d+), (\d+)\)", _fraction, text)
    text = re.sub(r"\\[dt]?frac(\d)(\d)", r" \1/\2 ", text)
    text = re.sub(r"[\d,]*\d/\d[\d,]*", lambda found: found[0].replace(",", ""), text)
    return re.sub(r"(?<=\d)_(?=\d)", "", text)


def _fraction(found: re.Match[str]) -> str:
    return f" {'/'.join(filter(None, found.groups()))} "


def _value(figure: str) -> Fraction:
    return Fraction(figure.replace(",", "").removesuffix("%")) / (100 if "%" in figure else 1)
