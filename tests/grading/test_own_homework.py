"""One homework with files, a tolerance, shuffled options and a formula: set, done and marked."""

import shutil

import pytest

from bayeslib.grading.setting.amending import amend_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.files import MOST_BYTES
from tests.book.reading import right_answer
from tests.grading.commands import FIXTURES, bayeslib, gradebook
from tests.grading.work import blank_work, solved_work
from tests.practice.handouts import job, opened

pytestmark = pytest.mark.xdist_group("own-homework")

ASSIGN = ["assign", "hw", "village.py", "--private", "private"]
PICTURE = "data:image/png;base64,"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("village")
    shutil.copytree(FIXTURES / "village", folder / "private")
    bayeslib(*ASSIGN, "--paper", "3", cwd=folder)
    return folder


@pytest.fixture
def private(tmp_path):
    return shutil.copytree(FIXTURES / "village", tmp_path / "private")


def test_it_is_done_in_jupyter_and_in_the_page_and_both_are_marked(course, jupyter):
    text, key = (course / "handout/hw.ipynb").read_text("utf-8"), course / "keys/hw.key.json"
    assignment = read_key(key)
    (handed_in := course / "class").mkdir()
    work = solved_work(text, assignment, "ann")
    jupyter.run(work.cells)
    shown = str([cell.get("outputs") for cell in work.cells])
    assert (shown.count("✎ Ready to hand in. "), PICTURE in shown) == (6, True)
    (handed_in / "ann.ipynb").write_bytes(work.saved())
    (handed_in / "cy.ipynb").write_bytes(blank_work(text, assignment, "cy").saved())

    handout = opened(text)["handout"]
    typed = {t.id: {"typed": right_answer(t.problem("bo", 0))} for t in assignment.tasks}
    said = [job("homework.check", handout, "bo", name, typed[name]) for name in typed]
    assert [each["heading"] for each in said] == ["✎ Ready to hand in"] * 6
    first = job("homework.sheet", handout, "bo")["questions"][0]["fields"]
    assert (PICTURE in first, 'download="wells.csv"' in first) == (True, True)
    download = job("homework.notebook", handout, "bo", typed)["text"]
    (handed_in / "bo.ipynb").write_text(download, "utf-8")

    bayeslib("grade", "class", "--out", "marks", "--assignment", key, cwd=course)
    scores = {name: row["score"] for name, row in gradebook(course / "marks").items()}
    assert scores == {"ann": "6", "bo": "6", "cy": "0"}
    assert PICTURE in (course / "marks/feedback/ann.html").read_text("utf-8")


def test_a_file_of_the_students_own_is_never_written_over(course, jupyter):
    work = blank_work(
        (course / "handout/hw.ipynb").read_text("utf-8"),
        read_key(course / "keys/hw.key.json"),
        "di",
    )
    jupyter.execute("open('wells.csv', 'w').write('mine')")
    jupyter.run(work.cells)
    assert "is not the question's" in str(work.cell_with("Paper(")["outputs"])
    assert jupyter.value("open('wells.csv').read()") == "'mine'"
    jupyter.execute("import os; os.remove('wells.csv')")


def test_paper_has_the_picture_and_the_data_and_moves_the_right_option(course):
    versions = [(course / f"paper/hw-{n}.html").read_text("utf-8") for n in (1, 2, 3)]
    assert all(PICTURE in each and "well,arsenic" in each for each in versions)
    letters = {each.partition(".</strong> The laboratory")[0][-1] for each in versions}
    assert letters == {"A", "B", "C"}


def test_the_key_holds_each_file_once(course):
    assert (course / "keys/hw.key.json").read_text("utf-8").count("$bytes") == 2


def test_the_right_option_can_be_corrected_without_moving_any(course, tmp_path, private):
    shutil.copytree(course / "keys", tmp_path / "keys", ignore=shutil.ignore_patterns("*.html"))
    text = (private / "village.py").read_text()
    text = text.replace('y": RIGHT, "The strip": "Why?"', 'y": "Why?", "The strip": RIGHT')
    (private / "village.py").write_text(text)
    amend_assignment("hw", [], private, tmp_path)
    tasks = [read_key(each / "keys/hw.key.json").tasks[3] for each in (course, tmp_path)]
    for student in "abcde":
        before, after = (task.problem(student, 0) for task in tasks)
        assert after.question == before.question
        assert after.question.options[after.expected] == "The strip"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text.replace(', "village.png"]', "]"), "The picture village.png would not"),
        (lambda text: text.replace('"village.png"]', '"map.png"]'), "There is no file map.png"),
        (lambda text: text.replace('["wells.csv", ', "["), "list it in `files`"),
        (lambda text: text.replace('"village.png"]', '"../a.png"]'), "with no folder"),
        (lambda text: text.replace('"village.png"]', '"large.csv"]'), "can carry 2 MB"),
    ],
)
def test_preview_finds_a_file_that_would_not_reach_the_student(private, spoil, said):
    (private / "large.csv").write_bytes(bytes(MOST_BYTES))
    (private / "village.py").write_text(spoil((private / "village.py").read_text()))
    assert said in bayeslib("preview", "--check", "--private", private, status=1)
