"""Feedback pages, made from answers that need no kernel."""

import base64
import html
import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from bayeslib.grading.handins import Notebook, Owner, Submission
from bayeslib.grading.handins.counting import without_clashes
from bayeslib.grading.marks.applying import decided
from bayeslib.grading.marks.decision import Decision, kind_of
from bayeslib.grading.marks.marking import graded
from bayeslib.grading.reports.feedback import feedback_page
from bayeslib.grading.reports.maths import mathml
from bayeslib.grading.reports.report import Results, report_page, summary
from bayeslib.grading.reports.tallies import histogram
from bayeslib.grading.sandbox import Run
from bayeslib.grading.setting.assignment import Assignment, Task, chapter_assignment
from bayeslib.practice.bank import find
from bayeslib.practice.course import chapters
from bayeslib.practice.kinds.for_marks import assigned
from bayeslib.practice.kinds.parts import capture_checked, judge_all
from tests.grading.marking import graded_on


def grade_of(assignment, answer):
    return graded_on(Submission(Owner("ann"), assignment), dict.fromkeys(assignment.ids, answer))


def page_with_prompt(prompt):
    task = chapter_assignment("04-vampire-problem").tasks[0]
    problem = task.problem("", 0)
    problem = replace(problem, question=replace(problem.question, prompt=prompt))
    assignment = Assignment("hw", "hw", (replace(task, problem=lambda *_: problem),))
    return feedback_page(grade_of(assignment, None), solutions=False)


@pytest.mark.parametrize("name", chapters())
def test_all_the_banks_maths_is_typeset(name):
    page = feedback_page(grade_of(chapter_assignment(name), None), solutions=True)
    prose = re.sub(r'<pre>.*?</pre>|<p class="message">.*?</p>', "", page, flags=re.S)
    assert "<math" in prose
    assert re.findall(r".{0,30}[\\$].{0,30}", prose) == []


def test_thousands_stay_one_number():
    page = page_with_prompt("$1,288 + 2{,}000,000 + f(1, 2)$")
    assert re.findall("<mn>(.*?)</mn>", page) == ["1,288", "2,000,000", "1", "2"]


def test_maths_that_cannot_be_typeset_is_shown_as_it_was_written():
    assert "<code>x^</code>" in page_with_prompt("$x^$")


def test_data_of_any_shape_from_a_kernel_earns_nothing_and_breaks_nothing(homework):
    grade = grade_of(homework.assignment, {"table": [1], "outcomes": "all right"})
    assert (grade.earned, len(grade.doubted)) == (0, 6)
    assert "Waiting for" in feedback_page(grade, solutions=False)


def test_a_notebook_with_no_answers_at_all_is_not_a_silent_zero(homework):
    submission = Submission(Owner("ann"), homework.assignment, Notebook(("mine = 1",)), "s1")
    assert "renamed" in graded(submission, Run("ann")).review[0]


@pytest.mark.parametrize("name", ["cases", "pmatrix", "bmatrix", "vmatrix"])
def test_a_bracket_is_as_tall_as_its_rows_in_the_page_s_own_font(browser, name):
    rows = rf"\begin{{{name}}} a & 1 \\ b & 2 \\ c & 3 \end{{{name}}}"
    with browser.new_page() as page:
        page.set_content(page_with_prompt(f"$${rows}$$"))
        assert page.evaluate("async () => (await document.fonts.load('1em Formulas')).length") == 1
        bracket, table = (page.locator(tag).first.bounding_box() for tag in ("mo", "mtable"))
    assert bracket["height"] == pytest.approx(table["height"], rel=0.2)


def test_a_page_s_font_has_what_its_formulas_need_and_little_else():
    packed = re.search(r"font/woff;base64,(.*?)\)", page_with_prompt(r"$\sqrt{h} + \theta x$"))[1]
    has = set(map(chr, TTFont(io.BytesIO(base64.b64decode(packed))).getBestCmap()))
    assert has >= set("√+7\N{PLANCK CONSTANT}\U0001d703\U0001d465")  # italic h, theta and x
    assert "∑" not in has


def test_a_page_with_no_formula_carries_no_font():
    assert "@font-face" not in page_with_prompt("Words alone.")


def test_aligned_lines_are_a_table_and_text_stays_text():
    formula = mathml(r"\begin{aligned} a &= b \\ c &= \text{<i>} \end{aligned}", True)
    assert (formula.count("<mtr>"), "&amp;" in formula, "<i>" in formula) == (2, False, False)


KINDS = "vampire-positive rate-the-test high-street mend-precision werewolves-too leaking-jars"
PROBLEMS = {
    name: assigned(problem, problem.points)
    for name in [*KINDS.split(), "two-detectors"]
    for problem in [find(name).problem()]
}
QUIZ = Assignment(
    "quiz",
    "quiz",
    tuple(Task(n, p.question.title, p.points, lambda *_, p=p: p) for n, p in PROBLEMS.items()),
    "quiz#0",
)
VAMPIRE, JARS, PROSE = (PROBLEMS[n] for n in ("vampire-positive", "leaking-jars", "two-detectors"))


def final(answers, *rows, submission=None):
    """The grade for answers by exercise, after rows of overrides.csv."""
    submission = submission or Submission(Owner("ann"), QUIZ, Notebook(()), "s1")
    values = {n: capture_checked(p.question, "", answers.get(n)) for n, p in PROBLEMS.items()}
    captured = {name: each.get("", each) for name, each in values.items()}
    overrides = {}
    for cells in (row.split(",") for row in rows):
        made = Decision(*cells, kind=kind_of(cells[1], [QUIZ]))
        overrides.setdefault(made.student, []).append(made)
    return decided(graded_on(submission, captured), overrides)


def words(page, section=""):
    part = re.search(f'id="{section}">(.*?)</section>' if section else "<main>(.*)", page, re.S)[1]
    return " ".join(html.unescape(re.sub("<.*?>", " ", part)).split())


def told(grade, section="", solutions=False):
    return words(feedback_page(grade, solutions=solutions), section)


@pytest.mark.parametrize(
    ("name", "answer", "found", "advice"),
    [
        ("vampire-positive", None, "Not answered.", "Give a number"),
        ("vampire-positive", 0.273, "You gave 0.273 ✗ Not right.", "It is not"),
        ("vampire-positive", "lots", "'lots' is not a number.", "Write it like"),
        ("vampire-positive", "1:9", "is written as odds.", "Give one number"),
        ("vampire-positive", 27, "between 0 and 1", "If it is a percentage"),
        ("vampire-positive", (0.0, 1.0), "making a tuple", "Write a decimal point"),
        ("rate-the-test", None, "Not answered.", "Give a number"),
        ("rate-the-test", {"sensitivty": 1}, "There is no row called", "Did you mean"),
        ("rate-the-test", {"accuracy": "a"}, "In the row 'accuracy'", "Write it like"),
        ("rate-the-test", [0.01] * 3, "Not right: 'sens", PROBLEMS["rate-the-test"].hints[0]),
        ("high-street", "Z", "not one of the options", "give its letter"),
        ("mend-precision", lambda *_: print(1), "prints its result", "Change print"),
        ("mend-precision", 3, "A function is wanted.", "hand it to check"),
        ("werewolves-too", None, "Not answered.", "Write the body"),
        ("leaking-jars", None, "Not answered.", "Answer the parts"),
        ("leaking-jars", {"b": 0.9}, "Part (c) 0 / 2", "Give a number"),
        ("two-detectors", "Both look alike.", "– / 4", "for a person to judge"),
    ],
)
def test_check_gives_advice_and_feedback_does_not(name, answer, found, advice):
    values = capture_checked(PROBLEMS[name].question, "", answer)
    assert advice in judge_all(PROBLEMS[name], values).message
    text = told(final({name: answer}, "*,accept,"), name)
    assert found in text
    assert advice not in text
    assert not re.search(r"(right|answered) yet", text)


def test_prose_is_shown_with_its_rubric_and_comment_once_it_is_marked():
    answers, rubric = {"two-detectors": "Both <b>look</b> alike."}, next(iter(PROSE.rubric))
    waiting = told(final(answers), solutions=True)
    assert "Both <b>look</b> alike." in waiting
    assert [s for s in (rubric, PROSE.expected[:40], "Solution") if s in waiting] == []
    said = summary(Results([QUIZ], [final(answers)] * 2, {}), Path("out"))
    assert re.search("to review.*\n  two-detectors .*: 2 to go.\n.*bayeslib mark out", said)
    marked = final(answers, "ann,two-detectors,3,No advice to the school")
    for phrase in ("3 / 4", "Partly right", "No advice to the school", rubric):
        assert phrase in told(marked, "two-detectors")
    assert PROSE.expected[:40] not in told(marked)
    assert PROSE.expected[:40] in told(marked, solutions=True)


def test_one_who_may_hand_in_again_learns_neither_marks_nor_a_classmates_name():
    pair = [Submission(Owner(name), QUIZ, Notebook(()), "s1") for name in ("ann", "bobby")]
    ann = without_clashes(pair)[0].doubted("hw.ipynb was handed in with old.ipynb.")
    views = ["ann,high-street,1,,Kim", "ann,high-street,0,,Lee"]
    grade = final({"vampire-positive": VAMPIRE.slips[0].value}, *views, submission=ann)
    assert re.search("bobby.*Kim", " ".join(grade.review))
    text = told(grade, solutions=True)
    assert "handed in with old.ipynb" in text
    assert not re.search(r"bobby|Kim|Solution|[✓✗◐]|\d / \d", text)
    assert VAMPIRE.slips[0].message not in text
    assert VAMPIRE.slips[0].message in told(final({"vampire-positive": VAMPIRE.slips[0].value}))


def test_the_page_and_the_report_follow_every_decision():
    slip = VAMPIRE.slips[0]
    answers = {"vampire-positive": slip.value, "high-street": PROBLEMS["high-street"].expected}
    answers |= {"leaking-jars": {"c": JARS.parts[2].slips[0].value}}
    grade = final(
        answers,
        *("*,high-street,drop,Unclear", "ann,vampire-positive,1,Fair reading"),
        *("ann,leaking-jars.c,1.5,Method", "ann,id,s1,By email", "ann,penalty,0.5,Late"),
        "ann,comment,,Come and see me",
    )
    assert re.search("2 / 14.*By email.*Late.*Come and see me.*1 ✓ 2 ○ 3 —", told(grade))
    assert "✓ Correct. Mark set by the instructor: Fair reading" in told(grade, "vampire-positive")
    assert "not counted" in told(grade, "high-street")
    assert re.search(r"1.5 / 6.*\(c\) 1.5 / 2.*Partly right.*Method", told(grade, "leaking-jars"))

    report = report_page(Results([QUIZ], [grade], {"ann": "ann.html"}))
    for count in ("vampire-positive Correct: 1", "leaking-jars Partly right: 1", "Not counted: 1"):
        assert count in words(report)
    assert re.findall(r"<dt>(.*?): .*\(1\)</dt>", report) == ["leaking-jars.c"]
    assert [task.title for task in QUIZ.tasks if task.title in html.unescape(report)] == []


def test_the_histogram_puts_each_score_at_its_own_place():
    assert histogram([50, 62.5, 62.5, 100]) == [0, 0, 0, 0, 1, 2, 0, 0, 1]
    assert histogram([0, 1.7, 99.1]) == [2, *[0] * 19, 1]
