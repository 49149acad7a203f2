"""A platform's export as we see it, whichever platform it is from, and who is who in it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bayeslib.grading.handins import Submission
from bayeslib.grading.handins.archives import File
from bayeslib.grading.names import printable
from bayeslib.grading.sheets import Sheet
from bayeslib.practice.paper import tidy_id


@dataclass(frozen=True)
class Column:
    """A column for marks. `doubt` says why a number in it might be misread."""

    index: int
    title: str
    out_of: float | None
    doubt: str = ""


@dataclass(frozen=True)
class Row:
    """A student. `keys` are the accounts and names, either of them blank, on their files.

    `teams` has whatever may be the name of their group.
    """

    number: int
    keys: Collection[tuple[str, str]]
    teams: Collection[str] = ()
    late: bool = False
    review: tuple[str, ...] = ()
    locked: bool = False


@dataclass(frozen=True)
class Roster:
    """An export, and what its import `needs` beside the marks: some columns, and a separator."""

    platform: str
    sheet: Sheet
    rows: Sequence[Row]
    name_columns: Sequence[int]
    id_columns: Sequence[int]
    columns: Sequence[Column]
    needs: Sequence[int]
    separator: str = ","

    def name(self, row: Row) -> str:
        return printable(", ".join(self.sheet.rows[row.number][n] for n in self.name_columns))

    def rows_of(self, submission: Submission) -> list[Row]:
        """The student's row or the team's, by the platform's names or else by an id."""
        owner = submission.owner
        typed = self.with_id(submission.student_id)
        if not owner.platform:
            named = self.called(owner.student)
            return next((rows for rows in (named, typed) if len(rows) == 1), [])
        account, name = _plain_id(owner.account), words(owner.name)
        keys = ("file", account, name), ("file", "", name), ("file", account, "")
        rows = next((self._index[key] for key in keys if key in self._index), [])
        namesakes = rows[1:] and not all(row.teams for row in rows)
        return [row for row in typed if row in rows] if namesakes else rows

    def called(self, text: str) -> list[Row]:
        """The one student with this id or name, or whom the gradebook would call so; or nobody."""
        name = re.sub(r"_\d+$", "", text)
        account = _plain_id(text[len(name) + 1 :])
        named = self._index.get(("name", letters(name))) or self._index.get(("name", words(name)))
        rows = self.with_id(text) or [
            row
            for row in named or ()
            if not account or any(_plain_id(own) in ("", account) for own, _ in row.keys)
        ]
        return rows if len(rows) == 1 else []

    def with_id(self, text: str) -> list[Row]:
        """The students who have this id, login or email name."""
        return self._index.get(("id", _plain_id(text)), [])

    @cached_property
    def _index(self) -> Mapping[tuple[str, ...], list[Row]]:
        """The rows under each thing that may tell who a student is."""
        found: dict[tuple[str, ...], list[Row]] = defaultdict(list)
        for row in self.rows:
            for key in {
                *(("file", _plain_id(account), words(name)) for account, name in row.keys),
                *(("id", _plain_id(self.sheet.rows[row.number][n])) for n in self.id_columns),
                *(("name", spelt(self.name(row))) for spelt in (letters, words)),
            }:
                if any(key[1:]):
                    found[key].append(row)
        return found


def held_against(
    roster: Roster, submissions: Sequence[Submission], given_ids: Collection[str]
) -> Iterator[Submission]:
    """The submissions with what the roster adds: lateness, drafts, and an id that is not theirs."""
    if others := {each.owner.platform for each in submissions} - {"", roster.platform}:
        # Their accounts could match by chance.
        raise ValueError(
            f"The roster is from {roster.platform}, but the hand-ins are from {min(others)}."
        )
    listed = [bool(roster.with_id(each.student_id)) for each in submissions if each.student_id]
    holds_their_ids = 2 * sum(listed) >= len(listed)
    submissions = [_with_its_row(each, roster.rows_of(each)) for each in submissions]
    members: dict[str, list[Row]] = defaultdict(list)
    for each in submissions:
        members[each.team or each.owner.student] += roster.rows_of(each)
    for each in submissions:
        own, holders = members[each.team or each.owner.student], roster.with_id(each.student_id)
        checked = (
            holds_their_ids and own and each.student_id and each.owner.student not in given_ids
        )
        if checked and not any(row in own for row in holders):
            whose = f"that of {roster.name(holders[0])}" if holders else "nobody's"
            each = each.doubted_in_private(f"In the roster, the id {each.student_id!r} is {whose}.")
        yield each


def _with_its_row(submission: Submission, rows: Sequence[Row]) -> Submission:
    if not rows:
        return submission
    # An older Moodle gives each member a copy of the group's files, as "Group-Member".
    teams = (team for team in rows[0].teams if submission.owner.name.startswith(f"{team}-"))
    submission = replace(submission, team=next(teams, submission.team))
    return submission.late_if(submission.late or rows[0].late).doubted(*rows[0].review)


def rows_by_account(sheet: Sheet, column: int) -> list[Row]:
    cells = (row[column].strip() for row in sheet.rows)
    return [Row(number, [(cell, "")]) for number, cell in enumerate(cells) if cell]


def fitting(pattern: re.Pattern[str], files: Sequence[File]) -> dict[File, re.Match[str]]:
    """Each file that has a name or a folder which fits, with the outermost fit."""
    found = ((f, next(filter(None, map(pattern.fullmatch, f.path.parts)), None)) for f in files)
    return {file: match for file, match in found if match}


def letters(text: str) -> str:
    """What is left of a name when case, spacing and punctuation are set aside."""
    return re.sub(r"[\W_]", "", printable(text).casefold())


def words(name: str) -> str:
    """The same, in whichever order its words come."""
    return " ".join(sorted(filter(None, map(letters, re.split(r"[\s,_]", name)))))


def _plain_id(text: str) -> str:
    # Brightspace puts # before an id, Excel takes its leading zeros away, and pandas adds ".0".
    return tidy_id(text).partition("@")[0].lstrip("#0").removesuffix(".0")
