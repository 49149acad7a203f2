"""From what a kernel handed back to marks. The judging happens here, outside the kernel."""

from dataclasses import replace

from bayeslib.grading.handins import Submission
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.other_numbers import fits_other_numbers
from bayeslib.grading.rule import Doubt, Judged, judged
from bayeslib.grading.sandbox import Job, Run
from bayeslib.grading.setting.assignment import Task
from bayeslib.practice.kinds.parts import readings_of
from bayeslib.practice.kinds.receipt import as_read
from bayeslib.practice.notebooks.cells import is_text
from bayeslib.practice.notebooks.chapter import asked_draws
from bayeslib.practice.notebooks.work import work_on
from bayeslib.practice.problem import answer_id

_MOST_NOTES = 20


def job_for(submission: Submission) -> Job | None:
    """What a kernel is to run, if there is anything."""
    assignment, notebook = submission.assignment, submission.notebook
    if not (assignment and notebook):
        return None
    student, student_id = submission.owner.student, submission.student_id
    draws = asked_draws("\n".join(notebook.cells))
    asked = [task.problem(student_id, draws.get(task.id, 0)) for task in assignment.tasks]
    key = {
        answer_id(whole.question.id, label): each
        for whole in asked
        for label, each in whole.answers.items()
        if each.question.calls
    }
    return Job(student, notebook.cells, tuple(each.question for each in asked), student_id, key)


def graded(submission: Submission, run: Run | None) -> Grade:
    """Judge each answer of a run."""
    job, notebook, student_id = job_for(submission), submission.notebook, submission.student_id
    if not (run and job and notebook and submission.assignment):
        return Grade(submission, reasons=submission.review)
    work = work_on(job.questions, notebook.sources)
    saved = notebook.checked
    asked = dict(zip(submission.assignment.tasks, work, strict=True))
    found = {task: judged(task, submission, own, run, saved) for task, own in asked.items()}
    if fits_other_numbers((task, each.problem, each.values) for task, each in found.items()):
        for task, own in asked.items():
            found[task] = judged(task, submission, own, run, saved, on_other_numbers=True)
    marks = tuple(_mark(task, student_id, each) for task, each in found.items())
    reasons = (*submission.review, *run.review)
    if not any(each.cells for each in work):
        reasons += ("None of the questions is in the notebook. Were they renamed?",)
    answers = [each for mark in marks for each in mark.parts or [mark]]
    if not any(mark.score for mark in marks) or any(a.outcome == "unanswered" for a in answers):
        reasons += submission.review_if_zero
    told = {each.verdict.diagnosis for each in answers}
    notes = [*dict.fromkeys(each.message for each in run.failures if each.message not in told)]
    return Grade(submission, marks, reasons, tuple(notes[:_MOST_NOTES]))


def _mark(task: Task, student_id: str, found: Judged) -> Mark:
    whole, readings = found.problem, readings_of(found.problem.question, found.values)

    def marked(label: str) -> Mark:
        asked, verdict = whole.answers.get(label, whole), found.verdict.part(label)
        if not student_id:  # In practice nobody marks prose: the student compares it with a model.
            verdict = replace(verdict, credit=verdict.credit + verdict.pending, pending=0)
        points, value = task.worth(whole, asked), found.values.get(label)
        question = replace(asked.question, prompt=whole.question.words)
        prose = readings[label].answer if is_text(question) else ""
        doubt = found.doubts.get(label, Doubt())
        return Mark(
            *(task, asked, verdict, points * verdict.credit, points, label),
            given="" if question.calls else as_read(question, value),
            prose=prose or "",
            accident="stopped" if isinstance(value, dict) and "stopped" in value else "",
            doubt=doubt.reason,
            alike=doubt.alike,
        )

    return replace(marked(""), parts=tuple(marked(part.question.title) for part in whole.parts))
