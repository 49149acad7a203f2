"""Correcting a key while its handout stays valid."""

import re
import shutil
import stat

import pytest

from bayeslib.grading.setting.amending import amend_assignment
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.kinds import judge
from tests.grading.commands import FIXTURES, PRIVATE, bayeslib
from tests.grading.term import ERRATUM, MILL, PICKS, edit


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    write_assignment("hw", PICKS, shutil.copytree(MILL, folder / "private"), folder)
    return folder


@pytest.fixture
def folder(released, tmp_path):
    return shutil.copytree(released, tmp_path / "course")


@pytest.fixture
def first_release(tmp_path):
    edit(
        shutil.copytree(PRIVATE, tmp_path / "private") / "clinic.py",
        r"A flag has a likelihood ratio of 18. Update $P(\text{ill}) = <<p>>$ on one.",
        r"$P(\text{ill}) = <<p>>$, and a flag is 18 times likelier if ill. Find the posterior.",
    )
    (tmp_path / "keys").mkdir()
    shutil.copy(FIXTURES / "format-1/quiz.key.json", tmp_path / "keys")
    return tmp_path


def amend(folder, picks=PICKS, name="hw"):
    return amend_assignment(name, picks, folder / "private", folder)


def variants(path):
    return {task.id: task.variants for task in read_key(path).tasks}


def handed_out(path):
    key = read_key(path)
    return key.stamp, [(t.points, [each.question for each in t.variants]) for t in key.tasks]


def test_every_student_keeps_their_numbers_and_gets_the_corrected_answer(folder, released):
    edit(folder / "private/mill.py", *ERRATUM)
    # A draw would now pass over most of the numbers that students were given.
    edit(
        folder / "private/mill.py", 'id="mill-share",', 'id="mill-share", where=lambda p: p < 0.35,'
    )
    said = amend(folder)
    old, new = folder / "keys/hw.before-1.key.json", folder / "keys/hw.key.json"
    assert handed_out(new) == handed_out(old)
    for problem in variants(new)["mill-share"]:
        p, d, _ = (int(each) / 100 for each in re.findall(r"(\d+)%", problem.question.prompt))
        assert problem.expected == pytest.approx(p * d + (1 - p) * 0.1)
    assert re.search("mill-share +corrected for", said)
    assert re.search("mill-odds +unchanged", said)
    assert old.read_bytes() == (released / "keys/hw.key.json").read_bytes()
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.glob("keys/*")} == {0o600}
    assert (folder / "handout/hw.ipynb").read_bytes() == (
        released / "handout/hw.ipynb"
    ).read_bytes()

    assert "Nothing has changed" in amend(folder, [])
    edit(folder / "private/mill.py", "Multiplies", "Says that an update multiplies")
    assert "hw.before-2.key.json" in amend(folder, ["mill-odds"])


@pytest.mark.parametrize(
    ("old", "new", "picks", "cause"),
    [
        ("So are 10%", "So are 20%", PICKS, "mill-share: its wording or numbers"),
        ("0.55, 0.9, 0.05", "0.52, 0.92, 0.1", PICKS, "mill-odds: its wording or numbers"),
        ("Why use odds?", "Why not?", PICKS, "mill-odds: its wording"),
        ('"Multiplies": 2', '"Multiplies": 3', PICKS, "mill-odds: its parts' points"),
        ("", "", ["mill-share=4"], "the handout gives it 3 points"),
        ("", "", ["mill.py", "mill-why=0"], r"(?s)gives it 2 points.*\*,ID,drop"),
        ("", "", ["vampire-positive"], "not in the handout"),
    ],
)
def test_what_the_handout_cannot_bear_is_refused(folder, released, old, new, picks, cause):
    edit(folder / "private/mill.py", old, new)
    edit(folder / "private/mill.py", *ERRATUM)
    with pytest.raises(ValueError, match=cause):
        amend(folder, picks)
    (key,) = folder.glob("keys/*")
    assert key.read_bytes() == (released / "keys/hw.key.json").read_bytes()


def test_a_key_of_format_1_keeps_its_rules(first_release):
    edit(first_release / "private/clinic.py", "lambda: 0.22", "lambda: 0.23")
    edit(first_release / "private/clinic.py", "0.05 + 0.85 * p", "0.05 + 0.8 * p")
    edit(first_release / "private/clinic.py", "share_flagged(0)]", "share_flagged(1)]")
    edit(first_release / "private/clinic.py", "(17 * p + 1)}", "(17 * p + 1.1)}")
    amend(first_release, [], "quiz")
    old, new = FIXTURES / "format-1/quiz.key.json", first_release / "keys/quiz.key.json"
    assert handed_out(new) == handed_out(old)
    problems = {name: own[0] for name, own in variants(new).items()}
    assert problems["clinic-table"].expected != variants(old)["clinic-table"][0].expected
    assert judge(problems["clinic-flagged"], problems["clinic-flagged"].expected + 0.2)
    assert problems["clinic-simulation"].runs is None
    assert all(task.keeps_calls for task in read_key(new).tasks)
    assert problems["clinic-simulation"].expected == 0.23
    returned = [each["returned"] for each in problems["clinic-function"].expected]
    assert returned == pytest.approx([0.13, 0.45, 0.05])


def test_a_key_of_format_1_takes_a_raised_dot_for_times():
    problem = variants(FIXTURES / "format-1/quiz.key.json")["clinic-flagged"][0]
    assert judge(problem, f"2·{problem.expected:.0f}/2").status == "correct"


def test_an_exercise_that_the_bank_has_reworded_is_kept_as_it_was(tmp_path):
    key = write_assignment("hw", ["vampire-positive"], None, tmp_path).key
    key.write_text(key.read_text().replace('"prompt": "', '"prompt": "Once. '))
    assert "vampire-positive  kept as it was" in amend_assignment("hw", [], None, tmp_path)
    assert list(key.parent.iterdir()) == [key]


def test_a_tolerance_can_be_taken_away(tmp_path):
    (private := tmp_path / "private").mkdir()
    (private / "die.py").write_text(
        "from bayeslib.practice import Exercise, Number\n"
        "six = Number(lambda: 1 / 6, tolerance=0.2)\n"
        'EXERCISES = [Exercise(title="A six", prompt="What is its chance?", answer=six)]'
    )
    key = write_assignment("hw", ["a-six"], private, tmp_path).key
    assert judge(variants(key)["a-six"][0], 0.19)
    edit(private / "die.py", ", tolerance=0.2", "")
    amend_assignment("hw", [], private, tmp_path)
    assert not judge(variants(key)["a-six"][0], 0.19)


def test_a_function_can_gain_a_call_but_not_contradict_its_example(tmp_path):
    private = shutil.copytree(PRIVATE, tmp_path / "private")
    write_assignment("hw", ["clinic-function"], private, tmp_path)
    edit(private / "clinic.py", "share_flagged(0)]", "share_flagged(0), share_flagged(1)]")
    amend(tmp_path, [])
    (problem,) = variants(tmp_path / "keys/hw.key.json")["clinic-function"]
    assert len(problem.question.calls) == len(problem.expected) == 4
    edit(private / "clinic.py", "0.85 * p", "0.8 * p")
    with pytest.raises(ValueError, match=r"the handout says that share_flagged\(0.1\) gives 0.135"):
        amend(tmp_path, [])


def test_an_exercise_that_cannot_be_found_stops_the_correction(folder):
    edit(folder / "private/mill.py", '"mill-share"', '"renamed"')
    with pytest.raises(ValueError, match="mill-share: it was not found"):
        amend(folder, [])


def test_the_answer_sheet_for_paper_is_corrected_too(tmp_path):
    shutil.copytree(MILL, tmp_path / "private")
    command = ["assign", "hw", "mill-share", "--private", "private", "--paper", "2"]
    bayeslib(*command, cwd=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.glob("*/*.html")}
    edit(tmp_path / "private/mill.py", *ERRATUM)
    with pytest.raises(ValueError, match="Add --paper"):
        amend(tmp_path, [])
    with pytest.raises(ValueError, match=r"hw-2\.html must be corrected"):
        amend_assignment("hw", [], tmp_path / "private", tmp_path, paper=1)
    bayeslib(*command, "--amend", cwd=tmp_path)
    changed = [path.name for path, data in before.items() if path.read_bytes() != data]
    assert (changed, len(before)) == (["hw.answers.html"], 3)
