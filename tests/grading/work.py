"""One student's copy of an assignment, filled in, with the mark that it should get."""

import json
from dataclasses import dataclass, field

import pytest

from bayeslib.practice.kinds.forms import table_code
from bayeslib.practice.notebooks.chapter import asked_draws, code_cell


@dataclass
class Work:
    """`marks` holds the planted points by exercise, and `review` a phrase of the planted reason."""

    notebook: dict
    problems: dict
    points: dict
    marks: dict
    review: str = ""
    data: bytes | None = None
    earlier: list = field(default_factory=list)
    jupyter: object = None
    never_finished: list = field(default_factory=list)

    def run(self):
        """Run and save in Jupyter, once."""
        if self.jupyter:
            code = [cell for cell in self.cells if cell["cell_type"] == "code"]
            places = [n for n, cell in enumerate(code) if cell not in self.never_finished]
            self.jupyter.run(self.cells, places)
        self.jupyter = None

    @property
    def cells(self):
        return self.notebook["cells"]

    def cell_with(self, text):
        code = (cell for cell in self.cells if cell["cell_type"] == "code")
        return next(cell for cell in code if text in "".join(cell["source"]))

    def answer_cell(self, exercise_id):
        return self.cell_with(f'check("{exercise_id}"')

    def edit(self, cell, old, new):
        source = "".join(cell["source"])
        assert old in source
        cell["source"] = source.replace(old, new).splitlines(keepends=True)

    def answer(self, exercise_id, code, *, right):
        starter = self.problems[exercise_id].question.starter
        self.edit(self.answer_cell(exercise_id), starter, code)
        self.marks[exercise_id] = self.points[exercise_id] if right else 0

    def solve(self, exercise_id):
        self.answer(exercise_id, self.problems[exercise_id].solution, right=True)

    def slip(self, exercise_id, which=0):
        """Give a known wrong answer, where the exercise has one that can be typed."""
        problem = self.problems[exercise_id]
        asked = problem.question
        if problem.slips and not asked.calls:
            value = problem.slips[which % len(problem.slips)].value
            code = f"{asked.variable} = {value!r}"
            if asked.kind == "table":
                code = table_code(asked.variable, problem.expected | value)
            self.answer(exercise_id, code, right=False)
            if asked.by_row:
                rows = problem.expected
                right = [
                    value.get(row, rows[row]) == pytest.approx(rows[row], 0.005) for row in rows
                ]
                self.marks[exercise_id] = self.points[exercise_id] * sum(right) / len(rows)

    def insert_after(self, cell, code):
        self.cells.insert(self.cells.index(cell) + 1, code_cell(f"added-{len(self.cells)}", code))

    def insert_before(self, cell, code):
        added = code_cell(f"added-{len(self.cells)}", code)
        self.cells.insert(self.cells.index(cell), added)
        return added

    def saved(self):
        return json.dumps(self.notebook, indent=1).encode() if self.data is None else self.data


def blank_work(text, assignment, student_id=""):
    """The notebook in `text`, with the student's id typed in if it asks for one."""
    draws = asked_draws("\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"]))
    problems = {
        task.id: task.problem(student_id, draws.get(task.id, 0)) for task in assignment.tasks
    }
    points = {task.id: task.points for task in assignment.tasks}
    work = Work(json.loads(text), problems, points, dict.fromkeys(points, 0))
    if student_id:
        work.edit(work.cell_with("student_id ="), '""', f'"{student_id}"')
    return work


def solved_work(text, assignment, student_id=""):
    work = blank_work(text, assignment, student_id)
    for exercise_id in work.problems:
        work.solve(exercise_id)
    return work
