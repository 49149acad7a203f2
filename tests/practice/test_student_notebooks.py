"""The notebooks that `bayeslib exercises` writes."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

from bayeslib.cli import app
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from tests.practice.handouts import PREAMBLE
from tests.views.samples import EXPLORERS

COMMITTED = Path(__file__).parents[2] / "exercises"


def write(folder, *options):
    result = CliRunner().invoke(app, ["exercises", str(folder), *options])
    assert result.exit_code == 0, result.output
    return result.output


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")}


def test_the_committed_notebooks_are_fresh(tmp_path):
    write(tmp_path)
    assert contents(tmp_path) == contents(COMMITTED), "run `make exercises`"


def test_a_students_work_is_never_overwritten(tmp_path):
    mine = tmp_path / "02-bayes-theorem.ipynb"
    mine.write_text("my work")
    assert f"Kept {mine}" in write(tmp_path, "--solved")
    assert mine.read_text() == "my work"
    assert len(contents(tmp_path)) == len(chapters())


@pytest.fixture(scope="module")
def answered(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("solved"), "--solved")
    return folder


@pytest.mark.parametrize("name", chapters())
def test_solving_changes_only_the_answers(answered, name):
    blank, solved = (nbformat.read(f / f"{name}.ipynb", 4) for f in (COMMITTED, answered))
    nbformat.validate(solved)
    changed = [a.id for a, b in zip(blank.cells, solved.cells, strict=True) if a != b]
    assert changed == [
        f"part-{label}-{exercise.id}" if label else f"answer-{exercise.id}"
        for exercise in chapter(name)
        for label in exercise.problem().answers
    ]
    shown = "\n".join(cell.source for cell in blank.cells)
    for problem in (exercise.problem() for exercise in chapter(name)):
        secrets = [problem.explanation, *problem.hints, *(slip.message for slip in problem.slips)]
        assert [secret for secret in secrets if secret in shown] == []


def test_each_explorer_has_a_cell_of_its_own_in_some_notebook():
    cells = [cell for path in COMMITTED.glob("*.ipynb") for cell in nbformat.read(path, 4).cells]
    opened = [re.fullmatch(r'explore\("([\w-]+)".*\)', cell.source) for cell in cells]
    assert {found[1] for found in opened if found} == set(EXPLORERS)


def test_a_student_loads_no_large_library_but_numpy():
    code = f"{PREAMBLE}\ncheck('vampire-positive', 0.1)\nimport sys; print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    loaded = set(result.stdout.split())
    assert "bayeslib.practice" in loaded
    assert not loaded & {"matplotlib", "IPython", "nbformat", "scipy", "typer"}
