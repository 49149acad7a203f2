"""No decision is lost in silence: a conflict is a review, and one that does less is a warning."""

from collections.abc import Iterator, Sequence

from bayeslib.grading.marks.decision import THE_LATE, Decision, Decisions, covers
from bayeslib.grading.marks.grades import ROUNDING, Grade
from bayeslib.grading.marks.standing import Standing, lapse_of
from bayeslib.grading.names import printable
from bayeslib.grading.sheets import points_text


def reviews(grade: Grade, layers: Sequence[Standing]) -> Iterator[str]:
    """`layers` runs from the decisions for everyone to the student's own."""
    for rows in grade.conflicts:
        views = ", ".join(f"{row.marker or 'the instructor'} gave {row.value}" for row in rows)
        yield printable(f"The markers differ on {rows[0].what}: {views}.")
    own, drops = layers[-1], [row for row in layers[0].rows.values() if row.drops]
    for row in () if own.of_kind("total") or own.of_kind("accept") else own.kept:
        if row.kind != "comment" and row.what not in {*own.rows, *own.conflicts}:
            yield f"The decision {row} is not applied, since {lapse_of(row, grade.submission)}."
    changes = [row for row in own.rows.values() if row.kind == "mark"] + drops
    most = {"total": grade.max_score} | {m.id: m.points for m in grade.marks if not m.dropped}
    for row in (row for row in own.rows.values() if row.what in most):
        if hidden := [c for c in changes if covers(row.what, c.what) and not _follows(row, c)]:
            yield f"The decision {row} was made before {hidden[0]}, and would hide it."
        elif row.number > most[row.what] + ROUNDING:
            yield f"The decision {row} is more than the {points_text(most[row.what])} not dropped."


def warnings(judged: Grade, grade: Grade, layers: list[Standing], made: Decisions) -> Iterator[str]:
    own, rows = layers[-1], [row for layer in layers for row in layer.rows.values()]
    for row in (row for row in rows if row.what in grade.by_id and not row.drops):
        final, earned = grade.by_id[row.what], judged.by_id[row.what].score
        if outer := next((each for each in rows if covers(each.what, row.what)), None):
            yield f"A mark for {row.what} is hidden by {outer}"
        elif final.dropped or final.score < min(max(row.number, earned), final.points) - ROUNDING:
            yield f"The mark for {row.what} is less than their answer earns or a decision gives"
    for entry in (each for each in own.live if not each.typed and each.what in own.rows):
        if own.rows[entry.what].typed and own.rows[entry.what].meaning != entry.meaning:
            yield f"A row of overrides.csv stands over {entry.marker}'s decision on {entry.what}"
    if grade.total is not None and grade.total < sum(m.score for m in grade.marks) - ROUNDING:
        yield "The total that is set is less than their marks add up to"
    unseen = (each for each in judged.doubted if not grade.by_id[each.id].decision)
    if layers[0].of_kind("accept") and any(unseen):
        yield "`*,accept` takes the provisional mark for an answer in doubt"
    if grade.penalty and grade.earned < ROUNDING and not grade.review:
        yield "The penalty takes the whole score"
    if any(each.kind == "comment" and each not in own.live for each in own.kept):
        yield "A comment on an earlier hand-in is not shown"
    if THE_LATE in made and grade.submission.by_hand and not {"late", "penalty"} & own.rows.keys():
        yield "Not from a platform, so taken as on time until a `late` row says yes or no"


def _follows(row: Decision, other: Decision) -> bool:
    return other.id in row.after or (row.typed and not other.typed and row.id not in other.after)
