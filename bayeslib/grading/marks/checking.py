"""Why a decision could not be applied."""

import re
from collections.abc import Sequence

from bayeslib.grading.handins import Submission
from bayeslib.grading.marks.decision import EVERYONE, GROUPS, KINDS, Decision
from bayeslib.grading.marks.grades import ROUNDING
from bayeslib.grading.sheets import number_in, points_text


def fault_of(row: Decision, submissions: Sequence[Submission]) -> str:
    """What is wrong with a decision on these students, if anything is."""
    assignments = list(dict.fromkeys(each.assignment for each in submissions if each.assignment))
    if row.typed and row.value.isdigit() and re.fullmatch(r"\d+%?", row.reason):
        return f"is that {row.value}.{row.reason}? Use a decimal point"
    for_groups = row.kind in ("mark", "penalty", "comment")
    if row.student in GROUPS and not (for_groups or (row.student, row.kind) == ("*", "accept")):
        return "that is for one student. A group can have a mark, a penalty or a comment"
    if row.kind == "id" and not row.meaning:
        return "give the student's id as the value"
    if row.kind == "late" and row.meaning not in ("yes", "no", "true", "false"):
        return "give yes or no as the value"
    if row.kind == "penalty":
        size = number_in(row.value.removesuffix("%"))
        if size is None or ("%" in row.value and size > 100):
            return f"{row.value!r} is not a penalty, such as 2, 10% or 0 for none"
    if row.kind in ("mark", "accept") and row.student not in GROUPS and not submissions[0].notebook:
        return "the hand-in could not be marked, so give a total instead"
    if row.kind not in ("mark", "total"):
        return ""
    if not assignments:
        return "the assignment is not known, so name it with --assignment"
    most = {"total": assignments[0].max_score}
    most |= {what: worth for each in assignments for what, worth in each.worths.items()}
    if row.what not in most:
        return f"`what` must be one of {', '.join(dict.fromkeys([*KINDS, *most]))}"
    if row.drops:
        return "" if row.student == EVERYONE else "an exercise is dropped for everyone, with *"
    if number_in(row.value) is None:
        return f"{row.value!r} is not a number of points, such as 2 or 1.5"
    too_many = row.number > most[row.what] + ROUNDING
    return f"{row.value} is more than its {points_text(most[row.what])}" if too_many else ""
