"""Writing a class's results, for `grade` and for the desk's button alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bayeslib.grading.handins.saved_class import write_record
from bayeslib.grading.marks.changes import changed_marks, score_of
from bayeslib.grading.marks.decision import THE_LATE, Decisions
from bayeslib.grading.marks.grades import Grade
from bayeslib.grading.marks.overrides import OVERRIDES, start_overrides
from bayeslib.grading.platforms.importing import filled_in, import_name
from bayeslib.grading.platforms.returning import ZIP_NAME, parcel_of
from bayeslib.grading.preflight import Prepared
from bayeslib.grading.reports.feedback import feedback_page, page_names
from bayeslib.grading.reports.gradebook import gradebook_text
from bayeslib.grading.reports.report import Results, report_page


def claim_results(prepared: Prepared) -> None:
    """Refuse, before anything is written, if a result would destroy somebody's file."""
    pages = page_names(each.owner.student for each in prepared.submissions).values()
    imports = [import_name(prepared.destination[0])] if prepared.destination else []
    feedback = (f"feedback/{name}" for name in pages)
    prepared.folder.claim(["gradebook.csv", "report.html", ZIP_NAME, *imports, *feedback])


def write_results(
    prepared: Prepared, graded: Iterable[tuple[Grade, Grade]], *, solutions: bool
) -> Results:
    """`graded` has each grade as judged and as decided. Its page is written as soon as it comes."""
    folder, destination = prepared.folder, prepared.destination
    pages = page_names(each.owner.student for each in prepared.submissions)
    final, scores = {}, {}
    for judged, grade in graded:
        final[grade.student], scores[grade.student] = grade, score_of(judged, grade)
        folder.write(f"feedback/{pages[grade.student]}", feedback_page(grade, solutions=solutions))
    grades = [final[student] for student in pages]
    after = prepared.record.after(prepared.submissions, {name: scores[name] for name in pages})
    changed = changed_marks(prepared.record, after)
    written = {student: folder.path / "feedback" / name for student, name in pages.items()}
    roster = destination[0] if destination else None
    parcel = parcel_of(written, prepared.submissions, prepared.record.histories, roster)
    strays = ", ".join(prepared.strays)
    notices = [*prepared.notices, *changed, *warnings_of(grades, prepared.decisions)]
    results = Results(
        prepared.assignments,
        grades,
        pages,
        notices + [f"Not notebooks, so passed over: {strays}"] * bool(strays),
        filled=filled_in(*destination, grades) if destination else None,
        parcel=replace(parcel, data=b""),  # the zip is large, and is not kept once it is written
    )
    folder.write("gradebook.csv", gradebook_text(results.assignments, results.grades))
    for each in filter(None, (results.filled, parcel)):
        folder.write(each.name, each.data)
    start_overrides(folder.path / OVERRIDES, results.assignments)
    folder.write("report.html", report_page(results))
    write_record(folder.path, after)
    return results


def warnings_of(grades: Sequence[Grade], decisions: Decisions) -> Iterator[str]:
    """Each warning once, with the students whom it concerns."""
    students = defaultdict(list)
    for grade in grades:
        for warning in dict.fromkeys(grade.warnings):
            students[warning].append(grade.student)
    yield from (f"{warning}: {', '.join(names)}." for warning, names in students.items())
    if THE_LATE in decisions and not any(grade.submission.late for grade in grades):
        yield (
            f"The rows for {THE_LATE} apply to nobody. Only Canvas's file names, Moodle's "
            "worksheet and `late` rows tell who is late."
        )
