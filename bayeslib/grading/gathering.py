"""A results folder's decisions, gathered by student in the same way for `grade` and the desk."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from bayeslib.core.wording import did_you_mean
from bayeslib.grading.handins import Submission, student_called
from bayeslib.grading.handins.saved_class import Record
from bayeslib.grading.marks.applying import points_dropped
from bayeslib.grading.marks.checking import fault_of
from bayeslib.grading.marks.decision import EVERYONE, GROUPS, THE_LATE, Decision, Decisions
from bayeslib.grading.marks.grades import ROUNDING
from bayeslib.grading.marks.journal import FORMAT, Action, in_force, read_journals
from bayeslib.grading.marks.overrides import OVERRIDES, in_turn, read_overrides
from bayeslib.grading.marks.standing import standing, unreplaced
from bayeslib.grading.names import printable
from bayeslib.grading.platforms.enrolling import enrolled
from bayeslib.grading.platforms.roster import Roster
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.upgrading import upgrade_journal
from bayeslib.practice.paper import tidy_id


@dataclass(frozen=True)
class Typed:
    """The rows of overrides.csv, with the class and the record once those it names have joined."""

    rows: Sequence[Decision]
    submissions: Sequence[Submission]
    record: Record


@dataclass(frozen=True)
class Gathered:
    """All the decisions, the lines of the markers' files, and what could not be used."""

    decisions: Decisions
    journals: Mapping[Path, list[Action | None]]
    notices: Sequence[str]


def typed_in(
    folder: Path,
    submissions: Sequence[Submission],
    assignments: Sequence[Assignment],
    roster: Roster | None,
    record: Record,
) -> Typed:
    """A row that names nobody is refused. A new one is on the hand-in that was last marked."""
    path, only = folder / OVERRIDES, assignments[0] if len(assignments) == 1 else None
    rows = read_overrides(path, assignments)
    names = dict.fromkeys(printable(r.student) for r in rows if tidy_id(r.student) not in GROUPS)
    submissions, record = enrolled(names, submissions, only, roster, record)
    digests = {each.owner.student: each.digest for each in submissions}

    @cache
    def whose(name: str) -> str:
        if tidy_id(name) in GROUPS:
            return tidy_id(name)
        meant = name if name in digests else record.aliases.get(printable(name))
        if student := meant or student_called(name, submissions):
            return student
        advice = did_you_mean(name, [*sorted(digests), THE_LATE], "Copy it from gradebook.csv.")
        raise ValueError(f"{path}: no student is called {name!r}. {advice}")

    rows = list(in_turn([replace(row, student=whose(row.student)) for row in rows]))
    judged: dict[str, dict[str, str]] = defaultdict(dict)
    for place, row in enumerate(rows):
        if not re.fullmatch("(h[0-9a-f]{12})?", row.hand_in):
            raise _refusal(path, row, "leave hand_in empty, and put quotes round a reason")
        if row.student not in GROUPS and not row.hand_in:
            seen = record.marked.get(row.student, digests[row.student])
            judged[row.student][row.id] = record.judged.get(row.student, {}).get(row.id, seen)
            rows[place] = replace(row, hand_in=judged[row.student][row.id])
    upgrade_journal(folder, rows, assignments)
    return Typed(rows, submissions, replace(record, judged=dict(judged)))


def gathered(folder: Path, typed: Typed, assignments: Sequence[Assignment]) -> Gathered:
    """The typed rows, and the entries of every marker's file that has come."""
    journals, names = read_journals(folder), {each.name for each in assignments}
    notices = [notice for each in journals.items() for notice in _vetted(*each, names)]
    known = {each.owner.student for each in typed.submissions}.union(GROUPS)
    actions = in_force([line for lines in journals.values() for line in lines])
    decisions: dict[str, list[Decision]] = defaultdict(list)
    for each in (*typed.rows, *(entry for action in actions for entry in action.entries)):
        decisions[typed.record.aliases.get(each.student, each.student)].append(each)
    if strangers := sorted(decisions.keys() - known):
        listed = printable(", ".join(strangers))
        notices.append(f"The desk has decisions on students who are not in the class: {listed}.")
    return Gathered({k: v for k, v in decisions.items() if k in known}, journals, notices)


def given_ids(decisions: Decisions, submissions: Sequence[Submission]) -> dict[str, str]:
    """The student ids that the instructor supplies."""
    return {
        each.owner.student: tidy_id(row.value)
        for each in submissions
        if (row := standing(decisions.get(each.owner.student, ()), each).of_kind("id"))
    }


def check_typed(
    folder: Path,
    decisions: Decisions,
    submissions: Sequence[Submission],
    spared: Collection[str] = (),
) -> None:
    """Raise a ValueError that names the first typed row in force that cannot be applied."""
    path, by_name = folder / OVERRIDES, {each.owner.student: each for each in submissions}
    for student, own in decisions.items():
        concerned = submissions if student in GROUPS else [by_name[student]]
        for row in unreplaced(own) if student not in spared else ():
            always = student in GROUPS or row.kind == "penalty"
            current = always or row.hand_in == concerned[0].digest
            if row.typed and current and (fault := fault_of(row, concerned)):
                raise _refusal(path, row, fault)
    for_all = standing(decisions.get(EVERYONE, ()), submissions[0])
    for each in {each.assignment for each in submissions}:
        if each and points_dropped(each, for_all) > each.max_score - ROUNDING:
            raise ValueError(f"{path} drops every exercise, which leaves nothing to mark.")


def _refusal(path: Path, row: Decision, fault: str) -> ValueError:
    return ValueError(f"{path}: {row.student}, {row.what}: {fault}.")


def _vetted(path: Path, lines: Sequence[Action | None], names: set[str]) -> Iterator[str]:
    for action in filter(None, lines):
        if action.format > FORMAT:
            raise ValueError(f"{path} is of format {action.format}. Upgrade bayeslib to read it.")
        if action.assignments and names.isdisjoint(action.assignments):
            other = printable(action.assignments[0])
            raise ValueError(f"{path} holds decisions on {other}. Move it to that folder.")
    if not all(lines):
        yield (
            f"{path} has a line that is cut short, which is passed over. If the file is still "
            "on its way, write the results again when it has come."
        )
