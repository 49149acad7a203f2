"""From rows of overrides.csv to final grades. No kernel runs."""

from dataclasses import replace

import pytest

from bayeslib.grading.handins import Notebook, Owner, Submission
from bayeslib.grading.handins.saved_class import Record, Score
from bayeslib.grading.marks.applying import decided
from bayeslib.grading.marks.changes import changed_marks
from bayeslib.grading.reports.results import warnings_of
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from tests.grading.collecting import decisions_in
from tests.grading.marking import graded_on
from tests.grading.term import MILL, PICKS

NOW, EARLIER = "h00000000000b", "h00000000000a"
PROSE_MARKED = ("ann,mill-odds.b,2", "ann,mill-why,1")


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    """mill-share is worth 3, mill-odds 1 and 2 for prose, and mill-why 2 for prose."""
    return read_key(write_assignment("hw", PICKS, MILL, tmp_path_factory.mktemp("mill")).key)


@pytest.fixture
def grade(assignment, tmp_path):
    def final(*rows, late=False, doubt="", title="", assignment=assignment):
        """Ann slips on mill-share and has the odds right, so with PROSE_MARKED she has 4 of 8."""
        share, odds, _ = (task.problem("s1", 0) for task in assignment.tasks)
        answers = {
            "mill-share": share.slips[0].value,
            "mill-odds": {"a": odds.parts[0].expected, "b": "They multiply."},
            "mill-why": "The mills differ.",
        }
        submission = Submission(Owner("ann"), assignment, Notebook(()), "s1", digest=NOW)
        path = tmp_path / "overrides.csv"
        path.write_text("\n".join([title, "student,what,value,reason,marker,hand_in", *rows]))
        judged = graded_on(submission.late_if(late), answers)
        first, *others = judged.marks
        judged = replace(judged, marks=(replace(first, doubt=doubt), *others))
        return decided(judged, decisions_in(tmp_path, [submission]))

    return final


@pytest.mark.parametrize(
    ("rows", "late", "earned", "out_of", "told"),
    [
        ([], False, 4, 8, ""),
        (["*,mill-share,3"], False, 7, 8, ""),
        (["*,mill-share,drop"], False, 4, 5, ""),
        (["*,mill-odds.a,Drop"], False, 3, 7, ""),
        (["*late,mill-share,1"], False, 4, 8, ""),
        (["*late,penalty,10%,A day late"], True, 3.6, 8, "0.4 points (10%) taken off 4"),
        (["*late,penalty,10%"], False, 4, 8, ""),
        (["* Late,penalty,1.5", "*,penalty,1"], True, 2.5, 8, "1.5 points taken off 4"),
        (["ann,penalty,0,Extension", "*late,penalty,2"], True, 4, 8, "waived by the instructor: E"),
        (["ann,penalty,25.00%", "ann,total,6"], False, 4.5, 8, "Total set to 6, in place of 4"),
        (["*late,penalty,1", "ann,late,yes"], False, 3, 8, "Handed in late."),
        (["*late,penalty,1", "ann,late,no,Server down"], True, 4, 8, "on time by the instructor"),
        (["ann,id,s1,By email"], False, 4, 8, "Id set to s1 by the instructor: By email"),
        (["ann,penalty,5"], False, 0, 8, "4 points taken off 4"),
        (["ann,mill-odds,0.5"], False, 1.5, 8, ""),
        (["*,mill-odds,3"], False, 4, 8, ""),
    ],
)
def test_rows_give_the_score(grade, rows, late, earned, out_of, told):
    final = grade(*PROSE_MARKED, *rows, late=late)
    assert (final.review, final.earned, final.max_score) == ((), pytest.approx(earned), out_of)
    assert told in " ".join(final.notes)


@pytest.mark.parametrize(
    ("rows", "earned", "warning"),
    [
        (["*,mill-why,drop"], 3, "mill-why is less"),
        (["*,mill-odds,drop"], 1, "mill-odds.b is hidden by “mill-odds drop”"),
        (["*,mill-share,3", "ann,mill-share,1"], 5, "mill-share is less than"),
        (
            ["ann,mill-odds.b,1", "*,mill-odds,3"],
            3,
            "mill-odds is less than",
        ),
        (["*,mill-odds,3", "*,mill-odds.a,0"], 4, "hidden by “mill-odds 3”"),
        (["*,mill-odds.a,0.5"], 3.5, "less than their answer earns"),
        (["ann,total,6", "*,mill-share,3"], 6, "hidden by “total 6”"),
        (["ann,total,2"], 2, "less than their marks add up to"),
        (["ann,penalty,10"], 0, "penalty takes the whole score"),
    ],
)
def test_a_row_that_does_less_than_it_says_is_reported(grade, rows, earned, warning):
    final = grade(*PROSE_MARKED, *rows)
    assert (final.review, final.earned) == ((), earned)
    assert warning in " ".join(final.warnings)


@pytest.mark.parametrize(
    ("rows", "cause", "settling", "earned"),
    [
        (["ann,total,6", "ann,mill-share,2"], "before “mill-share 2”", "ann,total,6", 6),
        (["ann,total,4", "*,mill-share,drop"], "before “mill-share drop”", "ann,total,4", 4),
        (["*,mill-share,drop", "ann,total,6"], "more than the 5", "ann,total,5", 5),
        (["ann,mill-odds,2", "ann,mill-odds.b,1"], "would hide it", "ann,mill-odds,2", 3),
        (["ann,mill-why,2,,Bo", "ann,accept"], "instructor gave 1, Bo gave 2", "ann,mill-why,2", 5),
        (["ann,mill-share,1,,Al", "ann,mill-share,2,,Bo"], "differ", "ann,mill-share,2.0,,al", 6),
        ([f"ann,mill-share,2,,Al,{EARLIER}"], "earlier", f"ann,mill-share,1,,Bo,{NOW}", 5),
        ([f"ann,late,no,,,{EARLIER}"], "earlier hand-in", "ann,late,yes", 4),
    ],
)
def test_rows_that_disagree_are_a_review_until_settled(grade, rows, cause, settling, earned):
    assert cause in " ".join(grade(*PROSE_MARKED, *rows).review)
    settled = grade(*PROSE_MARKED, *rows, settling)
    assert (settled.review, settled.earned) == ((), earned)


def test_a_late_penalty_that_reaches_nobody_is_reported(grade):
    rules = {"*late": []}
    assert "apply to nobody" in next(warnings_of([grade()], rules))
    assert not list(warnings_of([grade(), grade(late=True)], rules))


def test_in_format_1_a_total_still_has_the_last_word(grade):
    final = grade("ann,total,6", "ann,mill-share,2", title="# bayeslib overrides format 1 for hw")
    assert (final.review, final.earned) == ((), 6)
    assert "hidden by “total 6”" in final.warnings[0]


def test_unmarked_prose_keeps_a_student_in_review(grade):
    waiting = grade("ann,accept", "ann,mill-odds.a,1", "ann,comment,Good")
    assert [(each.id, each.prose) for each in waiting.awaited] == [
        ("mill-odds.b", "They multiply."),
        ("mill-why", "The mills differ."),
    ]
    assert len(waiting.review) == 2
    assert not grade("*,mill-odds.b,drop", "ann,mill-why,0").review


def test_outcomes_and_slips_follow_the_final_score(grade):
    def shown(*rows):
        marks = grade(*rows).marks
        return [mark.outcome for mark in marks], marks[0].slip

    assert shown() == (["mistake", "pending", "pending"], "took the mean")
    assert shown("ann,mill-share,3", *PROSE_MARKED) == (["correct", "correct", "partly"], "")
    rows = "*,mill-share,drop", "ann,mill-odds.b,0", "ann,mill-why,0"
    assert shown(*rows) == (["dropped", "partly", "wrong"], "")


@pytest.mark.parametrize(
    ("row", "settled"),
    [
        ("*,mill-share,3", True),
        ("*,mill-share,drop", True),
        ("ann,mill-share,1", True),
        ("*,mill-share,1", False),
        ("*,accept", True),
        ("ann,accept", True),
        ("ann,accept,hand-in", False),
    ],
)
def test_only_a_mark_that_could_not_be_higher_or_was_looked_at_ends_a_doubt(grade, row, settled):
    review = grade(*PROSE_MARKED, row, doubt="Cell 3.").review
    assert review == (() if settled else ("mill-share: Cell 3.",))


def test_accepting_for_everyone_settles_answers_in_doubt_and_nothing_else(grade):
    left = grade(f"ann,late,no,,,{EARLIER}", "*,accept", doubt="Cell 3.")
    assert (left.doubted, len(left.awaited), len(left.reasons)) == ([], 2, 1)
    assert "`*,accept` takes the provisional mark" in " ".join(left.warnings)
    marked = grade("ann,mill-share,2", *PROSE_MARKED, "*,accept", doubt="Cell 3.")
    assert (marked.earned, marked.warnings) == (6, ())


def test_an_extension_outlasts_a_new_hand_in_and_a_comment_does_not(grade):
    rows = f"ann,penalty,0,,,{EARLIER}", f"ann,comment,,A slip,,{EARLIER}", "*,comment,'-1 was kind"
    final = grade(*PROSE_MARKED, "*late,penalty,2", *rows, late=True)
    assert (final.review, final.earned, final.comments) == ((), 4, ("-1 was kind",))
    assert "comment on an earlier hand-in" in " ".join(final.warnings)


def test_an_exercise_called_penalty_is_still_an_exercise(grade, assignment):
    first, *others = assignment.tasks
    renamed = Assignment("hw", "hw", (replace(first, id="penalty"), *others), assignment.stamp)
    assert grade(*PROSE_MARKED, "ann,penalty,2", assignment=renamed).earned == 6


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["ann,mill-share,drop"], "dropped for everyone"),
        (["*,total,drop"], "for one student"),
        (["*late,accept"], "for one student"),
        (["*,mill-odds.c,1"], "mill-odds.a, mill-odds.b"),
        (["*,mill-odds.a,2"], "more than its 1"),
        (["*,mill-share,50%"], "not a number of points"),
        (["ann,penalty,-2"], "not a penalty"),
        (["ann,penalty,110%"], "not a penalty"),
        (["ann,penalty,2,5%"], "decimal point"),
        ([f"*,mill-share,x,,,{EARLIER}"], "not a number of points"),
        (["ann,late,2"], "yes or no"),
        (["*lat,penalty,2"], r"Did you mean '\*late'"),
        (["ann,mill-why,1,Near, but not, quite"], "Put quotes round"),
        (["*,mill-share,drop", "*,mill-odds,drop", "*,mill-why,drop"], "every exercise"),
    ],
)
def test_a_row_that_cannot_be_applied_is_refused(grade, rows, cause):
    with pytest.raises(ValueError, match=cause):
        grade(*rows)


def test_only_a_score_that_has_moved_is_listed_as_changed():
    def scored(**scores):
        own = {name: Score(judged, shown, settled=True) for name, (judged, shown) in scores.items()}
        return Record(marked=dict.fromkeys(scores, NOW), scores=own)

    before = scored(ann=("3 4", "7/13"), bob=("3 4", "7/13"))
    now = scored(ann=("4 3", "7/13"), bob=("4 4", "8/13"))
    assert changed_marks(before, now) == ["Marks changed by the key or an id (1): bob 7/13 → 8/13."]
