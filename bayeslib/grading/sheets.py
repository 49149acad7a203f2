"""Tables as a spreadsheet saves them, and as a spreadsheet can safely open them."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

MOST_BYTES = 50 * 10**6
MOST_TITLE_ROWS = 10

# What the platforms and Excel write: "CSV UTF-8", "Unicode text" and Western "CSV".
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# What other alphabets become when they are read as Western: runs of accents, or signs in a word.
_NOT_WESTERN = re.compile(r"[^\0-\x7f]{4}|[À-ÿ]{3}|\b[À-ÿ]{2}\b|[a-z][¡-³¹-¿][a-z]")
_THOUSANDS_MARK = re.compile(r"(?<=\d)[.,\s](?=\d{3}[.,]\d)")


@dataclass(frozen=True)
class Sheet:
    """One way to read a file as a table. Each row is at least as wide as the header."""

    above: Sequence[Sequence[str]]
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    separator: str
    byte_order_mark: bool
    is_unicode: bool = True

    @property
    def names(self) -> list[str]:
        """The headings, with case and spacing set aside."""
        return [" ".join(heading.casefold().split()) for heading in self.header]

    def garbles(self, row: Sequence[str]) -> bool:
        """Whether the row seems to be in another of Windows's encodings than the Western one."""
        return not self.is_unicode and any(map(_NOT_WESTERN.search, row))


def readings(path: Path) -> Iterator[Sheet]:
    """The file under each separator, with each of its first rows as the header in turn.

    The caller knows what its header looks like, and takes the first reading that has one.
    """
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB for a table.")
    data = path.read_bytes()
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None or data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f'{path} is not a text table. In Excel, save it as "CSV UTF-8".')
    marked = data.startswith(codecs.BOM_UTF8)
    for separator in ",;\t":
        rows = _rows(str(text), separator)
        for top, header in enumerate(rows[:MOST_TITLE_ROWS]):
            padded = [row + [""] * (len(header) - len(row)) for row in rows[top + 1 :]]
            yield Sheet(rows[:top], header, padded, separator, marked, text.encoding != "cp1252")


def _rows(text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        return [row for row in rows if "".join(row).strip()]
    except csv.Error:
        return []


def table_text(rows: Iterable[Sequence[str]], separator: str = ",", *, quoted: bool = False) -> str:
    text = io.StringIO()
    csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    ).writerows(rows)
    return text.getvalue()


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits at semicolons."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)


def as_typed(cell: str) -> str:
    """The text that `as_text` was given."""
    return re.sub(r"(^|;)'(?=\s*[=+\-@])", r"\1", cell)


def number_in(cell: str) -> float | None:
    """The plain number in a cell, with a decimal point or a decimal comma."""
    text = _THOUSANDS_MARK.sub("", cell.strip()).replace(",", ".")
    return float(text) if re.fullmatch(r"\+?(\d+\.?\d*|\.\d+)", text) else None


def points_text(points: float) -> str:
    """Points to two decimal places at most, which is what the platforms show."""
    return f"{points:.2f}".rstrip("0").rstrip(".")
