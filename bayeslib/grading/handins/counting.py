"""From all that a student has handed in to the notebook that counts, or why none can."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bayeslib.core.wording import listed
from bayeslib.grading.handins.history import HandIn, Histories, Owner, Upload
from bayeslib.grading.handins.notebooks import Notebook
from bayeslib.grading.handins.origins import assignment_of, what_it_is
from bayeslib.grading.names import printable
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.practice.paper import tidy_id

SAME_TIME = 60  # seconds, since a zip rounds its dates and copying takes a while

_LATE = "Handed in late."
_BLANK = re.compile(r"(?:[=:]|return) *\.\.\.")


@dataclass(frozen=True)
class Submission:
    """What is marked for one student. Without a notebook there is a reason in `review`.

    `file` is the path of the file that counts, and `digest` changes whenever its code does.
    `review_if_zero` has doubts that matter only if an answer is blank, or none earns a mark.
    A file sent `by_hand` has no deadline. `about_others` has the reasons in `review` that tell of
    another student.
    """

    owner: Owner
    assignment: Assignment | None
    notebook: Notebook | None = None
    student_id: str = ""
    review: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    review_if_zero: tuple[str, ...] = ()
    file: str = ""
    digest: str = ""
    late: bool = False
    team: str = ""
    by_hand: bool = False
    about_others: tuple[str, ...] = ()

    def doubted(self, *reasons: str) -> "Submission":
        return replace(self, review=(*self.review, *reasons))

    def doubted_in_private(self, *reasons: str) -> "Submission":
        return replace(self.doubted(*reasons), about_others=(*self.about_others, *reasons))

    def late_if(self, late: bool) -> "Submission":
        notes = tuple(note for note in self.notes if note != _LATE)
        return replace(self, late=late, notes=(_LATE,) * late + notes)


def submissions_of(histories: Histories, assignments: Sequence[Assignment]) -> list[Submission]:
    """One submission for each student, with no id yet."""
    return [_counted(history, assignments) for history in histories.values()]


def identified(submission: Submission, given_id: str | None = None) -> Submission:
    """The submission with its student id, which an assignment cannot be marked without."""
    if not (submission.notebook and submission.assignment and submission.assignment.stamp):
        return submission
    ids = [given_id] if given_id else submission.notebook.student_ids
    if len(ids) == 1:
        return replace(submission, student_id=ids[0])
    return replace(submission, notebook=None).doubted(_why_no_id(submission.notebook))


def without_clashes(submissions: Sequence[Submission]) -> list[Submission]:
    """The submissions, in review where an id is used twice other than by a team's one notebook."""
    users: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        users[submission.student_id].append(submission)

    def checked(one: Submission) -> Submission:
        others = [
            other.owner.student
            for other in (users[one.student_id] if one.student_id else ())
            if other is not one
            and not (one.team and (one.team, one.digest) == (other.team, other.digest))
        ]
        names = ", ".join(others[:5]) + (f" and {len(others) - 5} more" if others[5:] else "")
        reason = f"The id {one.student_id!r} is also in the hand-in of {names}."
        return one.doubted_in_private(reason) if others else one

    return list(map(checked, submissions))


def student_called(name: str, submissions: Sequence[Submission]) -> str | None:
    """The student whom a name means: as in the gradebook, or by their file's path."""
    name, files = printable(name), {each.owner.student: each.file for each in submissions}
    if name in files:
        return name
    path = re.compile(rf"(^|/){re.escape(name)}(\.\w+$|\.ipynb|_\d+_\d+_)", re.I)
    alike = [student for student in files if tidy_id(student) == tidy_id(name)]
    # A spreadsheet saves 00123 as 123.
    alike = alike or [s for s in files if name.isdigit() and s.lstrip("0") == name]
    alike = alike or [student for student, file in files.items() if path.search(file)]
    return alike[0] if len(alike) == 1 else None


def _counted(history: Sequence[HandIn], assignments: Sequence[Assignment]) -> Submission:
    def fits(upload: Upload) -> Assignment | None:
        return assignment_of(upload.notebook, assignments) if upload.notebook else None

    def wanted(hand_in: HandIn) -> list[Upload]:
        # Scratch work never displaces the assignment, but a later upload that is damaged does.
        return [upload for upload in hand_in.uploads if not upload.notebook or fits(upload)]

    *earlier, latest = list(filter(wanted, history)) or history
    upload, *rivals = sorted(wanted(latest) or latest.uploads, key=_emptiness)
    only = assignments[0] if len(assignments) == 1 else None
    found = Submission(
        max((each.label.owner for each in history), key=lambda owner: owner.platform),
        fits(upload) or only,
        notes=tuple(_notes(history, latest, upload)),
        file=upload.path,
        digest=upload.digest,
        team=latest.label.team,
        by_hand=not latest.label.owner.platform,
    ).late_if(latest.label.late)
    if not upload.notebook:
        return found.doubted(f"{upload.name} {upload.fault}.")
    if not fits(upload):
        what = what_it_is(upload.notebook, only)
        return found.doubted(f"{upload.name} is the wrong assignment: {what}.")
    found = replace(found, notebook=upload.notebook).doubted_in_private(
        *_doubtful_order(earlier, latest)
    )
    if rivals:
        alike = rivals[0].name == upload.name
        other, own = (each.path if alike else each.name for each in (rivals[0], upload))
        return found.doubted(
            f"{other} was handed in with {own} and differs from it, and nothing "
            f"says which is later. The marks are for {own}."
        )
    others = [*(each.name for each in latest.uploads if each is not upload), *latest.unread]
    reason = f"Only {upload.name} was marked, but answers may be in {listed(others)} too."
    return replace(found, review_if_zero=(reason,)) if others else found


def _emptiness(upload: Upload) -> tuple[bool, int]:
    """Sorts first the notebook with the fewest blanks, which is likeliest to be the one meant."""
    cells = upload.notebook.cells if upload.notebook else ()
    lines = (line for cell in cells for line in cell.split("\n") if "..." in line)
    return not cells, sum(len(_BLANK.findall(line)) for line in lines)


def _doubtful_order(earlier: Sequence[HandIn], latest: HandIn) -> Iterator[str]:
    """Unless the platform orders them, the hand-in that was graded last is taken for the latest."""

    def ids(hand_in: HandIn) -> set[str]:
        return {i for each in hand_in.uploads if each.notebook for i in each.notebook.student_ids}

    for old in earlier[-1:]:
        replaces = f"{latest.uploads[0].name} replaces {old.uploads[0].name}, which"
        ordered = 0 < old.label.attempt < latest.label.attempt
        plain = not (old.label.owner.platform or latest.label.owner.platform)
        if old.saved > latest.saved + SAME_TIME and not ordered:
            yield f"{replaces} has a later date. Is it from an older download?"
        elif plain and ids(old) and ids(old).isdisjoint(ids(latest)):
            yield f"{replaces} has the id {min(ids(old))!r}. Are they two students' files?"


def _notes(history: Sequence[HandIn], latest: HandIn, counted: Upload) -> Iterator[str]:
    uploads = [upload for hand_in in history for upload in hand_in.uploads]
    if uploads[1:] and counted.notebook:
        which = "the latest" if (counted,) == history[-1].uploads else "one of them"
        yield f"Handed in {len(uploads)} notebooks; {which}, {counted.name}, counts."
    elif not counted.notebook and any(upload.notebook for upload in uploads):
        yield "The latest upload counts, but an earlier notebook can be read."


def _why_no_id(notebook: Notebook) -> str:
    if ids := notebook.student_ids:
        return f"The notebook sets more than one student id: {', '.join(map(repr, ids[:5]))}."
    if typed := notebook.unreadable_id:
        return f"The student id is missing from its quotes: student_id = {printable(typed)}"
    return "The student id is missing, so the numbers that were answered are not known."
