"""`pytest --nbval-lax`, run as an instructor would, with the plugin that is installed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bayeslib.grading.setting.compose import write_assignment
from bayeslib.practice.bank import chapter
from bayeslib.practice.notebooks.cells import code_cell, notebook_of, notebook_text
from bayeslib.practice.notebooks.chapter import chapter_notebook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Confinement needs Linux.")

CHAPTER = "01-total-probability"
PLUGIN = "bayeslib.grading.plugin"
BLANK = notebook_text(chapter_notebook(CHAPTER))
OTHER = notebook_text(notebook_of([code_cell("sum", "1 + 1")]))
OWN_TESTS = {
    "conftest.py": "import pytest\n@pytest.fixture\ndef two(): return 2",
    "test_own.py": "def test_own(two): assert two == 2",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def run(folder, *words):
    command = [Path(sys.executable).with_name("pytest"), *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def results(folder, *words):
    output = run(folder, "--nbval-lax", "--nbval-current-env", "-v", *words).stdout
    return dict(re.findall(r"::([^:]+?) (PASSED|FAILED)", output)), output


def collected(folder, *words):
    return run(folder, "--nbval-lax", "--collect-only", "-q", *words).stdout


@pytest.mark.parametrize("named", ["class", "class/ada/work.ipynb"])
def test_one_result_for_each_exercise_and_nothing_runs_unconfined(tmp_path, named):
    first, *others = chapter(CHAPTER)
    notebook = chapter_notebook(CHAPTER, {first.id: (0, {"": first.problem().solution})})
    escape = f"open({str(tmp_path / 'escaped')!r}, 'w')"
    notebook["cells"].append(code_cell("escape", escape))
    beside = ["conftest.py", "__init__.py", "test_mine.py", "tests/conftest.py"]
    files = dict.fromkeys(beside, escape) | {"work.ipynb": notebook_text(notebook)}
    write(tmp_path / "class/ada", files)

    marks, output = results(tmp_path, named)

    marks.pop("needs-review", None)  # A file was refused.
    assert marks == {first.id: "PASSED"} | {each.id: "FAILED" for each in others}
    assert "class/ada are passed over" in output
    assert not (tmp_path / "escaped").exists()


def test_an_assignment_is_marked_by_its_key(tmp_path):
    made = write_assignment("week", ["vampire-positive"], None, tmp_path)
    blank = made.notebook.read_text("utf-8")
    made.notebook.write_text(blank.replace(r"student_id = \"", r"student_id = \"ada"), "utf-8")
    assert "Cell 0" not in collected(tmp_path, made.notebook)
    marks, output = results(tmp_path, made.notebook, "--assignment", made.key)
    assert marks == {"vampire-positive": "FAILED"}
    assert "Give a number" in output


def test_an_unreadable_notebook_fails_with_the_cause(tmp_path):
    write(tmp_path, {"ada.ipynb": ""})
    marks, output = results(tmp_path, "ada.ipynb", f"--assignment={CHAPTER}")
    assert marks == {"needs-review": "FAILED"}
    assert "empty" in output


def test_a_projects_own_tests_and_notebooks_are_left_alone(tmp_path):
    write(tmp_path, OWN_TESTS | {"other.ipynb": OTHER, "work.ipynb": BLANK})
    own = {"test_own": "PASSED", "Cell 0": "PASSED"}
    assert results(tmp_path)[0] == own | {each.id: "FAILED" for each in chapter(CHAPTER)}


@pytest.mark.parametrize("words", [["-p", PLUGIN], [f"--assignment={CHAPTER}"]])
def test_a_notebook_with_no_checks_can_be_called_a_hand_in(tmp_path, words):
    write(tmp_path, {"ada.ipynb": OTHER, "conftest.py": "open('escaped', 'w')"})
    output = collected(tmp_path, *words)
    assert "ada.ipynb" in output
    assert "Cell 0" not in output
    assert not (tmp_path / "escaped").exists()


def test_the_plugin_can_be_switched_off(tmp_path):
    write(tmp_path, {"ada.ipynb": BLANK})
    assert "ada.ipynb::Cell 0" in collected(tmp_path, "-p", f"no:{PLUGIN}")


def test_a_courses_own_notebooks_are_left_to_nbval(tmp_path):
    names = ["chapters/one.ipynb", "exercises/one.ipynb"]
    write(tmp_path, dict.fromkeys(names, BLANK) | {"_toc.yml": "", "exercises/bank/empty": ""})
    assert re.findall(r"(.+)::Cell 0", collected(tmp_path)) == names


def test_a_run_without_nbval_imports_nothing_and_keeps_its_own_options(tmp_path):
    conftest = "def pytest_addoption(parser): parser.addoption('--assignment')"
    test = """import sys
def test_modules():
    assert {"bayeslib_pytest", "bayeslib", "numpy"} & set(sys.modules) == {"bayeslib_pytest"}"""
    write(tmp_path, {"conftest.py": conftest, "test_own.py": test})
    assert "1 passed" in run(tmp_path, "-p", "no:nbval", "--assignment=1").stdout


def test_without_the_grade_extra_it_does_nothing_unless_it_is_asked_for(tmp_path, monkeypatch):
    write(
        tmp_path,
        {"ada.ipynb": BLANK, "absent.py": "import sys\nsys.modules['pathvalidate'] = None"},
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "ada.ipynb::Cell 0" in collected(tmp_path, "-p", "absent")
    assert "pathvalidate" in run(tmp_path, "--nbval-lax", "-p", "absent", "-p", PLUGIN).stderr
