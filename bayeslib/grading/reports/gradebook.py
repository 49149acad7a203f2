"""The marks as a table."""

from collections.abc import Sequence

from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.sheets import as_text, points_text, table_text


def gradebook_text(assignments: Sequence[Assignment], grades: Sequence[Grade]) -> str:
    """A row for each student. A row in review has no score, so it cannot pass for a zero."""
    ids = [task.id for assignment in assignments for task in assignment.tasks]
    header = ["student", "status", "score", "max_score", *ids, "late"]
    return table_text([header, *(_row(grade, ids) for grade in grades)])


def _row(grade: Grade, ids: Sequence[str]) -> list[str]:
    scores = {mark.id: points_text(mark.score) for mark in grade.marks if _counts(mark)}
    return [
        as_text(grade.student),
        "review" if grade.review else "graded",
        "" if grade.review else points_text(grade.earned),
        points_text(grade.max_score) if grade.max_score else "",
        *(scores.get(exercise_id, "") for exercise_id in ids),
        "yes" if grade.submission.late else "",
    ]


def _counts(mark: Mark) -> bool:
    return not (mark.dropped or mark.awaited)
