"""D2L Brightspace, from its help on importing grades and from descriptions of its downloads."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from bayeslib.grading.handins.archives import File
from bayeslib.grading.handins.history import HandIn, Label, labelled
from bayeslib.grading.platforms.roster import Column, Roster, Row, fitting, letters
from bayeslib.grading.sheets import Sheet, number_in

# 12345-678 - Jane Doe - Oct 5, 2026 1159 PM, as a folder or with " - " and the file's name.
# Some sites write "N0123 - Jane Doe- " for the student, who then goes by the id.
_FILE = re.compile(
    r"(?P<account>\d+)-\d+ - (?P<name>.+?) ?- (?:(?:(?! - ).)+\S- )?"
    r"(?P<date>(?:(?! - ).){0,30}?\d{4}(?:(?! - ).){0,8}?)"
    r"\s(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s?(?P<half>[AP]M)?(?P<rest>(?P<flat> - .+)|\.zip|)",
    re.I,
)
_TITLE = re.compile(r"(.*?)\s+Points Grade\s*(?:<.*?MaxPoints:([\d.,]+).*>|<.*>)?", re.I)


def labels(files: Sequence[File], known: Callable[[str], bool]) -> dict[File, Label]:
    """If one of a student's dates cannot be read, all their attempts count as handed in at once."""
    names = fitting(_FILE, files)
    undated = {match["account"] for match in names.values() if not _time(match)}
    times = {file: 0 if m["account"] in undated else _time(m) for file, m in names.items()}
    return {
        file: labelled("Brightspace", match["name"], match["account"], attempt=times[file])
        for file, match in names.items()
    }


def roster(sheet: Sheet) -> Roster | None:
    """The export lacks the number that is in a file's name, so students are matched by name."""
    places = {letters(heading): index for index, heading in enumerate(sheet.header)}
    keys = [places[name] for name in ("orgdefinedid", "username") if name in places]
    if not keys or "endoflineindicator" not in places:
        return None
    names = [places[name] for name in ("lastname", "firstname") if name in places]
    columns = [
        Column(index, titled[1], number_in(titled[2] or ""))
        for index, heading in enumerate(sheet.header)
        if (titled := _TITLE.fullmatch(heading.strip()))
    ]
    # Some sites put the username or the id beside the name, or in its place.
    layouts = [names, *([*names, key] for key in keys), *([key] for key in keys)]
    rows = [
        Row(number, [("", " ".join(cells[n] for n in layout)) for layout in layouts])
        for number, cells in enumerate(sheet.rows)
    ]
    ids = keys + [places[name] for name in ("email",) if name in places]
    needs = [*keys, places["endoflineindicator"]]
    return Roster("Brightspace", sheet, rows, names or keys[:1], ids, columns, needs)


def feedback_names(hand_in: HandIn) -> list[str]:
    """Add Feedback Files wants the download's own folder, or the start of its file's name."""
    parts = hand_in.uploads[0].path.split("/")
    return [
        match[0][: match.start("rest")] + (" - " if match["flat"] else "/") + "feedback.html"
        for match in filter(None, map(_FILE.fullmatch, parts))
    ][:1]


def _time(match: re.Match[str]) -> int:
    """The time as a number that sorts, or 0 if its month is not named in English."""
    date, hour = " ".join(re.findall(r"\w+", match["date"])), int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].upper() == "PM" else 0)
    for layout in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"):
        with suppress(ValueError):
            return int(f"{datetime.strptime(date, layout):%Y%m%d}{hour:02}{match['minute']}")
    return 0
