"""The marking desk beside a spreadsheet, other markers and a new grading, and its guards."""

import json
import os
import re
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from bayeslib.grading.reports.desk.server import share_called
from bayeslib.grading.reports.desk.snapshot import NAME
from bayeslib.grading.reports.desk.state import Desk, Share
from bayeslib.grading.writing import locked
from tests.grading.collecting import saved_table
from tests.grading.commands import FIXTURES, PROGRAMS, bayeslib, gradebook, page_text, table
from tests.grading.marking import NUMBER, PARTS, PROSE, Visitor, desk_on, student
from tests.grading.work import blank_work

pytestmark = pytest.mark.xdist_group("desk")
ANN, BOB, CAT = student(2), student(5), student(8)


@pytest.fixture
def ada(marks):
    with desk_on(marks) as home:
        yield Visitor(home)


@pytest.fixture
def ben(marks):
    with desk_on(marks, "Ben") as home:
        yield Visitor(home)


@pytest.fixture
def enrolled(planted, marks, tmp_path):
    """The class is graded with a roster, which also has a student who handed in nothing."""
    rows = [[f"Doe{n}, Jo", 1000 + n, student(n), f"id{n}", "A", "", ""] for n in range(13)]
    header = ["Student", "ID", "SIS Login ID", "SIS User ID", "Section", "Quiz (7)", "Essay (8)"]
    export = saved_table(tmp_path / "export.csv", [header, *rows])
    planted.grade(marks, roster=export, column="Essay")
    export.unlink()


def decide(visitor, name, value, what=PROSE, reason=""):
    return visitor.student(name).post(what=what, value=value, comment=reason)


def type_in(marks, *rows):
    with (marks / "overrides.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{row}\n" for row in rows)


def opened(marks):
    desk = Desk(marks, "Reader", Share())
    desk.refresh()
    assert desk.fault == ""
    return desk


def given(marks, what=PROSE):
    """Each mark that has been set, as a desk that starts now finds it."""
    found = ((name, grade.by_id.get(what)) for name, grade in opened(marks).final.items())
    return {name: mark.score for name, mark in found if mark and mark.override}


def groups_in(visitor):
    return re.findall(r">(\d+ with [\d.]+ / \d+)<", visitor.text)


def test_the_desk_never_writes_the_instructors_file(ada, marks):
    saved = f"student;what;value;reason\r\n{BOB};{PROSE};2,5;Zoë’s idea\r\n".encode("cp1252")
    (path := marks / "overrides.csv").write_bytes(saved)
    assert "Zoë’s idea" in ada.student(BOB).text
    decide(ada, ANN, "0,5").post("results")
    assert (given(marks), path.read_bytes()) == ({ANN: 0.5, BOB: 2.5}, saved)


def test_a_typed_row_stands_unless_the_desk_changed_that_very_row(ada, marks):
    type_in(marks, f"{ANN},total,6")
    assert "<strong>7 / 12" in decide(ada, ANN, "7", "total").text
    path = marks / "overrides.csv"
    path.write_text(path.read_text().replace("total,6", "total,8"))
    assert "<strong>8 / 12" in ada.student(ANN).text
    assert "stands over Ada's decision on total" in ada.text
    assert "The row “total 8” in overrides.csv stands" in ada.undo().text
    assert "so far" in ada.post(withdraw=ada.values("withdraw")[0]).text
    assert "<strong>8 / 12" in ada.undo().text


def test_a_faulty_row_is_named_and_costs_no_decision(ada, marks):
    ada.student(ANN)
    type_in(marks, f"{BOB},{PROSE},40")
    assert "40 is more than its 4" in ada.post(what=PROSE, value="1").text
    type_in(marks, f"{BOB},{PROSE},4")
    assert ada.visit().status == 200
    assert given(marks) == {BOB: 4, ANN: 1}


@pytest.mark.usefixtures("enrolled")
def test_the_desk_knows_the_roster_as_grade_does(ada, marks):
    assert ada.visit().status == 200
    type_in(marks, f"1002,{PROSE},3", "1012,total,6,On paper")
    for sought in ("id2", "1002", "Jo Doe2"):
        assert "The mark is final" in ada.student(sought).text
        assert f"<bdi>{ANN}</bdi></h1>" in ada.text
    assert "2 graded" in ada.post("results").text
    imported = table(marks / "import.csv", "ID")
    assert {k: row["Essay (8)"] for k, row in imported.items() if row["Essay (8)"]} == {
        "1002": "11",
        "1012": "6",
    }


@pytest.mark.usefixtures("enrolled")
def test_the_desk_and_grade_write_the_same_page_for_one_with_no_hand_in(ada, planted, marks):
    type_in(marks, "1012,penalty,0,Extension")
    before = set(marks.glob("feedback/*"))
    ada.visit().post("results")
    (page,) = set(marks.glob("feedback/*")) - before
    from_the_desk = page_text(page)
    planted.grade(marks)
    assert page_text(page) == from_the_desk


@pytest.mark.parametrize("value", ["5", "-1", "nan", "drop", "two"])
def test_a_mark_that_cannot_be_is_refused_and_the_comment_kept(ada, marks, value):
    ada.visit(f"written/{PROSE}").post(value=value, comment="Nearly there")
    assert (ada.status, given(marks), ada.values("comment")) == (422, {}, ["Nearly there"])
    assert "pupil00" not in ada.text


def test_a_second_click_does_nothing_more(ada, marks):
    seen = decide(ada, BOB, "2").student(ANN).values("seen")
    assert [ada.post(what=PROSE, value="1", seen=seen).status for _ in range(2)] == [200, 422]
    action = ada.values("action")[0]
    ada.post("undo", action=action).post("undo", action=action)
    assert given(marks) == {BOB: 2}


def test_a_group_leaves_out_one_who_was_marked_alone(ada, marks):
    decide(ada, student(3), "2", NUMBER)
    assert groups_in(ada.visit(f"wrong/{NUMBER}")) == ["3 with 0 / 2", "1 with 2 / 2"]
    assert groups_in(ada.post(value="1")) == ["3 with 1 / 2", "1 with 2 / 2"]
    assert given(marks, NUMBER) == {student(3): 2} | {student(n): 1 for n in (0, 6, 9)}


def test_wrong_code_is_grouped_only_if_it_is_the_same(homework, planted, tmp_path):
    head = homework.blank("s").problems["clinic-function"].question.starter.splitlines()[0]
    for name, body in [("ann", "7"), ("bob", "7"), ("cy", "3 + 4")]:
        work = homework.blank(name)
        work.answer("clinic-function", f"{head}\n    return {body}", right=False)
        (tmp_path / f"{name}.ipynb").write_bytes(work.saved())
    planted.grade(tmp_path / "marks", tmp_path, assignment=str(homework.key))
    with desk_on(tmp_path / "marks") as home:
        visitor = Visitor(home).visit("wrong/clinic-function")
        assert (groups_in(visitor), "return 7\n" in visitor.text) == (
            ["2 with 0 / 1", "1 with 0 / 1"],
            True,
        )
        assert (
            "return 3 + 4\n"
            in visitor.visit(re.search(r'"(\S+)" data-key="j"', visitor.text)[1]).text
        )


def test_a_conflict_over_a_group_is_settled_once_with_its_question(ada, ben, marks, tmp_path):
    with desk_on(shutil.copytree(marks, tmp_path / "copy"), "Cy") as home:
        Visitor(home).visit(f"wrong/{NUMBER}").post(value="0.25", comment="Base rate")
    for value in ("0.25", "0.75"):
        ada.visit(f"wrong/{NUMBER}").post(value=value)
    shutil.copy(tmp_path / "copy/decisions/Cy.jsonl", marks / "decisions")
    assert re.findall(r"Keep ([\d.]+)", ben.visit("conflicts").text) == ["0.25", "0.75"]
    assert re.search("over 4 students.*The question.*vampire", ben.text, re.S)
    assert ben.post(keep=1, comment=ben.values("comment")).address == ben.home
    assert "The markers differ" not in ben.text
    assert given(marks, NUMBER) == {student(n): 0.75 for n in (0, 3, 6, 9)}
    assert "Base rate" in opened(marks).final[student(3)].by_id[NUMBER].override


@pytest.mark.parametrize(("who", "what"), [(ANN, "total"), ("*", "penalty"), (ANN, NUMBER)])
def test_a_conflict_over_anything_can_be_settled(ada, marks, who, what):
    rows = [f"{who},{what},{value},,{marker}" for value, marker in [(1, "Kim"), (2, "Lee")]]
    (marks / "overrides.csv").write_text("\n".join(["student,what,value,reason,marker", *rows]))
    assert "✓ Empty" in ada.visit().text
    assert re.findall(r"Keep (\d)", ada.visit("conflicts").text) == ["1", "2"]
    assert "is not a" in ada.post(value="some").text
    ada.post(keep=0)
    grade = opened(marks).final[ANN]
    found = {"total": grade.total, "penalty": grade.penalty, NUMBER: grade.by_id[NUMBER].score}
    assert (grade.conflicts, found[what]) == ((), 1)


def test_a_decision_replaces_only_what_its_page_showed(ada, ben, marks):
    for visitor in (ada, ben):
        visitor.student(ANN)
    ada.post(what=PROSE, value="1")
    refusal = ben.post(what=PROSE, value="3", comment="Thorough").text
    assert re.search("Not saved.*Thorough.*“two-detectors 1” .*Ada", refusal, re.S)
    assert given(marks) == {ANN: 1}
    ben.post(what=PROSE, value="3")
    assert given(marks) == {ANN: 3}


def test_an_answer_that_was_marked_meanwhile_shows_that_mark_and_keeps_the_form(ada, ben, marks):
    ada.visit(f"written/{PROSE}")
    ben.visit(f"written/{PROSE}").post(value="4", comment="Fine work")
    ada.post(tick=ada.values("tick")[:1], comment="Thin")
    assert re.search("Not saved.*4 / 4, by Ben.*“Fine work”", ada.text, re.S)
    assert re.findall(r'"(\w?)" checked>\s*<span>(Thin)?', ada.text) == [("1", ""), ("", "Thin")]
    assert list(given(marks).values()) == [4]


def test_a_total_is_asked_about_when_a_later_mark_would_be_hidden(ada):
    assert "is final" in decide(decide(ada, ANN, "1"), ANN, "9", "total").text
    assert "was made before “two-detectors 2”" in decide(ada, ANN, "2").text
    assert "is final" in decide(ada, ANN, "10", "total").text


def test_ticks_follow_the_rubric(ada, planted, marks, tmp_path):
    def amended(rubric):
        key = json.loads(planted.key.read_text())
        for variant in key["exercises"][-1]["variants"]:
            variant["rubric"] = rubric
        (path := tmp_path / "hw1.key.json").write_text(json.dumps(key))
        planted.grade(marks, assignment=str(path))

    first = ada.visit(f"written/{PROSE}").address
    ada.post(tick=ada.values("tick")[:2], comment="Half way")
    ((name, score),) = given(marks).items()
    items = list(opened(marks).judged[name].by_id[PROSE].rubric)
    amended(dict(zip(items, [2, 1, 0.5, 0.5], strict=True)))
    assert (score, gradebook(marks)[name][PROSE]) == (2, "3")
    assert "a new grading, has changed this" in ada.post(tick=ada.values("tick")).text
    type_in(marks, "*,accept")
    ada.post("results")
    told = re.findall("✓ Met|✗ Not met", page_text(marks / f"feedback/{name}.html"))
    assert told == ["✓ Met"] * 2 + ["✗ Not met"] * 2

    amended(dict.fromkeys([*items[1:], "Asks for the drafts"], 1))
    assert gradebook(marks)[name][PROSE] == ""
    assert ada.visit(f"written/{PROSE}").address == first
    assert "items have changed" in ada.text
    assert re.findall(r'"(\w?)" checked>\s*<span>(Half way)?', ada.text) == [
        ("1", ""),
        ("a", "Half way"),
    ]


def test_a_comment_keeps_its_key(ada):
    def keys():
        return dict(re.findall(r'name="comment" value="(.*?)" data-key="(\w)"', ada.text))

    ada.visit(f"written/{PROSE}")
    for comment in "ABCDEF":
        ada.post(value="1", comment=comment)
    before = keys()
    for _ in range(3):
        ada.post(value="1", comment="G")
    assert keys() == before == dict(zip("ABCDEF", "asdfgh", strict=True))


def test_no_decision_lands_on_a_hand_in_that_came_since(ada, planted, marks, tmp_path):
    old_page = decide(decide(ada, ANN, "Check your sum", "comment"), ANN, "1").address
    (late := tmp_path / "late").mkdir()
    planted.hand_in(2, "Second thoughts.", into=late)
    assert f"earlier hand-in is not shown: {ANN}" in planted.grade(marks, late)
    assert "Check your sum" not in page_text(marks / f"feedback/{ANN}.html")
    assert "was not saved" in ada.post(old_page, what=PROSE, value="4").text
    assert "made on an earlier hand-in" in ada.student(ANN).text
    assert given(marks) == {}


def test_a_missing_id_is_given_with_the_cells_in_view(ada, planted, marks, tmp_path):
    notebook = (planted.source / f"{ANN}.ipynb").read_text("utf-8").replace("id2", "", 1)
    (late := tmp_path / f"{ANN}.ipynb").write_text(notebook, "utf-8")
    planted.grade(marks, late)
    assert 'student_id = ""' in ada.student(ANN).text
    assert "give a total instead" in ada.post(what="accept").text
    assert ANN not in ada.post(what="id", value="ID2").visit("review").text.partition("<h1>")[2]
    planted.grade(marks, late)
    assert "· id id2" in decide(ada, ANN, "4").text
    decide(ada, ANN, "id3", "id").post("results")
    assert gradebook(marks)[ANN]["status"] == "review"


def test_a_student_with_decisions_can_be_taken_out(ada, planted, marks):
    decide(ada, ANN, "1")
    assert f"not in the class: {ANN}" in planted.grade(marks, without=[ANN])


def test_answers_that_failed_alike_are_settled_by_one_decision(ada, planted, marks):
    said = planted.grade(marks)
    assert "In doubt: 3 answers, for 2 decisions." in said
    assert re.search(r"Median \d+% so far, without the written answers", said)
    report = page_text(marks / "report.html")
    assert re.search(rf"<dt>{NUMBER}: .*\(4\)</dt>", report)
    for page, told in [(report, True), (page_text(marks / f"feedback/{student(1)}.html"), False)]:
        assert ("which is right" in page) == told
    assert "1 of 2 that failed in the same way" in ada.visit("doubts").text
    assert "pupil00" not in ada.text
    ada.post(give="provisional").post(give="full", comment="A typo")
    assert given(marks, NUMBER) == {student(1): 2, student(11): 2}
    ada.visit("doubts").post(value="0.5")
    assert given(marks, NUMBER) == {student(1): 2, student(11): 2, student(4): 0.5}
    assert ada.visit("doubts").address == ada.home


def test_answers_in_doubt_that_were_settled_apart_stay_apart(ada, marks):
    decide(ada, student(1), "0.5", NUMBER)
    for _ in range(2):
        ada.visit("doubts").post(value="1").post(give="full")
    assert given(marks, NUMBER) == {student(1): 0.5, student(11): 2, student(4): 2}


def test_a_part_in_doubt_is_settled_apart_from_its_exercise(ada, planted, marks, tmp_path):
    work = blank_work(planted.handout, planted.assignment, "id2")
    work.solve(PARTS, c="leaking_jars_c = A")
    (late := tmp_path / f"{ANN}.ipynb").write_bytes(work.saved())
    planted.grade(marks, late)
    assert "leaking_jars_c = A" in ada.visit(f"doubts/{PARTS}.c").text
    assert "Settled at 0.5 / 2" in ada.post(value="0.5").text
    ada.post("results")
    assert [gradebook(marks)[ANN][each] for each in ("status", PARTS)] == ["graded", "4.5"]


def test_one_button_takes_every_provisional_mark(ada, marks):
    decide(ada, student(1), "1", NUMBER).visit().post()
    desk = opened(marks)
    assert [grade.doubted for grade in desk.final.values()] == [[]] * 12
    assert given(marks, NUMBER) == {student(1): 1}
    assert all(each.awaited for each in desk.final.values())
    assert "2 decisions on 2 answers" in ada.undo().text


@contextmanager
def command(marks, marker, share):
    """`bayeslib mark`, killed at the end."""
    arguments = [PROGRAMS / "bayeslib", "mark", marks, "--marker", marker, "--share", share]
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Visitor(process.stdout.readline().split()[-1])
        finally:
            process.kill()


@pytest.mark.usefixtures("enrolled")
def test_two_markers_and_a_spreadsheet_finish_one_class_at_once(marks):
    def mark(marker, share, points):
        for most in (2, 12):
            with command(marks, marker, share) as visitor:
                visitor.visit(f"written/{PROSE}")
                while most and visitor.address != visitor.home:
                    most -= visitor.post(value=points, comment=f"Read by {marker}").status == 200
                while not most and visitor.visit("doubts").address != visitor.home:
                    visitor.post(give="full")
            with (marks / f"decisions/{marker}.jsonl").open("a") as journal:
                journal.write('{"format": 1, "id": "cut short')

    blank = (marks / "overrides.csv").read_text()
    with ThreadPoolExecutor() as pool:
        markers = [pool.submit(mark, *each) for each in [("Ada", "1/2", 1), ("Ben", "2/2", 3)]]
        (marks / "saved").write_text(f"{blank}1002,penalty,1,Late\n*,{PARTS},6,Unclear\n")
        (marks / "saved").replace(marks / "overrides.csv")
        assert [each.result() for each in markers] == [None, None]
    with command(marks, "Lecturer", "1/1") as lecturer:
        assert re.search("12 graded.*Ada.jsonl has a line", lecturer.post("results").text, re.S)
    rows, imported = gradebook(marks), table(marks / "import.csv", "ID")
    for n in range(12):
        marker, prose = ("Ada", 1) if student(n) in Share(1, 2) else ("Ben", 3)
        score = str(prose + 6 + 2 * (n % 3 != 0) - (n == 2))
        assert rows[student(n)]["score"] == imported[str(1000 + n)]["Essay (8)"] == score
        page = page_text(marks / f"feedback/{student(n)}.html")
        assert re.search(f"<b>{score}</b>.*Read by {marker}", page, re.S)


def test_a_markers_file_of_format_1_still_opens(marks):
    (marks / "decisions").mkdir()
    shutil.copy(FIXTURES / "journal-1.jsonl", marks / "decisions")
    assert opened(marks).final[ANN].penalty == 2


def test_a_file_from_another_assignment_is_refused(ada, marks):
    decide(ada, ANN, "1", "penalty")
    text = (marks / "decisions/Ada.jsonl").read_text()
    (marks / "decisions/Cy.jsonl").write_text(text.replace('"hw1"', '"hw2"'))
    assert "Cy.jsonl holds decisions on hw2" in ada.visit().text


def test_results_have_one_writer_at_a_time(ada, planted, marks, tmp_path):
    for number in (20, 22):
        (tmp_path / str(number)).mkdir()
        planted.hand_in(number, into=tmp_path / str(number))
    with ThreadPoolExecutor() as pool, locked(marks):
        runs = [pool.submit(planted.grade, marks, tmp_path / name) for name in ("20", "22")]
        assert "Somebody else is writing" in ada.post("results").text
    assert all("Added" in each.result() for each in runs)
    assert len(gradebook(marks)) == 14


def test_a_folder_is_its_owners_until_it_is_shared(planted, tmp_path):
    def modes():
        with desk_on(marks, next(markers)) as home:
            decide(Visitor(home), ANN, "1").post("results")
        return {stat.S_IMODE(path.stat().st_mode) for path in [marks, *marks.rglob("*")]}

    marks, markers = tmp_path / "marks", iter(["Ada", "Ben"])
    planted.grade(marks)
    assert modes() == {0o600, 0o700}
    subprocess.run(["chmod", "-R", "g+rwX", marks], check=True)
    assert modes() == {0o660, 0o770}


@pytest.fixture
def released(tmp_path):
    """Graded and marked with version 0.2.0. A spreadsheet then saved an older overrides.csv."""
    return shutil.copytree(FIXTURES / "released-desk", tmp_path / "course")


def test_a_released_folder_opens_with_all_its_decisions(released):
    marks = released / "marks"
    typed = (marks / "overrides.csv").read_bytes()
    with desk_on(marks) as home:
        visitor = Visitor(home)
        assert "An earlier version graded this folder" in visitor.visit().text
        assert "cy multiplies" in visitor.visit("written/mill-odds.b").text
    bayeslib("grade", "ann.ipynb", "--out", "marks", "--assignment", "hw", cwd=released)
    assert [",".join(row.values()) for row in gradebook(marks).values()] == [
        "ann,graded,6,8,3,3,1,",  # as that version gave them
        "bob,graded,6,8,2,2,2,",
        "cy,review,,8,3,,0.5,",
    ]
    pages = "".join(page_text(marks / f"feedback/{name}.html") for name in ("ann", "bob", "cy"))
    found = re.findall("Très bien|Second look|Journal only|Withdrawn|Deleted in the file", pages)
    assert found == ["Très bien", "Second look", "Journal only"]
    assert (marks / "overrides.csv").read_bytes() == typed

    moved = released.rename(released.with_name("moved"))
    type_in(moved / "marks", "cy,mill-odds.b,2,,,")
    assert "3 graded" in bayeslib("grade", "--out", moved / "marks")


@pytest.mark.parametrize("lost", ["# Saved.*\n", "(?s)(?<=hand_in\n).*|# Saved[^\n]*\n"])
def test_a_released_file_without_its_bookmark_gets_each_decision_once(released, lost):
    path = released / "marks/overrides.csv"
    path.write_text(re.sub(lost, "", path.read_text("utf-8")), "utf-8")
    assert given(released / "marks", "mill-why") == {"ann": 1, "bob": 2, "cy": 0.5}
    assert not any(each.conflicts for each in opened(released / "marks").final.values())


@pytest.mark.usefixtures("enrolled")
def test_the_folder_remembers_its_key_roster_and_column(planted, marks):
    type_in(marks, "1002,total,9")
    (marks / "import.csv").unlink()
    assert "Kept" not in bayeslib("grade", "--out", marks)
    assert table(marks / "import.csv", "ID")["1002"]["Essay (8)"] == "9"
    assert "holds no class" in bayeslib("grade", "--out", marks / "new", status=1)


def test_a_save_from_before_a_restart_says_so_and_gives_back_the_comment(ada):
    ada.post("/old-token/written/x", value="2", comment="Nearly there")
    assert re.search("not saved.*earlier start.*Nearly there", ada.text, re.S)


def test_only_this_computer_with_the_token_is_answered(ada, marks):
    page, form = ada.student(ANN).address, f"what={PROSE}&value=1".encode()
    assert ada.origin.startswith("http://127.0.0.1:")
    for link in ("/", "/review", f"{ada.home[:-2]}/"):
        assert (ada.visit(link).status, "hw1" in ada.text) == (403, False)
    assert (ada.visit(headers={"Host": "desk.example"}).status, "hw1" in ada.text) == (400, False)
    for headers in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1"}):
        assert ada.visit(page, form, headers).status == 403
    assert given(marks) == {}


def test_the_command_needs_the_folder_alone(marks, tmp_path):
    command = [sys.executable, "-X", "importtime", PROGRAMS / "bayeslib", "mark", "marks"]
    with (
        (tmp_path / "imports").open("w") as imports,
        subprocess.Popen(
            [*command, "--marker", "Zoë", "--share", "2/3"],
            cwd=tmp_path,
            env=os.environ | {"BROWSER": "true"},
            stdout=subprocess.PIPE,
            stderr=imports,
            text=True,
        ) as process,
    ):
        try:
            visitor = Visitor(process.stdout.readline().split()[-1])
            assert "Zoë, share 2 of 3" in visitor.visit().text
            assert "results are written" in visitor.post("results").text
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert not re.search("sandbox|nbval|ipykernel", (tmp_path / "imports").read_text())


def test_what_cannot_be_opened_is_explained(marks, tmp_path):
    with pytest.raises(ValueError, match="1/2 and 2/2"):
        share_called("3/2")
    with pytest.raises(ValueError, match="nothing to mark"):
        Desk(tmp_path, "Ada", Share())
    (marks / NAME).write_bytes((marks / NAME).read_bytes()[:2000])
    with pytest.raises(ValueError, match="still being copied"):
        Desk(marks, "Ada", Share())
