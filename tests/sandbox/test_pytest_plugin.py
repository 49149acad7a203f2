"""`pytest --nbval-lax` with the plugin, run as an instructor would."""

import re
import subprocess
import sys

import pytest

from bayeslib.grading.setting.compose import write_assignment
from bayeslib.practice.bank import chapter
from bayeslib.practice.notebooks.chapter import chapter_notebook, code_cell, notebook_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Confinement needs Linux.")

CHAPTER = "01-total-probability"
COMMAND = ["pytest", "--nbval-lax", "-p", "bayeslib.grading.plugin", "-v"]


def run(folder, *words):
    finished = subprocess.run(
        [sys.executable, "-P", "-m", *words], cwd=folder, capture_output=True, text=True
    )
    results = dict(re.findall(r"::(\S+) (PASSED|FAILED)", finished.stdout))
    return finished, results


def test_one_result_for_each_exercise_and_nothing_runs_unconfined(tmp_path):
    first, *others = chapter(CHAPTER)
    notebook = chapter_notebook(CHAPTER, {first.id: (0, first.problem().solution)})
    escape = f"open({str(tmp_path / 'escaped')!r}, 'w')"
    notebook["cells"].append(code_cell("escape", escape))
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ada.ipynb").write_text(notebook_text(notebook), "utf-8")
    for name in ("conftest.py", "__init__.py", "test_mine.py"):
        (tmp_path / "class" / name).write_text(escape)

    finished, results = run(tmp_path, *COMMAND, "class")

    failed = [*(each.id for each in others), "needs-review"]  # A file was refused.
    assert results == {first.id: "PASSED"} | dict.fromkeys(failed, "FAILED")
    assert finished.returncode == 1
    assert not (tmp_path / "escaped").exists()


def test_an_assignment_is_marked_by_its_key(tmp_path):
    made = write_assignment("week", ["vampire-positive"], None, tmp_path)
    blank = made.notebook.read_text("utf-8")
    made.notebook.write_text(blank.replace(r"student_id = \"", r"student_id = \"ada"), "utf-8")
    finished, results = run(tmp_path, *COMMAND, str(made.notebook), f"--assignment={made.key}")
    assert results == {"vampire-positive": "FAILED"}
    assert "Give a number" in finished.stdout


def test_without_nbval_nothing_is_marked(tmp_path):
    (tmp_path / "ada.ipynb").write_text(notebook_text(chapter_notebook(CHAPTER)), "utf-8")
    finished, results = run(tmp_path, "pytest", "-p", "no:nbval", *COMMAND[2:], "ada.ipynb")
    assert (results, finished.returncode) == ({}, pytest.ExitCode.USAGE_ERROR)


def test_an_unreadable_notebook_fails_with_the_cause(tmp_path):
    (tmp_path / "ada.ipynb").write_text("")
    finished, results = run(tmp_path, *COMMAND, "ada.ipynb", f"--assignment={CHAPTER}")
    assert results == {"needs-review": "FAILED"}
    assert "empty" in finished.stdout
