"""The desk's pages on the class and on one student."""

from flask import abort, g, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from bayeslib.grading.marks.applying import own_standing
from bayeslib.grading.marks.decision import EVERYONE, HAND_IN_ONLY
from bayeslib.grading.marks.standing import lapse_of, unreplaced
from bayeslib.grading.preflight import Prepared, destination_in
from bayeslib.grading.reports.desk.forms import (
    message,
    page,
    require_seen,
    to,
    turned,
    typed,
    views,
)
from bayeslib.grading.reports.desk.state import Desk, alias
from bayeslib.grading.reports.report import summary
from bayeslib.grading.reports.results import claim_results, write_results
from bayeslib.grading.request import OPTIONS
from bayeslib.grading.writing import ResultsFolder, locked


@views.before_request
def _unless_a_file_is_at_fault() -> Response | None:
    # A decision on the class as it was last read is still saved.
    if not g.desk.fault or (request.method == "POST" and g.desk.final):
        return None
    text = "No decision is lost. Correct the file and save it."
    return message("A file needs mending", text, g.desk.fault, request.url, status=409)


@views.app_errorhandler(NotFound)
def _gone(_: NotFound) -> Response:
    text = "Somebody may have settled it, or graded the class again with a newer hand-in."
    unsaved = " Your last decision was not saved." if request.method == "POST" else ""
    return message("That is not here", text + unsaved, status=404)


@views.get("/results")
@views.get("/")
def overview() -> Response:
    return page("overview", can_write=(g.desk.folder / OPTIONS).exists())


@views.post("/")
def accept_all() -> Response:
    told = "the provisional mark for every answer in doubt"
    g.desk.save([g.desk.entry(EVERYONE, "accept", "", "")], told, request.path)
    return to()


@views.post("/results")
def results() -> Response:
    with locked(g.desk.folder, wait=False):
        said = _written(g.desk, solutions="solutions" in request.form)
    return message("The results are written", "", said)


def _written(desk: Desk, *, solutions: bool) -> str:
    desk.reopen()
    if desk.fault or not (desk.folder / OPTIONS).exists():
        raise ValueError(desk.fault or "Run `bayeslib grade` on this folder first.")
    prepared = Prepared(
        desk.snapshot.assignments,
        desk.typed.submissions,
        desk.snapshot.strays,
        desk.decisions,
        destination_in(desk.roster, desk.snapshot.assignments, desk.options),
        desk.notices,
        ResultsFolder(desk.folder),
        desk.typed.record,
    )
    claim_results(prepared)
    graded = ((grade, desk.final[student]) for student, grade in desk.judged.items())
    return summary(write_results(prepared, graded, solutions=solutions), desk.folder)


@views.get("/review")
def queue() -> Response:
    sought = request.args.get("name", "").strip()
    words = sought.casefold().replace(",", " ").split()
    names = {student: _names_of(student) for student in g.desk.judged} if sought else {}
    found = (student for student, own in names.items() if all(word in own for word in words))
    students = sorted(found, key=str.casefold) if sought else g.desk.queue
    return page("queue", sought=sought, students=students)


def _names_of(student: str) -> str:
    submission, roster = g.desk.judged[student].submission, g.desk.roster
    names = [student, submission.student_id, submission.owner.name]
    for row in roster.rows_of(submission) if roster else ():
        cells = roster.sheet.rows[row.number]
        names += [cells[n] for n in (*roster.name_columns, *roster.id_columns)]
    return " ".join(names).casefold()


@views.get("/review/<name>")
def review(name: str) -> Response:
    desk = g.desk
    student = desk.by_alias.get(name) or abort(404)
    grade, kept = desk.final[student], own_standing(desk.judged[student], desk.decisions).kept
    others = turned(sorted({*desk.queue, student}, key=str.casefold), student)
    rows = [(row, lapse_of(row, grade.submission)) for row in kept]
    return page("review", grade=grade, rows=rows, others=others)


@views.post("/review/<name>")
def decide_on(name: str) -> Response:
    desk, form = g.desk, request.form
    student = desk.by_alias.get(name) or abort(404)
    if "withdraw" in form:
        for row in unreplaced(desk.decisions.get(student, ())):
            if alias(row.what, row.id) == form["withdraw"]:
                desk.save([desk.withdrawal(row)], f"{student}: {row} withdrawn", request.path)
    else:
        require_seen([student])
        chosen = ("accept", HAND_IN_ONLY) if "accept" in form else (form["what"], typed("value"))
        made = desk.entry(student, *chosen, typed("comment"))
        if made.kind == "comment" and not (made.value or made.reason):
            raise ValueError("Type the comment.")
        desk.save([made], f"{student}: {made}", request.path)
    return to(url_for(".review", name=name))  # so that a second key press reaches nobody else


@views.post("/undo")
def undo() -> Response:
    desk, action = g.desk, g.desk.last_action
    if not action or action.id != request.form["action"]:  # a second click must not undo another
        return to()
    rows = (
        row
        for each in action.entries
        for row in unreplaced(desk.decisions.get(each.student, ()))
        if row.typed and row.what == each.what and row.kind != "comment"
    )
    stands = f". The row {row} in overrides.csv stands" if (row := next(rows, None)) else ""
    desk.save([], f"Undone: {action.told}{stands}", action.page, undoes=action.id)
    return to(request.script_root + action.page)
