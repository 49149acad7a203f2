"""A page for each student."""

from collections.abc import Iterable

from pathvalidate import sanitize_filename

from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.names import unique
from bayeslib.grading.reports.pages import render
from bayeslib.grading.reports.study import Link, links_for


def page_names(students: Iterable[str]) -> dict[str, str]:
    """File names that any system allows, and that differ even where case does not count."""
    taken: set[str] = set()
    return {student: f"{unique(_safe(student), taken, str.casefold)}.html" for student in students}


def feedback_page(grade: Grade, *, solutions: bool) -> str:
    """No solutions while there is a review, and no marks for one who may have to hand in again."""
    is_practice = not grade.submission.student_id  # whose `check` has told them all already
    return render(
        "feedback.html",
        grade=grade,
        solutions=solutions and not grade.review,
        marks_shown=bool(grade.marks) and (is_practice or not (grade.reasons or grade.doubted)),
        reasons=_own_reasons(grade),
        has_marked_parts=_has_marked_parts,
        remarks=_remarks,
        to_study=_to_study,
    )


def _own_reasons(grade: Grade) -> list[str]:
    """The reasons that are about their own work, and not a classmate's or the markers'."""
    own = set(grade.judged_reasons) - set(grade.submission.about_others)
    # The cause of a doubt may say which value is right, and they may yet hand in again.
    told = "A person will look at this answer." if grade.submission.student_id else ""
    doubts = [f"{mark.id}: {told or mark.doubt}" for mark in grade.doubted]
    return [reason for reason in grade.reasons if reason in own] + doubts


def _has_marked_parts(mark: Mark) -> bool:
    """Whether the parts' marks each say something, and add up to the exercise's."""
    return not mark.override and bool(mark.verdict.parts or any(p.override for p in mark.parts))


def _remarks(mark: Mark) -> list[str]:
    """What was found and what was decided, less any finding that the decision has overturned."""
    verdict, problem = mark.verdict, mark.problem
    if mark.dropped or verdict.parts or (mark.override and (mark.correct or verdict.finished)):
        found = ""
    elif mark.prose and mark.correct:
        found = "In practice, a written answer earns its points for being there."
    elif verdict.status == "wrong" and not verdict.diagnosis and problem.nudge:
        found = f"The hint for this question is: {problem.nudge}"
    else:
        found = verdict.diagnosis
    return list(filter(None, (found, mark.override)))


def _to_study(mark: Mark) -> list[Link]:
    """For each slip that cost points, or for a wrong answer that shows none."""
    answers = () if mark.correct or mark.dropped else mark.parts or [mark]
    lost = [each for each in answers if each.outcome in ("mistake", "wrong", "partly")]
    slips = [each.slip for each in lost if each.slip] or [""] * bool(lost)
    return list(dict.fromkeys(link for slip in slips for link in links_for(slip, mark.id)))


def _safe(student: str) -> str:
    return sanitize_filename(student.lstrip("."), "_", max_len=150) or "student"
