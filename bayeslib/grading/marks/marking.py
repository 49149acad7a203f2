"""From what a kernel handed back to marks. The judging happens here, outside the kernel."""

from dataclasses import replace
from typing import Any

from bayeslib.grading.handins import Submission
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.sandbox import Answer, Job, Run
from bayeslib.grading.setting.assignment import Task
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.judge import judge
from bayeslib.practice.kinds.reading import read
from bayeslib.practice.kinds.receipt import as_read
from bayeslib.practice.notebooks.chapter import asked_draws
from bayeslib.practice.problem import Problem

_NOTHING_FOUND = "No cell gives any of the answers a value. Were they renamed?"


def job_for(submission: Submission) -> Job | None:
    """What a kernel is to run, if there is anything. It carries questions and never answers."""
    assignment, notebook = submission.assignment, submission.notebook
    if not (assignment and notebook):
        return None
    student, student_id = submission.owner.student, submission.student_id
    draws = asked_draws("\n".join(notebook.cells))
    asked = (task.problem(student_id, draws.get(task.id, 0)) for task in assignment.tasks)
    questions = tuple(problem.question for problem in asked)
    return Job(student, notebook.cells, questions, student_id, notebook.shown)


def graded(submission: Submission, run: Run | None) -> Grade:
    """Judge each answer of a run."""
    if not (run and submission.assignment):
        return Grade(submission, reasons=submission.review, judged_reasons=submission.review)
    tasks = submission.assignment.tasks
    marks = tuple(_mark(task, submission.student_id, run.answers[task.id]) for task in tasks)
    reasons = (*submission.review, *run.review)
    if all(answer.accident == "missing" for answer in run.answers.values()):
        reasons += (_NOTHING_FOUND,)
    if not any(mark.score for mark in marks):
        reasons += submission.review_if_zero
    return Grade(submission, marks, reasons, run.notes, judged_reasons=reasons)


def _mark(task: Task, student_id: str, answer: Answer) -> Mark:
    def marked(asked: Problem, verdict: Verdict, captured: Any, label: str = "") -> Mark:
        if not student_id:  # In practice nobody marks prose: the student compares it with a model.
            verdict = replace(verdict, credit=verdict.credit + verdict.pending, pending=0)
        points = task.worth(problem, asked)
        # How the story writes its numbers tells how to read a part's.
        question = replace(asked.question, prompt=problem.question.markdown)
        return Mark(
            task,
            asked,
            verdict,
            points * verdict.credit,
            points,
            label,
            given="" if question.calls else as_read(question, captured),
            prose=(question.kind == "written" and read(question, captured).answer) or "",
            accident=answer.accident or "",
        )

    problem = task.problem(student_id, answer.draw)
    lost = Verdict("unanswered" if answer.accident == "missing" else "invalid", answer.message)
    verdict = lost if answer.accident else judge(problem, answer.captured)
    verdicts = {each.label: each for each in verdict.parts}
    captures = answer.captured["parts"] if verdicts else {}
    parts = tuple(
        marked(part, verdicts.get(label, verdict), captures.get(label), label)
        for part in problem.parts
        for label in [part.question.title]
    )
    doubt = "" if verdict.finished else answer.doubt
    return replace(marked(problem, verdict, answer.captured), parts=parts, doubt=doubt)
