"""Work on another id's numbers goes to a person, and the report lists hand-ins that are alike."""

from dataclasses import replace

import pytest

from bayeslib.grading.handins import Submission
from bayeslib.grading.handins.history import Owner
from bayeslib.grading.platforms.gradescope import results_text
from bayeslib.grading.reports.alike import alike_pairs
from bayeslib.grading.reports.feedback import feedback_page
from bayeslib.grading.reports.report import Results, report_page
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from tests.grading.marking import HOSTILE, NUMBER, PARTS, PICTURE, PROSE, REPLIES, graded_on
from tests.grading.test_rule import from_the_page
from tests.grading.work import blank_work
from tests.practice.handouts import opened
from tests.sandbox.sample import grade_of

pytestmark = pytest.mark.xdist_group("rule")

FRIEND, COPIER = "friend", "copier"
ESSAY = REPLIES[0]


@pytest.fixture(scope="module")
def set_work(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        draws = iter(range(1, 1000))
        patch.setattr("secrets.randbits", lambda _: next(draws))
        folder = tmp_path_factory.mktemp("hw")
        written = write_assignment("hw", [NUMBER, PARTS, PROSE], None, folder)
    return written.notebook.read_text("utf-8"), read_key(written.key)


@pytest.fixture
def key(set_work):
    return set_work[1]


def marked(key, who, given, team=""):
    return graded_on(Submission(Owner(who), key, student_id=who, team=team), given)


def problem(key, name, who):
    return next(task for task in key.tasks if task.id == name).problem(who, 0)


def rounded(value, figures):
    return float(f"{value:.{figures}g}")


def statuses(grade):
    return {part.verdict.status for part in grade.by_id[PARTS].parts}


def doubted(grade):
    return {each.task.id for each in grade.doubted}


@pytest.mark.parametrize("made", ["unrun", "run", "in the page"])
def test_a_friend_s_notebook_follows_nothing_through_and_is_seen(set_work, runner, jupyter, made):
    work = blank_work(*set_work, FRIEND)
    work.solve(NUMBER)
    work.solve(PARTS)
    if made == "run":
        jupyter.run(work.cells)
    elif made == "in the page":
        typed = {label: part.expected for label, part in work.problems[PARTS].answers.items()}
        typed = {
            label: {row: f"{v:.3g}" for row, v in value.items()} if label == "a" else f"{value:.3g}"
            for label, value in typed.items()
        }
        both = {PARTS: typed, NUMBER: f"{work.problems[NUMBER].expected:.3g}"}
        work.notebook["cells"] = from_the_page(opened(set_work[0]), both, FRIEND)
    work.edit(work.cell_with("student_id ="), FRIEND, COPIER)
    grade = grade_of(runner, set_work[1], work.cells, COPIER)
    assert doubted(grade) == {NUMBER, PARTS}
    assert statuses(grade) <= {"wrong", "mistake"}
    assert "other numbers" not in feedback_page(grade, solutions=False)
    assert made == "run" or FRIEND not in results_text(grade)


def test_a_friend_s_mistakes_follow_nothing_through_if_their_checks_are_saved(
    set_work, runner, jupyter
):
    work = blank_work(*set_work, FRIEND)
    table = "leaking_jars_a = {'Mill': 0.111, 'Barn': 0.222, 'Shed': 0.313}"
    work.write(f"{PARTS}.a", table)
    work.write(f"{PARTS}.b", "leaking_jars_b = 0.646")
    jupyter.run(work.cells)
    honest = grade_of(runner, set_work[1], work.cells, FRIEND)
    work.edit(work.cell_with("student_id ="), FRIEND, COPIER)
    copied = grade_of(runner, set_work[1], work.cells, COPIER)
    assert ("followed" in statuses(honest), doubted(honest)) == (True, set())
    assert ("followed" in statuses(copied), doubted(copied)) == (False, {PARTS})


@pytest.mark.parametrize(
    ("figures", "off", "seen"), [(3, 1, False), (12, 1.002, False), (12, 1, True)]
)
def test_among_a_student_s_own_work_one_number_needs_many_figures(key, figures, off, seen):
    own = problem(key, PARTS, COPIER).answers
    parts = {label: own[label].expected for label in "bcd"}
    theirs = rounded(problem(key, NUMBER, FRIEND).expected * off, figures)
    assert bool(marked(key, COPIER, {PARTS: parts, NUMBER: theirs}).doubted) == seen


def test_a_short_number_is_enough_by_itself_unless_it_is_a_slip_on_the_student_s_own(key):
    assert marked(key, COPIER, {NUMBER: rounded(problem(key, NUMBER, FRIEND).expected, 3)}).doubted
    for who in map(str, range(20)):
        for slip in problem(key, NUMBER, who).slips:
            assert not marked(key, who, {NUMBER: rounded(slip.value, 3)}).doubted


def pairs_of(key, *essays, team=""):
    grades = [marked(key, str(n), {PROSE: each}, team) for n, each in enumerate(essays)]
    return [tuple(int(each.student) for each in pair.grades) for pair in alike_pairs(grades)]


def test_a_reworded_essay_is_paired_with_its_source(key):
    reworded = " ".join(reversed(ESSAY.replace("flag", "alarm").split("\n\n")))
    assert pairs_of(key, ESSAY, REPLIES[1], reworded) == [(0, 2)]


def test_an_essay_that_many_hand_in_is_still_found(key):
    assert len(pairs_of(key, *[ESSAY] * 8)) == 28


def test_what_anybody_may_share_pairs_nobody(key):
    asked = problem(key, PROSE, "0")
    picture = f"![mine]({PICTURE}{'+'.join('abcdefghijklmnopqrstuvwxyz')})"
    for shared in (asked.expected, asked.question.prompt, picture, "I do not know."):
        assert pairs_of(key, shared, shared) == []
    assert pairs_of(key, ESSAY, ESSAY, team="Reds") == []


def test_rare_wrong_answers_pair_students_if_they_are_in_two_exercises(key):
    one, two = {NUMBER: 0.98761}, {NUMBER: 0.98761, PARTS: {"b": 0.87651}}
    assert alike_pairs([marked(key, who, one) for who in "ab"]) == []
    assert alike_pairs([marked(key, who, two) for who in "abcd"]) == []
    (pair,) = alike_pairs([marked(key, who, two) for who in "ab"])
    assert pair.answers == {NUMBER: ["0.98761"] * 2, f"{PARTS}.b": ["0.87651"] * 2}


def test_the_report_shows_a_pair_as_text_and_needs_a_marked_notebook(key):
    grades = [marked(key, who, {PROSE: ESSAY + HOSTILE}) for who in ("ann", "bob", "cat")]
    grades[2] = replace(grades[2], marks=())
    pages = {each.student: "page.html" for each in grades}
    report = report_page(Results([key], grades, pages))
    assert report.count("Updating twice treats") == 2
    assert "<script" not in report
