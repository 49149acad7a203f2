"""The desk's pages on the answers to one question. None of them names a student."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from flask import abort, g, request, url_for
from werkzeug import Response

from bayeslib.core.wording import counted
from bayeslib.grading.marks.decision import Decision
from bayeslib.grading.reports.desk import answers
from bayeslib.grading.reports.desk.answers import Asked
from bayeslib.grading.reports.desk.forms import (
    BOTH,
    comments,
    entry,
    page,
    paged,
    to,
    turned,
    typed,
    views,
)
from bayeslib.grading.reports.desk.state import alias
from bayeslib.grading.sheets import points_text
from bayeslib.practice.problem import in_points

GROUPS_ON_A_PAGE = 8
COMMENT_KEYS = "asdfgh"
MOST_COMMENTS_OFFERED = 50


@views.get("/written/<what>")
def unmarked(what: str) -> Response:
    """The first answer that waits, or else the first."""
    written = _asked(what).written or abort(404)
    name = _next_waiting(what, written) or next(iter(written))
    return to(url_for(".answer", what=what, name=name))


@views.route("/written/<what>/<name>", methods=BOTH)
def answer(what: str, name: str) -> Response:
    desk, asked, error = g.desk, _asked(what), ""
    student = asked.written.get(name) or abort(404)
    order, judged = list(asked.written), desk.judged[student].by_id[what]
    number, others = order.index(name) + 1, turned(order, name)
    row, earlier = desk.standing(student).rows.get(what), answers.earlier_views(desk, student, what)
    if request.method == "POST":
        ticked, chosen = request.form.getlist("tick"), comments()
        met = [item for item in judged.rubric if alias(item) in ticked]
        try:
            made = _by_rubric(student, what, met, chosen)
            told = f"{asked.title}, answer {number}: {in_points(made.number)}"
            desk.save([made], told, request.path)
            following = _next_waiting(what, others[:-1])
            return to(following and url_for(".answer", what=what, name=following))
        except ValueError as refusal:
            error = str(refusal)
    else:
        earlier = [
            each for each in earlier if each.hand_in == desk.judged[student].submission.digest
        ]
        chosen = [line for each in earlier for line in each.reason.splitlines()]
        ticks = row.ticks if row else earlier[-1].ticks if earlier else {}
        met = [item for item in ticks if ticks[item]]
    commonest = _commonest_comments(what)
    keyed = desk.comment_keys[what]  # a comment keeps its key for as long as the desk is open
    keyed += [text for text in commonest if text not in keyed][: len(COMMENT_KEYS) - len(keyed)]
    return page(
        "answer",
        error=error,
        asked=asked,
        grade=desk.judged[student],
        mark=judged,
        final=desk.final[student].by_id.get(what, judged),
        rubric=[(alias(item), item, worth) for item, worth in judged.rubric.items()],
        version=alias(list(judged.rubric.items())),
        met=met,
        row=row,
        sent_back=not row and any(each.ticks for each in earlier),
        disputed=what in desk.conflicts.get(student, ()),
        number=number,
        before=others[-2:][0],
        after=others[0],
        chosen=chosen,
        keys=dict(zip(keyed, COMMENT_KEYS, strict=False)),
        commonest=commonest,
    )


def _by_rubric(student: str, what: str, met: Sequence[str], chosen: Sequence[str]) -> Decision:
    """The ticks, unless other points were typed over their sum."""
    rubric = g.desk.judged[student].by_id[what].rubric
    if request.form.get("rubric", "") != alias(list(rubric.items())):
        raise ValueError("The rubric has changed since. Look at it again.")
    if not (met or typed("value")):
        raise ValueError("Tick what the answer does, or give it 0 points.")
    ticked = sum(rubric[item] for item in met)
    made = entry(student, what, typed("value") or points_text(ticked), "\n".join(chosen))
    by_ticks = abs(made.number - ticked) < 0.006  # the page rounds its sum to two places
    return replace(made, ticks={item: item in met for item in rubric}) if by_ticks else made


def _next_waiting(what: str, names: Iterable[str]) -> str:
    written, waiting = g.questions[what].written, g.desk.waiting[what]
    return next((name for name in names if written[name] in waiting), "")


@views.get("/doubts")
@views.get("/doubts/<what>")
def doubts(what: str = "") -> Response:
    """The first answer in doubt, in this question or else in any. Failing that, the overview."""
    for each in [what] * (what in g.questions) + list(g.questions):
        for name in answers.open_doubts(g.desk, each, g.questions[each]):
            return to(url_for(".doubt", what=each, name=name))
    return to()


@views.route("/doubts/<what>/<name>", methods=BOTH)
def doubt(what: str, name: str) -> Response:
    desk, asked, error = g.desk, _asked(what), ""
    members = asked.doubts.get(name) or abort(404)
    left = answers.open_doubts(desk, what, asked)
    students = left.get(name) or answers.last_settled(desk, what, members)
    marks = [(desk.final if name in left else desk.judged)[s].by_id[what] for s in students]
    if request.method == "POST":
        try:
            if request.form.get("students") != alias(students):
                raise ValueError("Some of these answers have been settled or added since.")
            choice, reason = request.form.get("give"), typed("reason")
            points = [m.points if choice == "full" else m.score for m in marks]
            values = map(points_text, points) if choice else [typed("value")] * len(marks)
            made = [entry(s, what, v, reason) for s, v in zip(students, values, strict=True)]
            given = f"{choice} marks" if choice else in_points(made[0].number)
            desk.save(
                made, f"{asked.title}: {given} for {counted(len(made), 'answer')}", request.path
            )
            return to(url_for(".doubt", what=what, name=name))  # a second press reaches no other
        except ValueError as refusal:
            error = str(refusal)
    shown = request.args.get("answer", 0, int) % len(students)
    order, others = list(asked.doubts), turned(list(asked.doubts), name)
    return page(
        "doubt",
        error=error,
        asked=asked,
        grade=desk.judged[students[shown]],
        mark=marks[shown],
        final=desk.final[students[shown]].by_id.get(what, marks[shown]),
        marks=marks,
        students=alias(students),
        disputed=what in desk.conflicts.get(students[shown], ()),
        row=desk.standing(students[shown]).rows.get(what),
        shown=shown,
        number=order.index(name) + 1,
        left=left,
        settled=name not in left,
        before=others[-2:][0],
        after=others[0],
        commonest=_commonest_comments(what),
    )


@views.route("/wrong/<what>", methods=BOTH)
def wrong(what: str) -> Response:
    desk, asked, error = g.desk, _asked(what), ""
    shown = paged(list(asked.wrong), GROUPS_ON_A_PAGE)
    if request.method == "POST":
        given = request.form["group"].partition("-")[0]
        found = answers.groups_of(desk, what, given, asked.wrong.get(given, ()))
        group = next((each for each in found if each.name == request.form["group"]), None)
        try:
            if group is None:
                raise ValueError("That group's marks have changed since. Look at it again.")
            made = [entry(each, what, typed("value"), typed("reason")) for each in group.students]
            told = f"{asked.title}: {in_points(made[0].number)} for a group of {len(made):,}"
            place = f"{request.path}?page={shown['number']}#answer-{given}"
            desk.save(made, told, place)
            return to(request.script_root + place)
        except ValueError as refusal:
            error = str(refusal)
    groups = {e: answers.groups_of(desk, what, e, asked.wrong[e]) for e in shown["items"]}
    commonest = _commonest_comments(what)
    return page("wrong", error=error, asked=asked, groups=groups, commonest=commonest, **shown)


@views.route("/conflicts", methods=BOTH)
def conflicts() -> Response:
    desk, error = g.desk, ""
    found = answers.conflicts_of(desk)
    name = request.form.get("conflict") or request.args.get("at") or next(iter(found), "")
    conflict = found.get(name)
    if request.method == "POST":
        try:
            if not conflict:
                raise ValueError("That conflict has changed or been settled since.")
            kept = dict(enumerate(conflict.views)).get(request.form.get("keep", -1, int))
            value, reason = kept.value if kept else typed("value"), "\n".join(comments())
            made = [entry(student, conflict.what, value, reason) for student in conflict.students]
            made = [replace(each, ticks=kept.ticks) if kept else each for each in made]
            desk.save(made, f"a conflict settled as {made[0]}", request.path)
            return to(url_for(".conflicts", at=name))  # a second press reaches no other
        except ValueError as refusal:
            error = str(refusal)
    if not conflict:
        return page("conflicts", error=error, conflict=None)
    grade = desk.judged.get(conflict.students[0])
    return page(
        "conflicts",
        error=error,
        name=name,
        conflict=conflict,
        grade=grade,
        mark=grade.by_id.get(conflict.what) if grade else None,
        remarks=dict.fromkeys(line for v in conflict.views for line in v.reason.splitlines()),
        after=turned(list(found), name)[0],
    )


def _asked(what: str) -> Asked:
    asked: Asked = g.questions.get(what) or abort(404)
    return asked


def _commonest_comments(what: str) -> list[str]:
    return [
        text for text, _ in answers.comments_on(g.desk, what).most_common(MOST_COMMENTS_OFFERED)
    ]
