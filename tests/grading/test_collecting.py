"""From a folder or a zip to one submission for each student. No kernel is needed."""

import json
import os
import unicodedata
import zipfile

import pytest

from bayeslib.grading.handins import archives, student_called
from bayeslib.grading.reports.feedback import page_names
from bayeslib.practice.course import chapters
from bayeslib.practice.notebooks.chapter import chapter_notebook
from tests.grading.collecting import (
    VAMPIRES,
    by_student,
    code,
    of_cells,
    practice,
    prepared,
    zipped,
)


def collect(source):
    return by_student(prepared(source, source.parent / "no-results"))


@pytest.mark.parametrize(
    ("name", "student", "account"),
    [
        ("doejane_12_345_hw_1_2_final.ipynb", "doejane_12", "12"),
        ("doejane_LATE_12_345_hw-1.IPYNB", "doejane_12", "12"),
        ("download/van_dijkjo_12_345_hw.ipynb.txt", "van_dijkjo_12", "12"),
        ("LATE_anon_x7Yq2_345_hw.ipynb", "anon_x7Yq2", "anon_x7Yq2"),
        ("Zoë Müller_77_assignsubmission_file/hw_1_2_a.ipynb", "Zoë Müller_77", "77"),
        ("李 明_77_assignsubmission_file_/sub/hw.ipynb", "李 明_77", "77"),
        ("Jane Doe_77_assignsubmission_file_hw.ipynb", "Jane Doe_77", "77"),
        ("HW_1_jdoe_attempt_2026-10-01-09-30-00_hw.ipynb", "jdoe", "jdoe"),
        ("HW 1_s_poging_2026-10-01-09-30-00_1_2_hw.ipynb", "s", "s"),
        ("team_2_1001_50001_hw.ipynb", "team_2_1001", "1001"),
        ("team_2_LATE_1001_50001_hw.ipynb", "team_2_1001", "1001"),
        ("doejane_1001_50001_2026_hw.ipynb", "doejane_1001", "1001"),
        ("123-45 - Jane Doe - Oct 5, 2026 1159 PM/Untitled.ipynb", "Jane Doe_123", "123"),
        ("123-45 - Jo Doe-Li - 5 October 2026 2359 - hw_1_2_a - 2.ipynb", "Jo Doe-Li_123", "123"),
        ("123-45 - Jane Doe - 5 okt. 2026 959/hw.ipynb", "Jane Doe_123", "123"),
        ("123-45 - Jane Doe- Oct 5, 2026 1159 PM - hw.ipynb", "Jane Doe_123", "123"),
        ("123-45 - N01 - Mark Doe-Li- 1 November, 2026 915 AM - q1.ipynb", "N01_123", "123"),
        ("late/ann/Untitled1.ipynb", "ann", ""),
        ("late/ann.ipynb", "ann", ""),
        ("class\\" + unicodedata.normalize("NFD", "José.ipynb"), "José", ""),
        ("../../outside.ipynb", "outside", ""),
        ("bell\a.ipynb", "bell?", ""),
    ],
)
def test_a_name_says_whose_file_it_is(from_zip, name, student, account):
    (found,) = from_zip({name: practice()}).values()
    assert (found.owner.student, found.owner.account, found.review) == (student, account, ())
    assert ("Handed in late." in found.notes) == ("LATE" in name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_accents_survive_a_zip_that_does_not_declare_its_encoding(from_zip, encoding):
    name = "Zoë".encode(encoding)
    data = zipped({"X" * len(name) + ".ipynb": practice()})
    assert list(from_zip(data.replace(b"X" * len(name) + b".ipynb", name + b".ipynb"))) == ["Zoë"]


def test_blackboards_latest_attempt_counts_and_its_receipt_gives_the_username(from_zip):
    start = "HW_1_j_doe_attempt_2026-10"
    found = from_zip(
        {
            f"{start}-02-08-00-00_a.ipynb": practice(0.2),
            f"{start}-02-08-00-00.txt": "Name: Jane (JJ) Doe (j_doe)\r\nAssignment: HW_1\r\n",
            f"{start}-01-23-59-59_z.ipynb": practice(0.3),
        }
    )
    assert "vampire_positive = 0.2" in code(found["j_doe"])
    assert "the latest" in found["j_doe"].notes[0]


def test_everyone_who_handed_in_anything_has_a_submission(from_zip):
    found = from_zip(
        {
            "a_1_11_hw.pdf": b"%PDF-1.4",
            "b_2_text.html": "<p>My notebook is on its way.</p>",
            "c_3_13_work.zip": zipped({"hw/hw.ipynb": practice(), "__MACOSX/hw/._hw.ipynb": "x"}),
            "d_4_14_hw.ipynb": practice(0.4),
            "d_4_15_scratch.ipynb": of_cells("print(1)"),
            "d_4_16_hw.pdf": b"%PDF-1.4",
            "e_5_17_hw.ipynb": practice(),
            "e_5_18_hw.ipynb": practice()[:99],
            "f_6_19_no-ending": practice(),
            "g_7_20_broken.zip": b"PK\3\4",
        }
    )
    in_review = [student for student, each in found.items() if each.review]
    assert (len(found), in_review) == (7, ["a_1", "b_2", "e_5", "g_7"])
    assert "vampire_positive = 0.4" in code(found["d_4"])
    assert "e_5_18_hw.ipynb was handed in with" in found["e_5"].review[0]


def test_two_notebooks_of_one_age_go_to_review_only_if_they_differ(from_zip):
    one, two = "A_1_assignsubmission_file/hw", "B_2_assignsubmission_file/hw"
    contents = dict.fromkeys([f"{one}.ipynb", f"{one} (1).ipynb", f"{two}.ipynb"], practice())
    found = from_zip(
        contents | {f"{one}-checkpoint.ipynb": practice(0), f"{two}2.ipynb": practice(0)}
    )
    assert found["A_1"].review == ()
    assert "nothing says which is later" in found["B_2"].review[0]


@pytest.mark.parametrize("attachments", [(11, 12), (12, 11)])
def test_notebooks_attached_together_in_canvas_are_a_review(from_zip, homework, attachments):
    works = homework.solved("s1").saved(), homework.blank("s1").saved()
    contents = {f"a_1_{n}_hw.ipynb": work for n, work in zip(attachments, works, strict=True)}
    found = from_zip(contents, homework.key)["a_1"]
    assert f"The marks are for a_1_{attachments[0]}_hw.ipynb." in found.review[0]


@pytest.mark.parametrize("name", ["mine.ipynb", "essay.pdf", "essay.txt", "working.jpg"])
def test_other_work_beside_the_assignment_is_named_in_case_an_answer_is_missing(from_zip, name):
    found = from_zip({"a_1_11_hw.ipynb": practice(), f"a_1_12_{name}": of_cells("p = 0.1")})
    assert found["a_1"].review == ()
    assert f"answers may be in 'a_1_12_{name}'" in found["a_1"].review_if_zero[0]


def test_blackboards_receipt_is_not_the_students_work(from_zip):
    head = "HW_jdoe_attempt_2026-10-01-09-30-00"
    found = from_zip({f"{head}_hw.ipynb": practice(), f"{head}.txt": "Name: Jane Doe (jdoe)"})
    assert found["jdoe"].review_if_zero == ()


def test_one_late_student_with_many_photographs_is_still_from_canvas(from_zip):
    photographs = {f"a_LATE_1_{n}_page{n}.jpg": "A picture" for n in range(12, 17)}
    assert from_zip({"a_LATE_1_11_hw.ipynb": practice(), **photographs})["a_1"].late


def test_a_canvas_group_shares_an_id_but_a_copy_does_not(from_zip, homework):
    names = ["ann_1_11", "bob_2_11", "cy_3_11"]
    group = {f"{name}_hw.ipynb": homework.solved("s1").saved() for name in names}
    found = from_zip(group, homework.key)
    assert {name: each.review for name, each in found.items()} == {
        "ann_1": (),
        "bob_2": (),
        "cy_3": (),
    }
    found = from_zip(group | {"dee_4_12_hw.ipynb": homework.solved("s1").saved()}, homework.key)
    assert found["ann_1"].review == ("The id 's1' is also in the hand-in of dee_4.",)
    assert found["dee_4"].review[0].endswith("of ann_1, bob_2, cy_3.")


def test_a_brightspace_students_name_is_no_month(from_zip):
    start = "10001-90000 - N0000001 - Mark Doe- "
    times = ["1 November, 2026 915 AM", "30 October, 2026 915 AM"]
    (found,) = from_zip({f"{start}{at} - q1.ipynb": practice(at[0]) for at in times}).values()
    assert ("November" in found.file, found.review) == (True, ())


@pytest.mark.parametrize(
    "times",
    [
        ("30 september 2026 2101", "1 oktober 2026 0915"),
        ("30 maaliskuuta 2026 2101", "1 marraskuuta 2026 0915"),
        ("1.10.2026 2101", "2.10.2026 0915"),
    ],
)
def test_brightspace_attempts_that_cannot_be_put_in_order_go_to_a_person(from_zip, times):
    contents = {f"7-9 - Ann Lee - {at}/hw.ipynb": practice(n) for n, at in enumerate(times)}
    (reason,) = from_zip(contents)["Ann Lee_7"].review
    assert all(each in reason for each in (*times, "nothing says which is later"))


def test_brightspaces_latest_attempt_counts_and_its_index_is_nobody(from_zip):
    times = [
        "Sep 30, 2026 1159 PM",
        "Oct 1, 2026 112 PM",
        "Oct 1, 2026 1215 PM",
        "Oct 1, 2026 1259 AM",
    ]
    contents = {f"7-9 - Ann Lee - {at}/hw.ipynb": practice(n) for n, at in enumerate(times)}
    ((student, found),) = from_zip(contents | {"index.html": "<html>"}).items()
    assert (student, found.review) == ("Ann Lee_7", ())
    assert "vampire_positive = 1" in code(found)


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("ann/Untitled.ipynb bob/index.ipynb cy/sub/mine.ipynb index.html", "ann bob cy"),
        ("ann/hw.ipynb ann/copy.ipynb bob/hw.ipynb bob/2.ipynb cy/hw.pdf data/a.csv", "ann bob cy"),
        ("mon/ann.ipynb mon/bob.ipynb tue/cy.ipynb tue/dee.ipynb", "ann bob cy dee"),
        ("ann.ipynb bob.ipynb late/cy.ipynb", "ann bob cy"),
        ("x/a/1.ipynb x/b/2.ipynb x/c/3.ipynb y/d/4.ipynb y/e/5.ipynb", "a b c d e"),
    ],
)
def test_a_folder_may_be_a_students_or_a_classs(from_zip, names, students):
    assert list(from_zip(dict.fromkeys(names.split(), practice()))) == students.split()


def test_a_student_can_be_named_by_the_path_of_their_notebook(from_zip):
    found = list(from_zip({"ann/hw.ipynb": practice(), "bob/hw.ipynb": practice()}).values())
    assert [student_called(name, found) for name in ("ann/hw", " Bob", "hw")] == [
        "ann",
        "bob",
        None,
    ]


def test_a_platforms_zip_in_a_folder_is_opened_once_and_may_be_large(tmp_path, monkeypatch):
    contents = {f"s_{n}_{n}_hw.ipynb": of_cells("vampire_positive = 1") for n in range(101, 141)}
    contents["z_7_7_work.zip"] = zipped({"hw.ipynb": of_cells("vampire_positive = 1")})
    (tmp_path / "submissions.zip").write_bytes(zipped(contents))
    monkeypatch.setattr(archives, "MOST_FILE_BYTES", 1000)
    opened, real = [], zipfile.ZipFile
    monkeypatch.setattr(zipfile, "ZipFile", lambda file: opened.append(file) or real(file))
    assert [each.review for each in collect(tmp_path).values()] == [()] * 41
    assert len(opened) == 2


def test_plain_names_are_not_taken_for_a_platforms(from_zip):
    dated = ["hw_2026_10_ann", "hw_2026_10_bob"]
    assert list(from_zip({f"{name}.ipynb": practice() for name in dated})) == dated
    course = [f"stat_101_{number}_hw" for number in range(701, 705)]
    assert list(from_zip({f"{name}.ipynb": practice() for name in course})) == course
    numbered = ["hw_1_501_ann", "hw_1_502_bob"]
    contents = {f"{name}.ipynb": practice() for name in numbered}
    assert list(from_zip(contents, plain_names=True)) == numbered


def test_a_document_in_place_of_a_notebook_has_a_row(from_zip):
    others = dict.fromkeys(["ann.pdf", "bob.pdf", "notes.txt", "old/report.html"], "%PDF")
    found = from_zip({"ann.ipynb": practice()} | others)
    reviews = {student: each.review for student, each in found.items()}
    assert reviews == {"ann": (), "bob": ("bob.pdf is a PDF, not a notebook.",)}


def test_repeated_names_keep_their_students_apart(from_zip):
    names = ["all/ann/hw", "all/bob/hw", "all/cy", "all/cy-checkpoint", "all/Cy"]
    found = from_zip(dict.fromkeys([*(f"{n}.ipynb" for n in names), "all/cy.IPYNB"], practice()))
    assert sorted(found) == ["Cy", "ann", "bob", "cy"]


def test_notebooks_that_differ_only_in_their_endings_go_to_a_person(from_zip):
    found = from_zip({"cy.ipynb": practice(1), "cy.ipynb.txt": practice(2), "al.ipynb": practice()})
    assert list(found) == ["al", "cy"]
    assert "nothing says which is later" in found["cy"].review[0]


def test_feedback_pages_get_safe_and_distinct_names():
    names = page_names(["Cy", "cy", "a/b", "a:b", "..", "CON", "李" * 200, "李" * 201]).values()
    assert list(names)[:5] == ["Cy.html", "cy (2).html", "a_b.html", "a_b (2).html", "student.html"]
    assert "CON.html" not in names
    assert len(set(names)) == 8
    assert max(len(name.encode()) for name in names) < 200


def test_the_default_is_the_chapter_that_most_notebooks_match(from_zip):
    other = json.dumps(chapter_notebook("01-total-probability"))
    bare = of_cells("vampire_positive = 0.1")
    found = from_zip({"a.ipynb": practice(), "b.ipynb": bare, "c.ipynb": other})
    assert found["b"].review == ()
    assert found["c"].review == (
        f"c.ipynb is the wrong assignment: it is 01-total-probability, not {VAMPIRES}.",
    )


def test_chapters_that_tie_are_each_marked_as_themselves(from_zip):
    found = from_zip({f"{name}.ipynb": json.dumps(chapter_notebook(name)) for name in chapters()})
    assert [each.assignment.name for each in found.values()] == list(chapters())


def test_an_assignment_without_its_key_asks_for_it(from_zip, homework):
    with pytest.raises(ValueError, match=r"--assignment with the path of hw1\.key\.json"):
        from_zip({"a.ipynb": homework.blank("s1").saved()})


def test_a_chapter_and_an_assignment_are_never_marked_with_each_others_numbers(from_zip, homework):
    with_id = practice().replace("vampire_positive = ", "student_id = 1\\nvampire_positive = ")
    (reason,) = from_zip({"a.ipynb": with_id}, homework.key)["a"].review
    assert f"it is {VAMPIRES}, not hw1" in reason
    work = homework.solved("s1")
    work.cells.remove(work.cell_with("Paper("))
    (reason,) = from_zip({"a.ipynb": practice(), "b.ipynb": work.saved()})["b"].review
    assert "needs its own key" in reason


def test_another_version_of_the_assignment_is_not_marked_with_this_key(from_zip, homework):
    text = (
        homework.blank("s1").saved().decode().replace(homework.assignment.stamp, "hw1#" + "0" * 12)
    )
    assert "another version" in from_zip({"a.ipynb": text}, homework.key)["a"].review[0]


@pytest.mark.parametrize(
    ("cells", "student_id", "cause"),
    [
        (["student_id = 12345  # mine"], "12345", ""),
        (["%pip install x\nstudent_id: str = 'S 1#2'"], "s1#2", ""),
        (['student_id = ""', 'student_id="s1"', 'student_id = "S1"'], "s1", ""),
        (['student_id = "s1"', 'student_id = "s2"'], "", "more than one student id"),
        (["student_id = input()"], "", "missing"),
        (["student_id = s007  # mine"], "", "from its quotes: student_id = s007"),
        (['# student_id = "s1"'], "", "missing"),
    ],
)
def test_the_id_is_read_without_running_code(from_zip, homework, cells, student_id, cause):
    text = of_cells(*cells, "vampire_positive = 0.1")
    found = from_zip({"a.ipynb": text}, homework.key)["a"]
    assert (found.student_id, bool(found.review)) == (student_id, bool(cause))
    assert cause in "".join(found.review)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[1, 2]", "does not hold a notebook's cells"),
        ('{"cells": [{"cell_type": "code", "source": 7}]}', "does not hold a notebook's cells"),
        ("[" * 100_000, "is not a notebook"),
        ("print(1)", "is not a notebook"),
        (" \n", "is empty"),
        (of_cells("#" * 10_000_001), "10,000,000 characters"),
        (of_cells("print(1)"), "none of the exercises"),
    ],
    ids=range(7),
)
def test_what_cannot_be_marked_says_why(from_zip, content, cause):
    assert cause in from_zip({"a.ipynb": content})["a"].review[0]


def test_a_damaged_or_oddly_packed_member_costs_only_itself(from_zip):
    stored = zipped({"a.ipynb": practice(0.123), "b.ipynb": practice()}, zipfile.ZIP_STORED)
    found = from_zip(stored.replace(b"= 0.123", b"= 0.321"))
    assert "cannot be read" in found["a"].review[0]
    assert found["b"].review == ()
    assert "Unzip it" in from_zip(zipped({"a.ipynb": "{}"}, zipfile.ZIP_BZIP2))["a"].review[0]


def test_a_pipe_and_a_huge_file_go_to_review_unread(tmp_path):
    os.mkfifo(tmp_path / "pipe.ipynb")
    with (tmp_path / "huge.ipynb").open("wb") as file:
        file.truncate(3 * 10**9)
    found = collect(tmp_path)
    assert "is 3,000 MB, and the limit is 100 MB" in found["huge"].review[0]
    assert "is empty" in found["pipe"].review[0]


def test_a_batch_past_the_limits_is_refused(from_zip, tmp_path):
    with pytest.raises(ValueError, match="50,000 files"):
        from_zip(zipped({f"{n}.txt": "" for n in range(50_001)}, zipfile.ZIP_STORED))
    with (tmp_path / "vast.ipynb").open("wb") as file:
        file.truncate(31 * 10**9)
    with pytest.raises(ValueError, match="30 GB unpacked"):
        collect(tmp_path / "vast.ipynb")


def test_a_zip_that_was_cut_short_is_refused(from_zip):
    with pytest.raises(ValueError, match="Download it again"):
        from_zip(zipped({"a.ipynb": practice()})[:-30])
