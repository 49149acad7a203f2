"""The desk's pages on the answers to one question. None of them names an answer's author."""

from dataclasses import replace
from itertools import chain

from flask import abort, g, request
from werkzeug import Response

from bayeslib.core.wording import counted
from bayeslib.grading.marks.decision import Decision
from bayeslib.grading.marks.standing import unreplaced
from bayeslib.grading.reports.desk import cases
from bayeslib.grading.reports.desk.cases import Case
from bayeslib.grading.reports.desk.forms import (
    case_url,
    comments,
    page,
    require_seen,
    to,
    turned,
    typed,
    views,
)
from bayeslib.grading.reports.desk.state import alias
from bayeslib.grading.sheets import points_text

COMMENT_KEYS = "asdfgh"

_KIND = "/<any(written, doubts, wrong, conflicts):kind>"


@views.get(_KIND)
@views.get(f"{_KIND}/<what>")
def first(kind: str, what: str = "") -> Response:
    """The first case that waits, in this question or else in any. No wrong answer has to wait."""
    queues = cases.queues(g.desk, kind)
    for case in chain(queues.get(what, ()), *queues.values()):
        if case.waits or kind == "wrong":
            return to(case_url(case))
    return to()


@views.get(f"{_KIND}/<what>/<name>")
def show(kind: str, what: str, name: str) -> Response:
    desk, (queue, case) = g.desk, _found(kind, what, name)
    shown = request.args.get("answer", 0, int) % len(case.students)
    student = case.students[shown]
    grade = desk.judged.get(student)
    # What was last decided on this hand-in comes back, even if the rubric has changed since.
    earlier = [
        each
        for each in unreplaced(desk.decisions.get(student, ()))
        if each.what == what and each.hand_in == (grade.submission.digest if grade else "")
    ]
    ticks = next((each.ticks for each in reversed(earlier) if each.ticks), {})
    remarks = [line for each in earlier for line in each.reason.splitlines()]
    commonest = cases.commonest_comments(desk, what)
    keyed = desk.comment_keys[what]  # a comment keeps its key for as long as the desk is open
    keyed += [text for text in commonest if text not in keyed][: len(COMMENT_KEYS) - len(keyed)]
    return page(
        "case",
        case=case,
        queue=queue,
        others=turned(queue, case),
        shown=shown,
        grade=grade,
        mark=desk.mark(student, what) if grade and what in grade.by_id else None,
        scores=[_provisional(each, what) for each in case.students] if kind == "doubts" else [],
        ticked=request.form.getlist("tick")
        if request.form
        else [alias(i) for i in ticks if ticks[i]],
        had_ticks=bool(ticks),
        chosen=comments() if request.form else remarks,
        keys=dict(zip(keyed, COMMENT_KEYS, strict=False)) if kind == "written" else {},
        commonest=commonest,
    )


@views.post(f"{_KIND}/<what>/<name>")
def decide(kind: str, what: str, name: str) -> Response:
    queue, case = _found(kind, what, name)
    require_seen(case.students, what)
    made = [_decision(case, student) for student in case.students]
    values = ", ".join(dict.fromkeys(each.value for each in made))
    g.desk.save(made, f"{case.title}: {counted(len(made), 'answer')} given {values}", request.path)
    if kind == "written":
        return to(next((case_url(each) for each in turned(queue, case) if each.waits), ""))
    # The others are settled by one key, and a second press of it must reach no other case.
    return to() if case.views else to(case_url(case))


def _found(kind: str, what: str, name: str) -> tuple[list[Case], Case]:
    queue = cases.queues(g.desk, kind).get(what, [])
    return queue, next((case for case in queue if name in case.names), None) or abort(404)


def _decision(case: Case, student: str) -> Decision:
    """What the form says: a button's mark, another marker's, the rubric's, or typed points."""
    desk, give, value, ticks = g.desk, request.form.get("give"), typed("value"), {}
    if give == "full":
        value = points_text(desk.mark(student, case.what).points)
    elif give == "provisional":
        value = points_text(_provisional(student, case.what))
    elif kept := dict(enumerate(case.views)).get(request.form.get("keep", -1, int)):
        value, ticks = kept.value, kept.ticks
    elif case.kind == "written":
        return _by_rubric(student, case.what)
    return _entry(student, case.what, value, ticks)


def _by_rubric(student: str, what: str) -> Decision:
    """The ticks, unless other points were typed over their sum."""
    rubric = g.desk.judged[student].by_id[what].rubric
    ticks = {item: alias(item) in request.form.getlist("tick") for item in rubric}
    if not (any(ticks.values()) or typed("value")):
        raise ValueError("Tick what the answer does, or give it 0 points.")
    ticked = sum(worth for item, worth in rubric.items() if ticks[item])
    made = _entry(student, what, typed("value") or points_text(ticked), ticks)
    by_ticks = abs(made.number - ticked) < 0.006  # the page rounds its sum to two places
    return made if by_ticks else replace(made, ticks={})


def _entry(student: str, what: str, value: str, ticks: dict[str, bool]) -> Decision:
    made: Decision = g.desk.entry(student, what, value, "\n".join(comments()))
    return replace(made, ticks=ticks)


def _provisional(student: str, what: str) -> float:
    """What an answer had while it was in doubt, with any marks for everyone."""
    mark = g.desk.mark(student, what)
    return float((mark if mark.doubt else g.desk.judged[student].by_id[what]).score)
