"""A copy of the course, with a chapter dropped and one added. `.ci/own-course` also builds one."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from bayeslib.cli import app
from bayeslib.practice import course
from bayeslib.practice.course import BANK, EXPLORERS, TOC, bank_folders, chapters, own_course
from bayeslib.views import PictureError
from bayeslib.views.explorers import find, names
from tests.bare import code_of, run_bare

CONTENTS = """\
format: jb-book
root: chapters/00-welcome
parts:
  - chapters: [{file: chapters/00-primer}]
  - numbered: 1
    chapters:
      # - file: chapters/01-total-probability
      - file: chapters/02-bayes-theorem
      - file: chapters/essay
      - file: chapters/07-odds.md
"""
ODDS = """\
from bayeslib.practice import Exercise, Number

EXERCISES = [Exercise(id="long-odds", title="Long odds", level="core", prompt="Odds of 1 to 7?",
                      answer=Number(lambda: 1 / 8), hints=["Count the cases."], explanation="So.")]
"""
OWN_EXPLORER = """\
from bayeslib.views import bars
from bayeslib.views.explorers.model import Explorer, Frame

from ._rates import mean_rate

EXPLORER = Explorer({!r}, "Mine", {{}}, [], lambda state: Frame(bars({{}}), ""))
"""


@pytest.fixture
def copy(tmp_path, monkeypatch):
    for folder in ("chapters", BANK):
        shutil.copytree(own_course() / folder, tmp_path / folder)
    (tmp_path / TOC).write_text(CONTENTS)
    (tmp_path / "chapters/07-odds.md").write_text("---\n# A note\n---\n\n(odds)=\n# Long odds\n")
    (tmp_path / BANK / "07-odds").mkdir()
    (tmp_path / BANK / "07-odds/all.py").write_text(ODDS)
    monkeypatch.chdir(tmp_path / "exercises")
    course.use_course(lambda: course.course_around(tmp_path / "exercises"))
    yield tmp_path
    course.use_course(own_course)


def test_the_contents_name_order_and_number_the_chapters(copy):
    assert {name: each.heading for name, each in chapters().items()} == {
        "02-bayes-theorem": "Exercises 1: Bayes' theorem",
        "07-odds": "Exercises 3: Long odds",
    }
    assert bank_folders() == {copy / BANK, own_course() / BANK}


def test_its_notebooks_carry_its_exercises(copy):
    said = CliRunner().invoke(app, ["exercises", "out"])
    assert f"Using the course in {copy}" in said.output
    written = sorted((copy / "exercises/out").iterdir())
    assert [path.stem for path in written] == ["02-bayes-theorem", "07-odds"]
    assert all("use_course" in path.read_text("utf-8") for path in written)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        (BANK / "07-odds/again.py", ODDS, "long-odds"),
        (TOC, "parts: [", "not a table of contents"),
        (TOC, "", "not a table of contents"),
    ],
    ids=["repeated id", "not YAML", "empty"],
)
def test_a_fault_in_it_is_named_and_nothing_is_written(copy, file, text, cause):
    (copy / file).write_text(text)
    said = CliRunner().invoke(app, ["exercises", "out"])
    assert (said.exit_code, cause in said.output) == (1, True)
    assert not (copy / "exercises/out").exists()


def test_it_has_the_package_s_explorers_and_can_add_or_replace_one(copy, tmp_path_factory):
    shutil.rmtree(copy / EXPLORERS)
    (copy / EXPLORERS).mkdir()
    for name in ("long-odds", "monty-hall"):
        (copy / EXPLORERS / f"{name.replace('-', '_')}.py").write_text(OWN_EXPLORER.format(name))
    shown, titles = ("long-odds", "monty-hall", "simpson"), "Mine Mine Who gets the hard cases?"
    assert " ".join(find(name).title for name in shown) == titles

    CliRunner().invoke(app, ["exercises", "out"])
    set_up, *_ = code_of(json.loads((copy / "exercises/out/07-odds.ipynb").read_bytes()))
    show = f"from bayeslib.views.explorers import find; print(*(find(n).title for n in {shown}))"
    assert run_bare(tmp_path_factory.mktemp("student"), set_up, show) == [titles]


def test_with_no_folder_of_explorers_it_has_the_package_s(copy):
    shutil.rmtree(copy / EXPLORERS)
    assert find("coin").name in names()


def test_an_explorer_in_a_file_of_another_name_is_refused(copy):
    (copy / EXPLORERS / "odds.py").write_text(OWN_EXPLORER.format("long-odds"))
    with pytest.raises(PictureError, match=r"add chapters/explorers/long-odds\.py"):
        find("long-odds")
    with pytest.raises(PictureError, match=r'odds\.py must set EXPLORER = Explorer\("odds"'):
        find("odds")


def test_another_jupyter_book_is_not_taken_for_a_course(tmp_path):
    (tmp_path / TOC).write_text(CONTENTS)
    assert course.course_around(tmp_path) == own_course()
