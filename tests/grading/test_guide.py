"""The instructor's guide, followed on a class with every mishap.

Its commands are run as written, with options added that shorten the homework and the endless loops.
"""

import json
import os
import re
import shutil
from types import SimpleNamespace

import pytest

from bayeslib.grading.setting.key import read_key
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from tests.grading.cohort import generate_class, write_canvas_gradebook, write_canvas_zip
from tests.grading.commands import PRIVATE, commands, follow, gradebook, page_text, table
from tests.grading.mishaps import MISHAPS

SIZE = int(os.environ.get("BAYESLIB_CLASS_SIZE", "56"))

pytestmark = pytest.mark.xdist_group("guide")


def total(marks):
    return f"{round(sum(marks.values()), 2):g}"


ASSIGN, GRADE, OVERRIDE, REGRADE, PRACTICE, ONE_NOTEBOOK = commands("teaching.md")
# With the private exercises, these two make one of each kind.
KEPT = ("vampire-positive", "choose-a-cutoff")


def with_options(script, command, options):
    changed, count = re.subn(rf"(?m)^bayeslib {command} .*", rf"\g<0> {options}", script)
    assert count == 1
    return changed


@pytest.fixture(scope="module")
def course(tmp_path_factory, jupyter):
    """The class after its first grading (`first`), and after the overrides (`marks`)."""
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(PRIVATE, folder / "private")
    left_out = [f"{each.id}=0" for each in chapter("04-vampire-problem") if each.id not in KEPT]
    follow(with_options(ASSIGN, "assign", " ".join(left_out)), folder)
    key = folder / "keys/hw1.key.json"
    students = generate_class(folder / "handout/hw1.ipynb", key, jupyter, SIZE)
    write_canvas_zip(folder / "submissions.zip", students)
    write_canvas_gradebook(folder / "export.csv", students, read_key(key).max_score)
    summary = follow(with_options(GRADE, "grade", "--timeout 3"), folder)
    first = shutil.copytree(folder / "marks", folder / "first")
    follow(OVERRIDE + with_options(REGRADE, "grade", "--timeout 3"), folder)
    return SimpleNamespace(students=students, summary=summary, first=first, marks=folder / "marks")


def test_each_mark_equals_the_one_planted(course):
    rows = gradebook(course.first)
    assert len(rows) == SIZE > len(MISHAPS)
    planted = {s.in_gradebook: s.work.marks for s in course.students if not s.work.review}
    found = {
        student: {name: float(row[name]) for name in list(row)[4:-1]}
        for student, row in rows.items()
        if row["status"] == "graded"
    }
    assert found == {name: {k: round(v, 2) for k, v in planted[name].items()} for name in planted}
    assert all(rows[name]["score"] == total(planted[name]) for name in planted)


def test_each_review_has_its_cause_and_no_score(course):
    rows, report = gradebook(course.first), page_text(course.first / "report.html")
    for student in (each for each in course.students if each.work.review):
        name, cause = student.in_gradebook, student.work.review
        assert (rows[name]["status"], rows[name]["score"]) == ("review", "")
        names_a_classmate = "in the hand-in of" in cause
        assert (cause in page_text(course.first / f"feedback/{name}.html")) != names_a_classmate
        assert cause in report
    assert re.search("doejane_1001: .*is a PDF", course.summary)
    assert re.search(r"In doubt: \d+ answers, for \d+ decisions", course.summary)


def test_the_import_holds_the_planted_marks_and_nothing_else(course):
    imported = table(course.first / "import.csv", "ID")
    assert list(imported.pop("")) == ["Student", "ID", "SIS Login ID", "Section", "hw1 (8)"]
    assert {key: row["hw1 (8)"] for key, row in imported.items()} == {
        str(each.number): total(each.work.marks) for each in course.students if not each.work.review
    }


def test_the_report_tells_of_late_work_resubmissions_and_strays(course):
    report = page_text(course.first / "report.html")
    assert report.count("Handed in late.") == SIZE // 7
    assert report.count("Handed in 2 notebooks") == 1
    assert "notes.txt" in report
    assert "MACOSX" not in report


def test_overrides_settle_reviews_and_change_marks(course):
    planted = {str(student.number): student.work.marks for student in course.students}
    expected = {
        key: row["hw1 (8)"] for key, row in table(course.first / "import.csv", "ID").items()
    }
    expected |= {
        "1001": "12",
        "1002": total(planted["1002"]),
        "1003": total(planted["1003"]),
        "1034": total(planted["1034"] | {"vampire-positive": 1.5}),
    }
    for late in course.students[6::7]:
        if not late.work.review and late.number != 1014:
            penalty = round(0.1 * sum(late.work.marks.values()), 2)
            expected[str(late.number)] = total(late.work.marks | {"penalty": -penalty})
    imported = table(course.marks / "import.csv", "ID")
    assert {key: row["hw1 (8)"] for key, row in imported.items()} == expected
    assert "instructor: Right method" in page_text(course.marks / "feedback/doejane_1034.html")


def test_solutions_are_in_the_feedback_only_on_request(course):
    before, after = (out / "feedback/doejane_1056.html" for out in (course.first, course.marks))
    for secret in ("0.05 + 0.85 * p", "so they follow the bar"):
        assert secret not in page_text(before)
        assert secret in page_text(after)


def test_the_pages_need_no_network_and_fit_a_phone(course, browser):
    page, fetched = browser.new_page(viewport={"width": 380, "height": 700}), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((course.marks / "report.html").as_uri())
    for chart in ("Scores", "Exercises, hardest first", "Commonest slips"):
        bars = page.locator(f"h2:text-is('{chart}') + * rect")
        assert any(bar.is_visible() for bar in bars.all())
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    page.get_by_role("link", name="李明_1050").click()
    page.wait_for_url("**/feedback/*")
    assert page.locator("mfrac").count() > 0
    assert "\\" not in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert [url for url in fetched if not url.startswith(("file:", "data:"))] == []
    page.close()


def test_practice_notebooks_and_the_command_for_one_notebook(tmp_path):
    follow(PRACTICE, tmp_path)
    rows, count = gradebook(tmp_path / "practice-marks"), len(chapter("04-vampire-problem"))
    assert rows.pop("04-vampire-problem")["score"] == str(count)
    assert [row["status"] for row in rows.values()] == ["review"] * (len(chapters()) - 1)
    assert f" {count} passed" in follow(ONE_NOTEBOOK, tmp_path)


def test_the_gradescope_recipe(homework, tmp_path):
    (run_autograder,) = commands("platforms.md")
    shutil.copytree(homework.key.parent, tmp_path / "source")
    work = homework.blank("s1")
    work.solve("vampire-positive")
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission/mine.ipynb").write_bytes(work.saved())
    (tmp_path / "submission/working.pdf").write_bytes(b"%PDF")
    follow(run_autograder, tmp_path)
    results = json.loads((tmp_path / "results/results.json").read_text())
    _, doubt, *tests = results["tests"]
    assert results["score"] == 3
    assert "answers may be in 'working.pdf'" in doubt["output"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(3, 3)] + [(0, 1)] * 5
    assert {test["visibility"] for test in tests} == {"after_published"}

    (tmp_path / "submission/mine.ipynb").unlink()
    follow(run_autograder, tmp_path)
    (notice,) = json.loads((tmp_path / "results/results.json").read_text())["tests"]
    assert notice == {
        "name": "NEEDS REVIEW: not marked",
        "output": "working.pdf is a PDF, not a notebook.",
        "visibility": "visible",
    }
