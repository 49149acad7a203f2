"""A practice notebook is marked on the numbers that it asks about, whenever it was made."""

import shutil

from bayeslib.practice.bank import chapter
from bayeslib.practice.notebooks.cells import notebook_text
from bayeslib.practice.notebooks.chapter import solved_notebook
from tests.grading.commands import FIXTURES, bayeslib, gradebook

CHAPTER = "01-total-probability"
CHANCE_OF_A_SIX = """\
# die-then-coins has the numbers of draw 1.
def play_die_then_coins(trials, rng, **others):
    return np.mean(rng.integers(6, size=trials) == 0)
check("die-then-coins", play_die_then_coins, draw=0)"""


def test_released_and_new_notebooks_side_by_side(tmp_path):
    (folder := tmp_path / "in").mkdir()
    shutil.copy(FIXTURES / "released-practice.ipynb", folder / "released.ipynb")
    notebook = solved_notebook(CHAPTER)
    (folder / "new.ipynb").write_text(notebook_text(notebook), "utf-8")
    cell = next(cell for cell in notebook["cells"] if cell["id"] == "answer-die-then-coins")
    cell["source"] = CHANCE_OF_A_SIX
    (folder / "six.ipynb").write_text(notebook_text(notebook), "utf-8")
    bayeslib("grade", folder, "--out", tmp_path / "out")
    scores = {name: int(row["score"]) for name, row in gradebook(tmp_path / "out").items()}
    full = len(chapter(CHAPTER))
    assert scores == {"released": 15, "new": full, "six": full - 1}


def test_a_notebook_is_not_marked_on_exercises_that_joined_its_chapter_later(tmp_path):
    name = "05-sequential-updating"
    later = [each.id for each in chapter(name) if each.edition > 1]
    (folder := tmp_path / "in").mkdir()
    notebook = solved_notebook(name)
    (folder / "new.ipynb").write_text(notebook_text(notebook), "utf-8")
    notebook["cells"] = [c for c in notebook["cells"] if not c["id"].endswith(tuple(later))]
    (folder / "old.ipynb").write_text(notebook_text(notebook), "utf-8")
    bayeslib("grade", folder, "--out", tmp_path / "out")
    rows, full = gradebook(tmp_path / "out"), str(len(chapter(name)))
    scores = {student: (row["score"], row["max_score"]) for student, row in rows.items()}
    assert scores == {"new": (full, full), "old": ("15", "15")}
