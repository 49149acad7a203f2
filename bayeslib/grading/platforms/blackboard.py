"""Blackboard Learn, from its help pages and from descriptions of its downloads."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from bayeslib.grading.handins.archives import File
from bayeslib.grading.handins.history import Label, labelled
from bayeslib.grading.names import shared_start
from bayeslib.grading.platforms.roster import Column, Roster, fitting, rows_by_account
from bayeslib.grading.sheets import Sheet, number_in
from bayeslib.practice.notebooks.ipynb import UnreadableFileError

# The word before the time is "attempt", in the language of the site.
_FILE = re.compile(r"(?P<head>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>[_.].*)")
_RECEIPT_NAME = re.compile(r"\(([^()\n]+)\)\s*$", re.M)
_TITLE = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\])?\s*\|\s*\d+")


def labels(files: Sequence[File], known: Callable[[str], bool]) -> dict[File, Label]:
    """Names start `title_username`, and either can hold underscores; the receipts settle it."""
    names = fitting(_FILE, files)
    title = shared_start([match["head"] for match in names.values()], "_")
    usernames = {match["head"]: match["head"].removeprefix(title) for match in names.values()}
    for file, match in names.items():
        if match["rest"] == ".txt":
            with suppress(UnreadableFileError):
                named = _RECEIPT_NAME.search(file.read()[:500].decode(errors="replace"))
                if named and match["head"].endswith(f"_{named[1]}"):
                    usernames[match["head"]] = named[1]
    return {
        file: labelled(
            "Blackboard", "", usernames[m["head"]], attempt=int(m["time"].replace("-", ""))
        )
        for file, m in names.items()
    }


def roster(sheet: Sheet) -> Roster | None:
    columns = [
        _column(index, titled[1], titled[2] or "")
        for index, heading in enumerate(sheet.header)
        # "up to" marks a total that Blackboard works out for itself.
        if (titled := _TITLE.fullmatch(heading.strip())) and "up to" not in heading.lower()
    ]
    # Headings are translated, but the username follows the last and first names.
    key = sheet.names.index("username") if "username" in sheet.names else 2
    if not columns or key >= columns[0].index:
        return None
    rows, ids = rows_by_account(sheet, key), range(key, min(key + 2, columns[0].index))
    needs, separator = range(ids.stop), sheet.separator.replace(";", ",")
    return Roster("Blackboard", sheet, rows, range(key), ids, columns, needs, separator)


def _column(index: int, title: str, details: str) -> Column:
    """A cell is read as the column is displayed, which is the last word in "Total Pts: 8 Score"."""
    found = re.search(r"(\d[\d.,]*)\s*(.*)", details)
    points, display = (found[1], found[2].strip()) if found else ("", "")
    if display.lower() == "percentage":
        return Column(index, title, 100)
    doubt = "" if display.lower() in ("", "score") else f"is displayed as {display!r}"
    return Column(index, title, number_in(re.sub(r",(?=\d{3})", "", points)), doubt)
