"""Generated students type in the page. The grader must find in their downloads what it found."""

import json
import os
import random
import subprocess
import sys
from itertools import cycle

import pytest

from bayeslib.grading.handins import Owner, Submission
from bayeslib.grading.handins.notebooks import read_notebook
from bayeslib.grading.marks.marking import graded, job_for
from bayeslib.grading.setting.assignment import chapter_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.bank import chapter
from bayeslib.practice.notebooks.from_page import check_typed
from tests.book.reading import VAMPIRES, right_answer, wrong_answer
from tests.practice.handouts import WORKED, job, opened

# Lines under an answer. OTHER is another exercise's variable.
HARMLESS = [
    "runs = [1, 2]\nmin, max = min(runs), max(runs)\nsum = len = range = 0",
    "check = handout = paper = hint = progress = get_ipython = None",
    "def check(*values):\n    return values",
    "OTHER = 0.5",
    "from numpy import *",
    "import random\nrandom.seed = np.random.seed = 1",
    "student_id = 'another'",
    "display('done')",
]
SPOILING = [
    "np = Fraction = Distribution = birds = visitors = None",
    "np.mean = np.sum = np.where = None",
    "np.seterr(all='raise')",
    "from bayeslib.data import penguins\nglobals().get('birds', penguins()).clear()",
    "print(OTHER)",
    "print(runs)",
    "1 / 0",
    "%matplotlib inline",
    "!ls",
    "solution('vampire-positive')",
    "raise SystemExit",
    "while True: print('x' * 999)",
    "if (",
]
ABOVE = ["", "from __future__ import annotations\n", "assert min(1, 2) + np.sum([1]) == 2\n"]
NUMBERS = ["{}", "max(0, {})", "(check := {})", "(np := {})", "{} + 0 * OTHER", "np.mean([{}])"]


class Student:
    """Habits are dealt in turn, so a small class has them all."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        dealt = (HARMLESS + SPOILING, ABOVE, NUMBERS)
        self.below, self.above, self.numbers = (cycle(self.rng.sample(h, len(h))) for h in dealt)

    def typed(self, problem, others):
        if problem.parts:
            return {part.question.title: self.typed(part, others) for part in problem.parts}
        answer = (right_answer if self.rng.random() < 0.85 else wrong_answer)(problem)
        other = self.rng.choice(others)
        if problem.question.calls:
            return f"{next(self.above)}{answer}\n{next(self.below)}".replace("OTHER", other)
        if problem.question.kind == "number":
            return next(self.numbers).format(answer).replace("OTHER", other)
        return answer

    def answers(self, problems):
        """By exercise, with a few left blank."""
        variables = [problem.question.variable for problem in problems]
        return {
            p.question.id: self.typed(p, [v for v in variables if v != p.question.variable])
            for p in problems
            if self.rng.random() < 0.9
        }


def grades_of(runner, assignment, texts):
    notebooks = [read_notebook(text.encode()) for text in texts]
    submissions = [
        Submission(Owner(str(number)), assignment, notebook, *notebook.student_ids)
        for number, notebook in enumerate(notebooks)
    ]
    runs = {run.name: run for run in runner.run([*map(job_for, submissions)])}
    grades = [graded(each, runs[each.owner.student]) for each in submissions]
    assert [g.reasons for g in grades] == [()] * len(grades)
    answers = [each for g in grades for mark in g.marks for each in mark.parts or [mark]]
    assert [each.doubt for each in answers if "is right" in each.doubt] == []
    return grades


def download(problems, typed, **said):
    answers = {
        name: {"draw": problems[name].question.draw, "typed": each, **said}
        for name, each in typed.items()
    }
    return job("downloads.notebook", VAMPIRES, answers)


def test_a_chapters_mark_is_the_pages_count(runner):
    student, texts, counts = Student(1), [], []
    for number in range(4):
        draws = {e: e.draws.after(number) if number else e.draws.first for e in chapter(VAMPIRES)}
        problems = {each.id: each.problem(draw) for each, draw in draws.items()}
        typed = student.answers(list(problems.values()))
        counts.append({n for n in typed if check_typed(problems[n], typed[n])[0].finished})
        texts.append(download(problems, typed)["text"])
    grades = grades_of(runner, chapter_assignment(VAMPIRES), texts)
    assert [{m.task.id for m in g.marks if m.verdict.finished} for g in grades] == counts
    assert all(3 < len(count) < len(problems) for count in counts)


@pytest.mark.parametrize(("version", "size"), [(1, 12), (2, 3)])
def test_an_assignment_is_marked_as_the_page_read_it(runner, version, size):
    assignment = read_key(WORKED[version].with_name("quiz.key.json"))
    handout = opened(WORKED[version].read_bytes())["handout"]
    student, texts, expected = Student(version), [], []
    for student_id in (f"s{number}" for number in range(size)):
        problems = {task.id: task.problem(student_id, 0) for task in assignment.tasks}
        typed = student.answers(list(problems.values()))
        answers = {name: {"typed": each} for name, each in typed.items()}
        texts.append(job("homework.notebook", handout, student_id, answers)["text"])
        credits = {name: check_typed(problems[name], typed[name])[0].credit for name in typed}
        expected.append(dict.fromkeys(problems, 0) | credits)
        for name in (name for name, credit in credits.items() if credit == 1):
            said = job("homework.check", handout, student_id, name, answers[name])
            assert said["status"] == "pending"
    grades = grades_of(runner, assignment, texts)
    assert [{m.task.id: m.verdict.credit for m in g.marks} for g in grades] == expected
    assert {0, 1} <= {credit for each in expected for credit in each.values()}


def test_code_pasted_with_its_prompts_counts_in_both(runner):
    assignment = read_key(WORKED[1].with_name("quiz.key.json"))
    handout = opened(WORKED[1].read_bytes())["handout"]
    answer = {"typed": ">>> def share_flagged(p):\n...     return 0.05 + 0.85 * p\n..."}
    assert job("homework.check", handout, "s1", "clinic-function", answer)["status"] == "pending"
    text = job("homework.notebook", handout, "s1", {"clinic-function": answer})["text"]
    (grade,) = grades_of(runner, assignment, [text])
    assert [mark.score for mark in grade.marks] == [0, 0, 0, 1, 0]


def test_a_chapters_download_names_the_unchecked_answers():
    first, second = (each.problem() for each in chapter(VAMPIRES)[:2])
    problems = {each.question.id: each for each in (first, second)}
    typed = {first.question.id: right_answer(first), second.question.id: ""}
    unchecked = download(problems, typed, checked=False)
    assert unchecked["message"].endswith(f": 4.1 ({first.question.title}).")
    assert unchecked["message"] in unchecked["text"]
    assert download(problems, typed, checked=True)["message"] == ""


def test_a_student_goes_on_in_jupyter(jupyter):
    file = opened(WORKED[1].read_bytes())
    file["answers"]["clinic-flagged"]["typed"] = "visitors * 0 + 7"
    file["answers"]["clinic-function"]["typed"] += "\nmin = check = handout = 3\nprint('mine')"
    text = job("homework.notebook", file["handout"], "s1", file["answers"])["text"]
    cells = json.loads(text)["cells"]
    jupyter.run(cells)
    shown = {cell["id"]: str(cell.get("outputs")) for cell in cells}
    assert [name for name in shown if "'error'" in shown[name]] == []
    assert "Read as: 7" in shown["answer-1"]
    assert "mine" in shown["answer-4"]
    assert "Ready to hand in" in shown["answer-4"]
    assert jupyter.value("min(share_flagged(0), clinic_flagged)") == "0.05"

    source = "".join(next(cell for cell in cells if cell["id"] == "answer-4")["source"])
    _, outputs = jupyter.execute(source.replace("return 0.05 + 0.85 * p", "print(p)"))
    assert "prints its result" in outputs[-1]["data"]["text/html"]


WITH_AN_OLD_PACKAGE = """
import json, sys, bayeslib, IPython
bayeslib.__version__ = "0.1.0"
shell = IPython.InteractiveShell.instance()
for cell in json.load(sys.stdin)["cells"]:
    if cell["cell_type"] == "code":
        shell.run_cell("".join(cell["source"])).raise_error()
print(sys.modules["bayeslib"].__file__)
"""


def test_a_download_carries_all_that_it_needs(tmp_path):
    file = opened(WORKED[1].read_bytes())
    file["answers"]["clinic-function"]["typed"] += "\nfrom bayeslib.data import penguins"
    text = job("homework.notebook", file["handout"], "s1", file["answers"])["text"]
    places = {"TMPDIR": str(tmp_path), "IPYTHONDIR": str(tmp_path), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", WITH_AN_OLD_PACKAGE]
    shown = subprocess.check_output(command, input=text.encode(), env=os.environ | places).decode()
    assert shown.count("Ready to hand in") == 5
    assert str(tmp_path) in shown.splitlines()[-1]
