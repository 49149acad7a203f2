"""Setting an assignment, and the student's side of it."""

import base64
import json
import re
import stat
import zlib

import nbformat
import pytest
from nbclient import NotebookClient

from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.paper import Paper, own_variant, tidy_id
from tests.grading.commands import PRIVATE, bayeslib


def packed(homework):
    return re.search(
        r'student_id, "(.*)"', "".join(homework.blank("").cell_with("Paper(")["source"])
    )[1]


def paper_for(homework, student_id):
    return Paper("hw1#0", lambda: student_id, packed(homework))


def points_of(composed):
    return {task.id: task.points for task in composed.assignment.tasks}


def test_a_later_pick_overrules_an_earlier_one(tmp_path):
    picks = ["4=2", "vampire-positive=0", "clinic.py", "clinic-table=1,5"]
    points = points_of(write_assignment("hw", picks, PRIVATE, tmp_path))
    public = {each.id: 2 for each in chapter("04-vampire-problem") if each.id != "vampire-positive"}
    private = {f"clinic-{kind}": 1 for kind in ("flagged", "choice", "function", "simulation")}
    assert points == public | private | {"clinic-table": 1.5}


@pytest.mark.parametrize("pick", ["week1.py", "week1", "private/week1.py", "week1-coin"])
def test_only_what_is_picked_leaves_a_private_folder(tmp_path, pick):
    (private := tmp_path / "private").mkdir()
    for week in ("week1", "week2"):
        (private / f"{week}.py").write_text(
            "from dataclasses import replace\n"
            "from bayeslib.practice.bank import find\n"
            f"EXERCISES = [replace(find('vampire-positive'), id='{week}-coin')]\n"
        )
    composed = write_assignment("hw", [pick], private, tmp_path)
    assert points_of(composed) == {"week1-coin": 1}
    assert "week2" not in composed.notebook.read_text() + composed.key.read_text()
    assert "Not picked:    week2.py" in str(composed)
    with pytest.raises(ValueError, match=r"as in `bayeslib assign hw2 week1\.py`"):
        write_assignment("hw2", [], private, tmp_path)


def test_the_whole_bank_can_be_one_assignment(tmp_path):
    written = write_assignment("all", list(chapters()), None, tmp_path)
    varies = {task.id: task.varies for task in written.assignment.tasks}
    for exercise in (each for name in chapters() for each in chapter(name)):
        differs = exercise.varies or any(
            a.options for a in exercise.problem().question.answers.values()
        )
        assert varies[exercise.id] == differs, exercise.id


@pytest.mark.parametrize(
    ("name", "picks", "cause"),
    [
        ("hw", [], "No exercise was picked"),
        ("hw", ["vampire-positiv"], "Did you mean 'vampire-positive'"),
        ("hw", ["vampire-problem"], "Did you mean '04-vampire-problem'"),
        ("hw", ["11"], "chapters are 1 to 10"),
        ("hw", ["1,2"], "Put a space between"),
        ("hw", ["4=lots"], "points are a number"),
        ("hw", ["4=-1"], "points are a number"),
        ("../hw", ["4"], "cannot name an assignment"),
        ('h"w', ["4"], "cannot name an assignment"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, name, picks, cause):
    with pytest.raises(ValueError, match=cause):
        write_assignment(name, picks, None, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_key_is_private_and_never_written_over(tmp_path):
    assert "Keep private" in bayeslib("assign", "hw", "vampire-positive", cwd=tmp_path)
    key = tmp_path / "keys/hw.key.json"
    before = key.read_bytes()
    (tmp_path / "handout/hw.ipynb").unlink()
    assert "exists" in bayeslib("assign", "hw", "vampire-positive", cwd=tmp_path, status=1)
    assert key.read_bytes() == before
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_nothing_of_a_solution_reaches_the_notebook(homework):
    unpacked = zlib.decompress(base64.b64decode(packed(homework))).decode()
    everything = homework.text.replace(packed(homework), "") + unpacked
    for problem in (each for task in homework.assignment.tasks for each in task.variants):
        secrets = [*problem.hints, problem.explanation, problem.solution]
        secrets += [slip.message for slip in problem.slips]
        secrets += [str(problem.question.draw)] if problem.question.draw else []
        assert [text for text in secrets if json.dumps(text)[1:-1] in everything] == []
    assert "0.85 * p" not in everything


def test_a_student_sees_the_question_that_the_key_marks(homework):
    seen = set()
    for number in range(40):
        paper = paper_for(homework, f" S{number} ")
        for task in homework.assignment.tasks:
            assert task.problem(f"s{number}", 0).question.markdown in paper.question(task.id)
        seen.add(homework.assignment.tasks[0].problem(f"s{number}", 0).expected)
    assert len(seen) > 15


@pytest.mark.parametrize("typed", ["ab123", " AB 123 ", "'ab123'", "“Ab123”", "\uff41b123\u200b"])
def test_an_id_is_the_same_however_it_is_typed(typed):
    assert tidy_id(typed) == "ab123"


def test_the_variant_of_an_id_is_fixed_for_ever():
    assert [own_variant(range(60), "an-id", each) for each in ("s1", "s2", "李")] == [14, 42, 3]


def test_check_confirms_only_the_form(homework):
    paper, right = paper_for(homework, "s1"), homework.blank("s1").problems["vampire-positive"]
    ready = "✎ Ready to hand in. Read as: {:.6g}\nIt is marked later, for the id s1."
    assert repr(paper.check("vampire-positive", right.expected)) == ready.format(right.expected)
    assert repr(paper.check("vampire-positive", "99.9%")) == ready.format(0.999)
    assert paper.check("vampire-positive", 95).status == "invalid"
    assert paper.check("vampire-positive", ...).status == "unanswered"


def test_a_changed_set_up_cell_says_how_to_mend_it(homework):
    with pytest.raises(ValueError, match="Copy it again"):
        Paper("hw1#0", lambda: "s1", packed(homework)[:-40]).question("vampire-positive")


@pytest.mark.parametrize(
    ("student_id", "said"), [("", "Type your student id"), ("s1", "Ready to hand in")]
)
def test_the_notebook_runs_in_a_students_own_kernel(homework, student_id, said):
    work = homework.solved(student_id) if student_id else homework.blank("")
    notebook = nbformat.reads(work.saved().decode(), as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook).execute()
    checks = [cell for cell in notebook.cells if "handout.check(" in cell.source]
    assert [said in str(cell.outputs) for cell in checks] == [True] * 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:500], "not a whole key"),
        (lambda text: '{"cells": []}', "not a whole key"),
        (lambda text: text.replace('"format": 3', '"format": 4'), "Upgrade bayeslib"),
    ],
)
def test_a_key_that_cannot_be_used_says_why(homework, tmp_path, change, cause):
    (tmp_path / "key").write_text(change(homework.key.read_text()))
    with pytest.raises(ValueError, match=cause):
        read_key(tmp_path / "key")
