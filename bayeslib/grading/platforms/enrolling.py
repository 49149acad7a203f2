"""Work that came outside the platform, and whose it is according to the roster."""

from collections.abc import Iterable, Sequence

from bayeslib.grading.handins import Owner, Submission, student_called
from bayeslib.grading.handins.counting import identified
from bayeslib.grading.handins.history import NO_DIGEST, HandIn
from bayeslib.grading.handins.saved_class import Record
from bayeslib.grading.platforms.roster import Roster
from bayeslib.grading.setting.assignment import Assignment


def aliases_of_files(
    roster: Roster | None, before: Record, new: Sequence[HandIn]
) -> dict[str, str]:
    """The platform's student whom a plain file is named after. A typed id could be a copy's."""
    hand_ins = [*(each for own in before.histories.values() for each in own), *new]
    owners = dict.fromkeys(each.label.owner for each in hand_ins)
    if not roster:
        return dict(before.aliases)
    holders = _holders(roster, (Submission(owner, None) for owner in owners if owner.platform))
    return dict(before.aliases) | {
        owner.student: holders[row.number]
        for owner in owners
        for row in (() if owner.platform else roster.called(owner.student))
        if holders.get(row.number, owner.student) != owner.student
    }


def enrolled(
    names: Iterable[str],
    submissions: Sequence[Submission],
    assignment: Assignment | None,
    roster: Roster | None,
    before: Record,
) -> tuple[list[Submission], Record]:
    """The class with those on the roster who are named but sent no file, and its other names."""
    found = {each.owner.student: each for each in submissions}
    unknown = [n for n in names if n not in found and not student_called(n, submissions)]
    holders = _holders(roster, map(identified, submissions)) if roster and unknown else {}
    aliases = dict(before.aliases)
    for name in unknown:
        if roster and (rows := roster.called(name)):
            aliases[name] = holders.setdefault(rows[0].number, name)
        student = aliases.get(name, "")
        if student and student not in found:
            absent = Submission(Owner(student), assignment, digest=NO_DIGEST, by_hand=True)
            found[student] = absent.doubted("Nothing has been handed in.")
    record = before.under({name: student for name, student in aliases.items() if student in found})
    return [found[student] for student in sorted(found, key=str.casefold)], record


def _holders(roster: Roster, submissions: Iterable[Submission]) -> dict[int, str]:
    """The student who alone has each row of the roster."""
    claims: dict[int, list[str]] = {}
    for each in submissions:
        if len(rows := roster.rows_of(each)) == 1:
            claims.setdefault(rows[0].number, []).append(each.owner.student)
    return {number: students[0] for number, students in claims.items() if len(students) == 1}
