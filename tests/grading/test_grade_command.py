"""`bayeslib grade`, with real kernels."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from bayeslib.grading.setting.assignment import chapter_assignment
from bayeslib.practice.bank import chapter, find
from bayeslib.practice.course import chapters
from bayeslib.practice.notebooks.chapter import chapter_notebook
from tests.grading.commands import FIXTURES, PROGRAMS, bayeslib, gradebook, page_text
from tests.grading.work import blank_work

VAMPIRES = "04-vampire-problem"


def practice_work():
    return blank_work(json.dumps(chapter_notebook(VAMPIRES)), chapter_assignment(VAMPIRES))


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.iterdir()}


def test_every_solved_notebook_gets_full_marks(tmp_path):
    bayeslib("exercises", tmp_path / "in", "--solved")
    bayeslib("grade", tmp_path / "in", "--out", tmp_path / "out")
    scores = {
        name: (row["score"], row["max_score"]) for name, row in gradebook(tmp_path / "out").items()
    }
    assert scores == {name: (str(len(chapter(name))),) * 2 for name in chapters()}


def test_a_folder_of_practice_notebooks(tmp_path):
    half, slipped = practice_work(), practice_work()
    for exercise_id in list(half.problems)[::2]:
        half.solve(exercise_id)
    slipped.slip("vampire-positive")
    redrawn = find("vampire-positive").problem(3).solution
    notebooks = {
        "blank": practice_work().saved(),
        "half": half.saved(),
        "slipped": slipped.saved(),
        "redrawn": json.dumps(
            chapter_notebook(VAMPIRES, {"vampire-positive": (3, {"": redrawn})})
        ).encode(),
        "broken": half.saved()[:200],
    }
    for name, data in notebooks.items():
        (tmp_path / f"{name}.ipynb").write_bytes(data)
    for _ in range(2):  # the second run must not take the first one's results for hand-ins
        assert "passed over" not in bayeslib("grade", ".", "--out", "marks", cwd=tmp_path)

    rows = gradebook(tmp_path / "marks")
    assert list(rows["half"]) == ["student", "status", "score", "max_score", *half.problems, "late"]
    assert {name: (row["status"], row["score"]) for name, row in rows.items()} == {
        "blank": ("graded", "0"),
        "half": ("graded", f"{sum(half.marks.values()):g}"),
        "slipped": ("graded", "0"),
        "redrawn": ("graded", "1"),
        "broken": ("review", ""),
    }
    diagnosis = slipped.problems["vampire-positive"].slips[0].message
    assert diagnosis in page_text(tmp_path / "marks/feedback/slipped.html")
    assert {path.stem: path.read_bytes() for path in tmp_path.glob("*.ipynb")} == notebooks


def test_a_students_text_stays_text(tmp_path, homework, browser):
    markup = "<img src=x onerror=alert(1)>"
    work = homework.blank("s1")
    work.answer("vampire-positive", f"vampire_positive = float({markup!r})", right=False)
    work.answer("clinic-flagged", f"clinic_flagged = {markup!r}", right=False)
    (tmp_path / f"=1+1;@A1 {markup}.ipynb").write_bytes(work.saved())
    bayeslib("grade", tmp_path, "--out", tmp_path, "--assignment", homework.key)
    assert list(gradebook(tmp_path)) == [f"'=1+1;'@A1 {markup}"]
    page = browser.new_page()
    for path, times in [(tmp_path / "report.html", 2), (*(tmp_path / "feedback").iterdir(), 3)]:
        page.goto(path.as_uri())
        assert page.locator("img[src=x]").count() == 0
        assert page.inner_text("main").count(markup) >= times
    page.close()


def test_a_regrade_runs_only_what_has_changed(tmp_path, homework):
    key, out = shutil.copy(homework.key, tmp_path), tmp_path / "out"
    (folder := tmp_path / "in").mkdir()
    for name in ("ann", "bob", "cy"):
        (folder / f"{name}.ipynb").write_bytes(homework.solved(name).saved())
    command = ["grade", folder, "--out", out, "--assignment", key]
    bayeslib(*command)
    first = snapshot(out / "runs")

    (folder / "bob.ipynb").write_bytes(homework.blank("bob").saved())
    (folder / "cy.ipynb").unlink()
    (tmp_path / "hw1.key.json").write_text(
        homework.key.read_text().replace('"points": 3', '"points": 5', 1)
    )
    bayeslib(*command, "--without", "cy")
    second = snapshot(out / "runs")
    assert {name: row["score"] for name, row in gradebook(out).items()} == {"ann": "10", "bob": "0"}
    assert (len(second), len(first.items() & second.items())) == (2, 1)
    assert sorted(path.name for path in (out / "feedback").iterdir()) == ["ann.html", "bob.html"]

    bayeslib(*command, "--timeout", 30)
    assert not second.keys() & (third := snapshot(out / "runs")).keys()
    bayeslib("grade", "--out", out)  # or a slow answer would lose its mark
    assert snapshot(out / "runs") == third


def test_a_decision_belongs_to_the_hand_in_that_it_judged(tmp_path, homework):
    def grade(rows="", **notebooks):
        for name, work in notebooks.items():
            (tmp_path / f"in/{name}.ipynb").write_bytes(work.saved())
        if rows:
            with (tmp_path / "out/overrides.csv").open("a") as file:
                file.write(rows)
        said = bayeslib("grade", "in", "--out", "out", "--assignment", homework.key, cwd=tmp_path)
        return [row["score"] for row in gradebook(tmp_path / "out").values()], said

    (tmp_path / "in").mkdir()
    grade(ann=homework.blank("ann"), bob=homework.blank("bob"), cy=homework.solved("cy"))
    assert grade("ann,total,0,Blank\nbob,accept,,\n")[0] == ["0", "0", "8"]

    scores, said = grade(ann=homework.solved("ann"), bob=homework.solved("cy"))
    assert scores == ["", "", ""]
    assert "ann: The decision “total 0” is not applied, since it was made on an earlier" in said
    assert "The id 'cy' is also in the hand-in of bob" in said
    assert grade("ann,accept,,\ncy,accept,,\n")[0] == ["8", "", "8"]
    assert grade("bob,accept,,\n")[0] == ["8", "8", "8"]


def test_an_answer_that_lacked_a_file_waits_and_is_marked_when_it_is_run_again(tmp_path, homework):
    needed, work = tmp_path / "needed.txt", homework.blank("ann")
    solution = work.problems["vampire-positive"].solution
    work.answer("vampire-positive", f"open({str(needed)!r})\n{solution}", right=True)
    (tmp_path / "ann.ipynb").write_bytes(work.saved())
    command = ["ann.ipynb", "--out", "out", "--assignment", homework.key, "--trust-submissions"]
    assert "needed.txt" in bayeslib("grade", *command, cwd=tmp_path)
    assert gradebook(tmp_path / "out")["ann"]["status"] == "review"
    needed.touch()
    shutil.rmtree(tmp_path / "out/runs")
    bayeslib("grade", *command, cwd=tmp_path)
    assert gradebook(tmp_path / "out")["ann"]["score"] == "3"


def test_a_course_among_the_hand_ins_is_not_run(tmp_path):
    (tmp_path / "exercises/bank").mkdir(parents=True)
    (tmp_path / "_toc.yml").write_text("root: welcome")
    said = bayeslib("grade", ".", "--out", "out", cwd=tmp_path, status=1)
    assert "lies among the hand-ins" in said


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(tmp_path, homework, stop):
    for folder in ("in", "scratch"):
        (tmp_path / folder).mkdir()
    for name in ("ann", "bob"):
        work = homework.solved(name)
        if name == "bob":
            work.insert_after(work.cells[-1], "import time\ntime.sleep(2)")
        (tmp_path / f"in/{name}.ipynb").write_bytes(work.saved())
    command = ["grade", "in", "--out", "out", "--assignment", homework.key, "--jobs", "1"]
    environment = os.environ | {"TMPDIR": str(tmp_path / "scratch")}
    with subprocess.Popen(
        [PROGRAMS / "bayeslib", *command], cwd=tmp_path, env=environment, stderr=subprocess.PIPE
    ) as run:
        while run.poll() is None and not (tmp_path / "out/feedback/ann.html").exists():
            time.sleep(0.01)
        run.send_signal(stop)
        assert (b"again to carry on" in run.communicate()[1]) == (stop == signal.SIGINT)
    done = snapshot(tmp_path / "out/runs")
    assert len(done) == 1
    assert not (tmp_path / "out/gradebook.csv").exists()

    bayeslib(*command, cwd=tmp_path)
    assert [row["score"] for row in gradebook(tmp_path / "out").values()] == ["8", "8"]
    assert done.items() < snapshot(tmp_path / "out/runs").items()
    assert [*tmp_path.rglob("*.partial"), *(tmp_path / "scratch").iterdir()] == []


def test_files_of_format_1_still_open(tmp_path):
    """These were written by the first release, and must never be written again."""
    old = FIXTURES / "format-1"
    shutil.copy(old / "overrides.csv", tmp_path)
    bayeslib("grade", old / "ann.ipynb", "--out", tmp_path, "--assignment", old / "quiz.key.json")
    assert list(gradebook(tmp_path)["ann"].values()) == [
        "ann",
        "graded",
        "5.5",
        "6",
        "2",
        "0.5",
        *"111",
        "",
    ]
    assert (tmp_path / "overrides.csv").read_bytes() == (old / "overrides.csv").read_bytes()


def test_files_of_format_2_still_open(tmp_path):
    """An answered handout, with parts, prose and code, and its key. Never write them again."""
    old = FIXTURES / "format-2"
    rows = "student,what,value,note\ns100,burnt-loaves.f,1,\ns100,tell-the-baker,2,\n"
    (tmp_path / "overrides.csv").write_text(rows)
    bayeslib("grade", old / "s100.ipynb", "--out", tmp_path, "--assignment", old / "quiz.key.json")
    assert ",".join(gradebook(tmp_path)["s100"].values()) == "s100,graded,9,13,6,2,0,1,"


def test_an_assignment_is_found_by_name_and_a_renamed_answer_is_reported(tmp_path, homework):
    work = homework.solved("s1")
    work.answer_cell("vampire-positive")["source"] = "mine = 0.1"
    (tmp_path / "ann.ipynb").write_bytes(work.saved())
    bayeslib(
        "grade", tmp_path, "--out", tmp_path, "--assignment", "hw1", cwd=homework.key.parents[1]
    )
    assert gradebook(tmp_path)["ann"]["status"] == "review"
    assert "vampire-positive: Something is written here" in page_text(tmp_path / "report.html")


def test_a_batch_with_nothing_readable_is_still_processed(tmp_path):
    (tmp_path / "ann.ipynb").touch()
    assert "ann.ipynb is empty" in bayeslib("grade", "ann.ipynb", "--out", "out", cwd=tmp_path)
    assert list(gradebook(tmp_path / "out")["ann"].values()) == ["ann", "review", "", "", ""]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "no file or folder called nowhere"),
        (["."], "no notebooks"),
        ([".", "--assignment", "hw9"], "neither the path of a key nor a chapter"),
        ([".", "--roster", "nope.csv"], "Error: nope.csv: No such file"),
        ([".", "--roster", "out/gradebook.csv"], "would be written over"),
    ],
)
def test_a_mistaken_command_says_why_and_writes_nothing(tmp_path, arguments, cause):
    assert cause in bayeslib("grade", *arguments, "--out", "out", cwd=tmp_path, status=1)
    assert list(tmp_path.iterdir()) == []
