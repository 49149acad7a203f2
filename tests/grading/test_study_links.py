"""Feedback and the report lead back to the book, as far as the course in use allows."""

import pytest

from bayeslib.grading.handins import Submission
from bayeslib.grading.handins.history import Owner
from bayeslib.grading.reports.feedback import feedback_page
from bayeslib.grading.reports.report import Results, report_page
from bayeslib.grading.reports.study import links_for
from bayeslib.grading.setting.assignment import Assignment, Task
from bayeslib.practice import Exercise, Number, Slip, course
from tests.book.test_passages import BANK, ODDS
from tests.grading.marking import graded_on

PRIVATE = Exercise(
    id="mine",
    title="Mine",
    level="core",
    prompt="What?",
    hints=["Count."],
    answer=Number(lambda: 0.2, [Slip("gave odds", lambda: 0.25)]),
    explanation="So.",
)
QUIZ = Assignment("quiz", "quiz", (Task("mine", "Mine", 1, lambda *_: PRIVATE.problem()),), "q#1")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "exercises/bank/odds").mkdir(parents=True)
    (tmp_path / "exercises/bank/odds/all.py").write_text(BANK.format(names=["long", "short"]))
    (tmp_path / "_toc.yml").write_text("root: index\nchapters: [{file: odds}]")
    (tmp_path / "_config.yml").write_text("html: {baseurl: 'https://example.org/book/'}")
    (tmp_path / "odds.md").write_text(ODDS.replace("Text.", "Text.\n\n```\n# Not a title\n```"))
    course.use_course(lambda: tmp_path)
    yield tmp_path
    course.use_course(None)


def pages(answer):
    grade = graded_on(Submission(Owner("ann"), QUIZ, student_id="s1"), {"mine": answer})
    report = report_page(Results([QUIZ], [grade], {"ann": "ann.html"}))
    return feedback_page(grade, solutions=False), report


def test_a_usual_slip_in_a_private_exercise_leads_to_its_passage_and_an_exercise(folder):
    for page in pages(0.25):
        assert 'href="https://example.org/book/odds.html#teaches-gave-odds">Odds: Against<' in page
        assert 'href="https://example.org/book/odds.html#exercise-long">exercise 1.1, ' in page
    assert "example.org" not in "".join(pages(0.2))


def test_a_slip_with_no_passage_leads_to_its_exercise_s_and_to_another_exercise(folder):
    read, again = links_for("misread the die's face", "long")
    assert (read.title, again.href.partition("#")[2]) == ("Odds: Long", "exercise-short")
    assert links_for("unheard of", "mine") == []


@pytest.mark.parametrize("address", ["''", "example.org", "'javascript:1'"])
def test_without_an_address_the_section_is_named(folder, address):
    (folder / "_config.yml").write_text(f"html: {{baseurl: {address}}}")
    assert "<cite>Odds: Against</cite> in the book" in pages(0.25)[0]


def test_a_broken_course_costs_only_the_links(folder):
    (folder / "exercises/bank/odds/all.py").write_text("1 / 0")
    feedback, _ = pages(0.25)
    assert "A common slip" in feedback
    assert 'class="study"' not in feedback
