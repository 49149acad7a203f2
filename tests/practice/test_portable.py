"""Notebooks that carry their own code, in a Python that has NumPy and nothing else."""

import json

import pytest
from typer.testing import CliRunner

from bayeslib.cli import app
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.notebooks.cells import is_text
from bayeslib.practice.notebooks.chapter import solved_notebook
from tests.bare import code_of, run_bare

LAST = list(chapters())[-1]


@pytest.fixture(scope="module")
def solved():
    return code_of(solved_notebook(LAST, portable=True))


@pytest.mark.parametrize("installed", ["", "released = True", "__version__ = '0.1.9'"])
def test_a_chapter_s_notebook_runs_with_no_package_or_an_old_one(solved, tmp_path, installed):
    if installed:
        (tmp_path / "site/bayeslib").mkdir(parents=True)
        (tmp_path / "site/bayeslib/__init__.py").write_text(installed)
    total = sum(not is_text(each.problem().question) for each in chapter(LAST))
    assert run_bare(tmp_path, *solved, f"print(progress({LAST!r}))")[0].startswith(
        f"**{total} of {total} "
    )


def test_with_the_package_installed_the_set_up_unpacks_nothing(solved, tmp_path):
    assert run_bare(tmp_path, solved[0], "print(Joint.__name__)", options=()) == ["Joint"]
    assert list((tmp_path / "temp").iterdir()) == []


def test_a_handout_runs_alone_and_carries_no_way_to_an_answer(tmp_path):
    picks = ["vampire-positive", str(chapters()[LAST].number)]
    assert CliRunner().invoke(app, ["assign", "hw", *picks, "--out", str(tmp_path)]).exit_code == 0
    _, *cells = code_of(json.loads((tmp_path / "handout/hw.ipynb").read_bytes()))
    said = run_bare(
        tmp_path, "student_id = 'ann'", *cells, "print(handout.check('vampire-positive', '0·3'))"
    )
    assert "Ready to hand in" in said[0]
    carried = {part for path in (tmp_path / "temp").rglob("*") for part in path.parts}
    assert "paper.py" in carried
    assert not carried & {"bank", "course", "grading", "chapters"}
