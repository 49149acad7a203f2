"""A mark is what a real Jupyter kernel gives, and an answer that the student saw is never lost."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayeslib.grading.setting.assignment import chapter_assignment
from bayeslib.practice.bank import find
from tests.sandbox.sample import cells_of, grade_of

pytestmark = pytest.mark.xdist_group("as-in-jupyter")

ID, OTHER = "vampire-positive", "false-comfort"
CHAPTER = chapter_assignment("04-vampire-problem")
TWO = replace(CHAPTER, tasks=tuple(task for task in CHAPTER.tasks if task.id in (ID, OTHER)))
# The notebook's own record of its checks, from which Jupyter's mark is read.
SET_UP = """import numpy as np
from bayeslib import practice
from bayeslib.practice import DRAWS_ASKED, hint, progress, question
last = {}
def check(name, answer=None, draw=0):
    verdict = practice.check(name, answer, draw)
    if not draw and verdict.status != "unanswered":
        last[name] = bool(verdict)
    return verdict"""
MARK = "1 if (last[{0!r}] if {0!r} in last else check({0!r}, globals().get({1!r}))) else 0"


def spelt(source):
    """A cell, with P for the variable, RIGHT for its answer and CHECK for the check."""
    source = source.replace("CHECK", "check(ID, P)").replace("RIGHT", "5 / 49")
    return (
        source.replace("ID", f'"{ID}"')
        .replace("P ", "vampire_positive ")
        .replace("P)", "vampire_positive)")
    )


def marks_in(jupyter):
    return [int(jupyter.value(MARK.format(key, key.replace("-", "_")))) for key in (ID, OTHER)]


def notebook(*sources):
    return cells_of(SET_UP, *map(spelt, sources), "false_comfort = ...")


EARN = {
    "plain": ("P = RIGHT\nCHECK",),
    "the last output": ("RIGHT", "P = _\nCHECK"),
    "a numbered output": ("RIGHT", "0.9", "P = Out[2]\nCHECK"),
    "a numbered output after an empty cell": ("", "RIGHT", "0.9", "P = _2\nCHECK"),
    "a second try": ("P = 0.9\nCHECK", "second_try = RIGHT\ncheck(ID, second_try)"),
    "typed into check": ("P = 0.9\ncheck(ID, RIGHT)",),
    "inside if": ("P = 0.9\nif True:\n    check(ID, RIGHT)\nelse:\n    check(ID, 0.5)",),
    "inside for": ("for guess in (0.9, RIGHT):\n    print(check(ID, guess))",),
    "until it is right": (
        "for guess in (0.9, RIGHT, 0.5):\n    if check(ID, guess):\n        break",
    ),
    "inside a function": ("def go(x):\n    return check(ID, x)", "go(RIGHT)"),
    "no check": ("top = 5", "P = top / 49"),
    "below a blank": ("P = ...\nCHECK", "P = RIGHT"),
    "above a blank copy": ("P = RIGHT\nCHECK", "P = ...\nCHECK"),
    "reused afterwards": ("P = RIGHT\nCHECK", "P = 0.9"),
    "an error before the check": ("P = RIGHT\nprint(typo)\nCHECK",),
    "an error in another cell": ("1 / 0", "this is (not Python", "P = RIGHT\nCHECK"),
    "then practice on fresh numbers": (
        "P = RIGHT\nCHECK",
        "question(ID, 1)\ncheck(ID, 0.9, draw=1)",
    ),
    "a skip comment": ("# NBVAL_SKIP\nP = RIGHT\nCHECK",),
    "%run": ("%%writefile mine.py\nP = RIGHT", "%run mine.py", "CHECK"),
    "%pylab": ("%pylab inline", "P = divide(5, 49)\nplot([1])\nCHECK"),
    "%%capture": ("%%capture out\nprint(RIGHT)", "P = float(out.stdout)\nCHECK"),
    "%%time": ("%%time\nP = RIGHT\nCHECK",),
    "pip": ("!pip --version\n%pip --version\nP = RIGHT\nCHECK",),
    "a ThreadPool": (
        "from multiprocessing.pool import ThreadPool\n"
        "P = ThreadPool(4).map(float, [RIGHT])[0]\nCHECK",
    ),
    "await": ("import asyncio\nP = await asyncio.sleep(0, RIGHT)\nCHECK",),
    "pandas and SciPy": (
        "import pandas as pd\nfrom scipy import stats\n"
        "P = pd.Series([stats.bernoulli(RIGHT).pmf(1)]).sum()\nCHECK",
    ),
    "many outputs": ("for n in range(1500):\n    display(n)\nP = RIGHT\nCHECK",),
    "Windows line ends": ("top = 5\r\nP = (top /\r\n 49)\r\nCHECK\r\n",),
}
EARN_NOTHING = {
    "blank": ("P = ...\nCHECK",),
    "an error above it": ("print(typo)\nP = RIGHT\nCHECK",),
    "an unknown magic above it": ("%unheard_of\nP = RIGHT\nCHECK",),
    "%%timeit keeps no names": ("%%timeit -n1 -r1\nP = RIGHT", "CHECK"),
    "its helper is below": ("P = top / 49\nCHECK", "top = 5"),
    "then changed": ("P = RIGHT\nCHECK", "P = 0.9\nCHECK"),
    "another value checked": ("P = RIGHT\ncheck(ID, 0.9)",),
    "in a branch not taken": ("P = 0.9\nif False:\n    check(ID, RIGHT)",),
    "a misspelt hint above it": ("hint('vampire-pos')\nP = RIGHT",),
    "expected to raise": ("# NBVAL_RAISES_EXCEPTION\n1 / 0\nP = RIGHT\nCHECK",),
    "equal to everything": ("class Any:\n    def __eq__(*_): return True\nP = Any()\nCHECK",),
}
# The rest have a value, and none that they were given is right.
SEEN = set(EARN_NOTHING) - {"blank", "in a branch not taken"}


@pytest.mark.parametrize("name", EARN | EARN_NOTHING)
def test_an_edited_notebook_gets_jupyters_mark(runner, jupyter, name):
    cells = notebook(*(EARN | EARN_NOTHING)[name])
    jupyter.run(cells)
    grade = grade_of(runner, TWO, cells)
    assert [mark.score for mark in grade.marks] == marks_in(jupyter) == [name in EARN, 0]
    assert bool(grade.review) == (name in SEEN)


STATEMENTS = st.sampled_from(
    [
        *("P = RIGHT", "P = 0.9", "P = ...", "P = x", "P = _", "P = Out[2]", "del P "),
        *("x = RIGHT", "x = 0.5", "RIGHT", "false_comfort = 34 / 53", "print(typo)", "!true"),
        *("CHECK", "CHECK", "print(CHECK)", "check(ID, x)", "if not CHECK: P = RIGHT"),
        *("for y in (0.5, x): check(ID, y)", f"check({OTHER!r}, false_comfort)"),
    ]
)
SOURCES = st.lists(
    st.lists(STATEMENTS, min_size=1, max_size=3).map("\n".join), min_size=2, max_size=6
)


@settings(max_examples=40)
@given(SOURCES)
def test_a_generated_notebook_gets_jupyters_mark(runner, jupyter, sources):
    cells = cells_of(SET_UP, "false_comfort = ...", *map(spelt, sources))
    jupyter.run(cells)
    grade = grade_of(runner, TWO, cells)
    assert [mark.score for mark in grade.marks] == marks_in(jupyter)


OUT_OF_ORDER = ["x = RIGHT", "x = 0.5", "P = x", "P = x\nCHECK", "CHECK", "check(ID, 0.9)"]


@settings(max_examples=25)
@given(st.permutations(OUT_OF_ORDER), st.permutations(range(1, 7)))
def test_whatever_the_order_of_running_a_seen_mark_is_given_or_reviewed(
    runner, jupyter, sources, order
):
    cells = notebook(*sources)
    jupyter.run(cells, [0, *order])
    grade = grade_of(runner, TWO, cells)
    seen = jupyter.value(f"last.get({ID!r})") == "True"
    assert grade.marks[0].score or grade.marks[0].doubt or not seen


def review_of(runner, cells):
    grade = grade_of(runner, TWO, cells)
    assert grade.marks[0].score == 0
    return grade.marks[0].doubt


def test_a_lost_answer_is_told_with_both_values(runner, jupyter):
    jupyter.run(cells := notebook("x = RIGHT", "x = 0.5", "P = x\nCHECK"), [0, 2, 1, 3])
    assert review_of(runner, cells) == (
        "Its check saved 0.102041, which is right. The rerun gives 0.5."
    )


def test_a_deleted_helper_goes_to_review(runner, jupyter):
    jupyter.run(cells := notebook("x = RIGHT", "P = x\nCHECK"))
    del cells[1]
    assert "no value. Code cell 2, line 1 (vampire_positive = x), stopped with NameError" in (
        review_of(runner, cells)
    )


@pytest.mark.parametrize(
    "later", ["P = ...\nCHECK", "k = 1\ncheck(ID, 0.9, draw=k)", "check(ID, 0.9, 1)"]
)
def test_a_later_blank_or_fresh_numbers_hide_no_lost_answer(runner, jupyter, later):
    jupyter.run(cells := notebook("x = RIGHT", "P = x\nCHECK", later))
    del cells[1]
    assert "0.102041, which is right" in review_of(runner, cells)


def test_a_try_from_before_a_restart_hides_no_lost_answer(runner, jupyter):
    jupyter.run(cells := notebook("P = RIGHT\nCHECK", "check(ID, 0.9)"), [0, 1, 1, 2])
    jupyter.run(cells, [0, 1])
    assert "0.102041, which is right" in review_of(runner, cells)


def test_a_deleted_answer_that_progress_still_shows_goes_to_review(runner, jupyter):
    jupyter.run(cells := notebook("P = RIGHT\nCHECK", f"progress({CHAPTER.name!r})"))
    del cells[1]
    assert "shows it as right" in review_of(runner, cells)


def test_a_library_that_only_the_student_has_goes_to_review(runner, jupyter):
    jupyter.execute("open('only_mine.py', 'w').write('top = 5')")
    jupyter.run(cells := notebook("import only_mine", "P = only_mine.top / 49\nCHECK"))
    assert "NameError: name 'only_mine'" in review_of(runner, cells)


def test_a_missing_library_does_not_cast_doubt_on_what_the_student_saw_was_wrong(runner, jupyter):
    sources = ("import nothing_real", "P = 0.9\nCHECK", f"check({OTHER!r}, 34 / 53)")
    jupyter.run(cells := notebook(*sources))
    assert review_of(runner, cells) == ""


def test_saved_output_earns_nothing(runner, jupyter):
    jupyter.run(cells := notebook("P = RIGHT\nCHECK"))
    cells[1]["source"] = spelt("P = 0.9\nCHECK")
    assert "gives 0.9" in review_of(runner, cells)


@pytest.mark.parametrize(
    ("sources", "score"),
    [
        (["P = FRESH\ncheck(ID, P , draw=3)"], 1),
        (["ASKED", "P = FRESH"], 1),
        (["ASKED", "P = FRESH\ncheck(ID, P , draw=3)", "check(ID, 0.9)"], 1),
        (["ASKED", "P = RIGHT\nCHECK"], 0),
        (["P = RIGHT", "check(ID, 0.9, draw=3)"], 1),
        (["P = 0.9\nCHECK", "P = FRESH\ncheck(ID, P , draw=3)"], 0),
    ],
)
def test_the_numbers_are_those_that_were_asked(runner, sources, score):
    fresh, note = find(ID).problem(3).expected, f'DRAWS_ASKED["{ID}"] = 3'
    cells = notebook(
        *(each.replace("FRESH", repr(fresh)).replace("ASKED", note) for each in sources)
    )
    grade = grade_of(runner, TWO, cells)
    assert (grade.marks[0].score, grade.review) == (score, ())
