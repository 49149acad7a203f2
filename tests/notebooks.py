"""Collectors that have nbval run MyST chapters, and exercise notebooks blank and solved."""

import jupytext
import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from bayeslib.practice.bank import chapter
from bayeslib.practice.notebooks.cells import is_text, notebook_text
from bayeslib.practice.notebooks.chapter import solved_notebook
from bayeslib.practice.problem import answer_id
from tests.figures import unchecked_figures


class Notebook(IPyNbFile):
    """A notebook that is read by `read`, and need not be an .ipynb file."""

    def read(self):
        return jupytext.read(self.path)

    def collect(self):
        self.nb = self.read()
        code_cells = [cell for cell in self.nb.cells if cell.cell_type == "code"]
        for number, cell in enumerate(code_cells):
            options = {"check": False, "check_exception": False, "skip": False}
            item = IPyNbCell.from_parent(
                self, name=f"Cell {number}", cell_num=number, cell=cell, options=options
            )
            # The cells of one notebook share a kernel, so they must share a worker.
            # xdist ignores a group whose name has square brackets in it.
            item.add_marker(pytest.mark.xdist_group(self.name))
            yield item


class Chapter(Notebook):
    def collect(self):
        yield from super().collect()
        item = Figures.from_parent(self, name="figures")
        item.add_marker(pytest.mark.xdist_group(self.name))
        yield item


class Figures(pytest.Item):
    def runtest(self):
        loose = unchecked_figures(self.path.read_text(encoding="utf-8"))
        assert not loose, f"These figures are in the prose but in no code cell: {loose}"


class Exercises(Notebook):
    """Runs blank as committed, or solved, and then asserts the verdict on every answer."""

    def __init__(self, *, solved, **kwargs):
        super().__init__(**kwargs)
        self.solved = solved

    def read(self):
        name = self.path.stem
        notebook = super().read()
        if self.solved:
            notebook = nbformat.reads(notebook_text(solved_notebook(name)), as_version=4)
        claim = "status == 'correct'" if self.solved else "status == 'unanswered'"
        for exercise in chapter(name):
            for label, asked in exercise.problem().question.answers.items():
                if not is_text(asked):
                    call = f"check({answer_id(exercise.id, label)!r}, {asked.variable})"
                    notebook.cells.append(nbformat.v4.new_code_cell(f"assert {call}.{claim}"))
        return notebook


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    collectors = yield
    if file_path.suffix == ".md" and "chapters" in file_path.parts:
        return [Chapter.from_parent(parent, path=file_path)]
    if file_path.suffix == ".ipynb" and file_path.parent.name == "exercises":
        return [
            Exercises.from_parent(
                parent,
                path=file_path,
                name=f"{file_path.name}({state})",
                nodeid=f"exercises/{file_path.name}({state})",
                solved=state == "solved",
            )
            for state in ("blank", "solved")
        ]
    return collectors
