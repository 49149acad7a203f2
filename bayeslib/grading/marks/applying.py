"""From a judged grade and the decisions to the final grade."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bayeslib.grading.marks.decision import GROUPS, HAND_IN_ONLY, Decision, Decisions, covers
from bayeslib.grading.marks.grades import ROUNDING, Grade, Mark
from bayeslib.grading.marks.standing import Standing, standing
from bayeslib.grading.marks.surprises import reviews, warnings
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.sheets import points_text
from bayeslib.practice.problem import in_points


def decided(judged: Grade, decisions: Decisions) -> Grade:
    """Apply those for everyone, then for late work, then the student's own, then the penalty."""
    submission, own = judged.submission, own_standing(judged, decisions)
    if late := own.of_kind("late"):
        submission = submission.late_if(late.meaning in ("yes", "true"))
    groups = GROUPS if submission.late else GROUPS[:1]
    layers = [*(standing(decisions.get(each, ()), submission) for each in groups), own]
    total, accept = own.of_kind("total"), own.of_kind("accept")
    marks, assignment = judged.marks, submission.assignment
    for layer in layers:
        marks = tuple(_marked(mark, layer.rows) for mark in marks)
    if layers[0].of_kind("accept") or (accept and accept.meaning != HAND_IN_ONLY):
        marks = tuple(map(_undoubted, marks))
    comments = (row for layer in layers for row in layer.live if row.kind == "comment")
    grade = replace(
        judged,
        submission=submission,
        marks=marks,
        reasons=() if total or accept else judged.reasons,
        judged_reasons=judged.reasons,
        total=total.number if total else None,
        dropped=points_dropped(assignment, layers[0]) if assignment else 0,
        decisions=tuple(_told(own, marks, submission.late)),
        conflicts=tuple(views for layer in layers for views in layer.conflicts.values()),
        comments=tuple(filter(None, {f"{c.value} {c.reason}".strip(): c for c in comments})),
    )
    grade = replace(grade, reasons=(*grade.reasons, *reviews(grade, layers)))
    if penalties := [row for layer in layers if (row := layer.of_kind("penalty"))]:
        grade = _penalised(grade, penalties[-1])
    return replace(grade, warnings=tuple(warnings(judged, grade, layers, decisions)))


def own_standing(judged: Grade, decisions: Decisions) -> Standing:
    """Ticks are priced by today's rubric, and count for nothing if its items have changed."""

    def priced(entry: Decision) -> Decision:
        rubric = judged.by_id[entry.what].rubric if entry.what in judged.by_id else {}
        points = sum(worth for item, worth in rubric.items() if entry.ticks.get(item))
        outdated = rubric.keys() != entry.ticks.keys()
        return replace(entry, value=points_text(points), withdraws=outdated)

    own = decisions.get(judged.student, ())
    return standing([priced(each) if each.ticks else each for each in own], judged.submission)


def points_dropped(assignment: Assignment, for_all: Standing) -> float:
    dropped = [what for what, row in for_all.rows.items() if row.drops]
    outermost = (what for what in dropped if not any(covers(each, what) for each in dropped))
    return sum(assignment.worths.get(what, 0) for what in outermost)


def _marked(mark: Mark, rows: Mapping[str, Decision]) -> Mark:
    if mark.dropped:
        return mark
    if any(part.id in rows for part in mark.parts):
        parts = tuple(_marked(_in_step(part, mark), rows) for part in mark.parts)
        score, points = sum(p.score for p in parts), sum(p.points for p in parts)
        mark = replace(mark, parts=parts, score=score, points=points, decision=None)
    if not (row := rows.get(mark.id)):
        return mark
    score, points = (0, 0) if row.drops else (row.number, mark.points)
    mark = replace(mark, score=score, points=points, decision=row)
    if score >= points - ROUNDING:
        return _undoubted(replace(mark, score=points))
    # Half marks for everyone do not say that anybody has looked at this answer.
    return mark if row.student in GROUPS else _undoubted(mark)


def _undoubted(mark: Mark) -> Mark:
    return replace(mark, doubt="", parts=tuple(map(_undoubted, mark.parts)))


def _in_step(part: Mark, whole: Mark) -> Mark:
    """A part with its share of any mark that was set for the whole exercise."""
    if not whole.decision or part.dropped:
        return part
    return replace(part, score=part.points * whole.score / whole.points, decision=whole.decision)


def _told(own: Standing, marks: Sequence[Mark], late: bool) -> Iterator[str]:
    if row := own.of_kind("id"):
        yield row.told(f"Id set to {row.value}")
    if row := own.of_kind("late"):
        yield row.told("Counted as late" if late else "Counted as on time")
    if row := own.of_kind("total"):
        marked = f", in place of {points_text(sum(m.score for m in marks))}," if marks else ""
        yield row.told(f"Total set to {points_text(row.number)}{marked}")
    elif row := own.of_kind("accept"):
        yield row.told("Marks accepted")


def _penalised(grade: Grade, row: Decision) -> Grade:
    score, share = grade.earned, f" ({row.value})" * ("%" in row.value)
    due = min(score, round(score * row.number / 100 if share else row.number, 2))
    told = f"Penalty of {in_points(round(due, 2))}{share} taken off {points_text(score)}"
    if grade.review:  # the score is not known yet
        told = f"Penalty of {row.value if share else in_points(row.number)} set"
    told = row.told(told if row.number else "Penalty waived")
    return replace(grade, penalty=due, decisions=(*grade.decisions, told))
