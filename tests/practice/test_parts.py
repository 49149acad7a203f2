"""Exercises in parts, and marks for following through from an earlier wrong answer."""

import json
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from bayeslib import Distribution
from bayeslib.practice import RIGHT, Choice, Exercise, Number, Part, Parts, Slip, Table, Written
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.files import from_json, to_json
from bayeslib.practice.kinds.for_marks import assigned
from bayeslib.practice.kinds.parts import capture_checked, judge_all
from bayeslib.practice.kinds.receipt import receipt
from bayeslib.practice.notebooks.from_page import check_typed, sources_of
from bayeslib.practice.problem import Problem
from tests.practice.prose import written_answers

FLAGGED = Part(
    "What share is flagged?",
    Number(
        lambda p, s, f: p * s + (1 - p) * f,
        [Slip("plain average", lambda s, f: (s + f) / 2, "Are the groups equally large?")],
    ),
)
SPAM = Part("And is spam?", Number(lambda p, s, flagged: p * s / flagged), 2, hint="Divide.")


def story(**parts):
    return Exercise(
        id="mail",
        title="Mail",
        level="core",
        prompt="<<p:%>> is spam.",
        numbers={"p": [0.3, 0.25, 0.35], "s": 0.8, "f": 0.1},
        answer=Parts(**parts),
        hints=["A nudge."],
        explanation="",
    )


def stored(**parts):
    """The problem as it comes back from a key, with none of the author's code."""
    problem = story(**parts).problem()
    return Problem.from_data(from_json(to_json(assigned(problem, problem.points))))


def captured(problem, *answers):
    given = dict(zip("abcde", answers, strict=False))
    return json.loads(json.dumps(capture_checked(problem.question, "", given)))


def marked(problem, *answers):
    return judge_all(problem, captured(problem, *answers))


@pytest.fixture
def mail():
    return stored(flagged=FLAGGED, spam=SPAM)


@pytest.mark.parametrize(
    ("answers", "statuses", "points"),
    [
        ((0.31, 0.774), ["correct", "correct"], 3),
        (("31%", "24/31"), ["correct", "correct"], 3),
        ((0.45, 0.533), ["mistake", "followed"], 2),
        ((0.9, 0.267), ["wrong", "followed"], 2),
        ((0.45, 0.774), ["mistake", "correct"], 2),
        ((0.45, 0.6), ["mistake", "wrong"], 0),
        ((0.31, 0.533), ["correct", "wrong"], 1),
        ((0.31,), ["correct", "unanswered"], 1),
        ((..., 0.774), ["unanswered", "correct"], 2),
        (("dunno", 0.533), ["invalid", "wrong"], 0),
    ],
)
def test_each_part_earns_its_points(mail, answers, statuses, points):
    verdict = marked(mail, *answers)
    assert [part.status for part in verdict.parts] == statuses
    assert verdict.credit == pytest.approx(points / 3)
    assert verdict.message.startswith(f"{points} of 3 points.\n(a) ")
    assert bool(verdict) == (points == 3)
    assert ("Partly right" in verdict.heading) == (0 < points < 3)


def test_a_part_that_follows_is_told_so_without_the_answer(mail):
    verdict = marked(mail, 0.45, 0.533)
    assert verdict.slip == "(a) plain average"
    assert "(b) ✓ Follows through. It is rightly worked from your answer to (a)" in verdict.message
    assert "0.77" not in repr(verdict)
    assert marked(mail, 0.31, 0.5).message.endswith("It is not 0.5. Divide.")


@pytest.mark.parametrize(
    ("formula", "first", "second"),
    [
        (lambda flagged, s: flagged * s, 0, 0),
        (lambda flagged, s, f: flagged * s * f, 1, 0.08),
        (lambda flagged, s, f: flagged + s * f, 0, 0.08),
        (lambda flagged, s, f: flagged + s * f, 1e-6, 0.08),
        (lambda flagged, s, f: flagged * s * f, 0.9999, 0.08),
        (lambda flagged: 1 - flagged, 0.5, 0.5),
        (lambda flagged: flagged**2, -0.6, 0.36),
        (lambda p, s, flagged: p * s / flagged, 0.3, 0.8),
        (lambda p, s, flagged: p * s / flagged, 0.24, 1),
        (lambda p, s, flagged: p * s / flagged, 0.12, 2),
        (lambda p, s, flagged: p * s / flagged, 2, 0.12),
        (lambda p, s, flagged: p * s / flagged, 0.24**0.5, 0.24**0.5),
    ],
)
def test_an_earlier_answer_that_leaves_no_work_earns_nothing_later(formula, first, second):
    problem = stored(flagged=FLAGGED, later=Part("?", Number(formula)))
    assert marked(problem, first, second).credit == 0
    honest = formula(
        *(
            {"p": 0.3, "s": 0.8, "f": 0.1, "flagged": 0.43}[name]
            for name in formula.__code__.co_varnames
        )
    )
    assert marked(problem, 0.43, honest).credit == 0.5


def test_working_that_happens_to_give_a_number_of_the_story_still_follows():
    problem = stored(flagged=FLAGGED, rest=Part("?", Number(lambda flagged: 1 - flagged)))
    assert marked(problem, 0.7, 0.3).parts[1].status == "followed"


def test_a_rounded_right_answer_may_be_carried_forward():
    first = Part("?", Number(lambda: 0.98649))
    problem = stored(first=first, rest=Part("?", Number(lambda first: 1 - first)))
    assert marked(problem, 0.986, 0.014).status == "correct"
    assert marked(problem, 0.98649, 0.014).credit == 0.5


def test_tables_follow_and_are_followed_row_by_row():
    joint = Part("?", Table(lambda p, s, f: {"spam": p * s, "real": (1 - p) * f}), 2)
    shares = Table(lambda joint: {row: joint[row] / sum(joint.values()) for row in joint})
    problem = stored(joint=joint, shares=Part("?", shares, 2))
    assert marked(problem, [0.24, 0.1], [0.706, 0.294]).credit == 3 / 4
    half = marked(problem, [0.24, 0.1], [0.706, 0.2])
    assert half.credit == 2 / 4
    assert "1 of 2 rows" in half.parts[1].message
    assert "worked from your answer to (a)" in half.parts[1].message
    assert marked(problem, [0.24, 0], [1, 0]).credit == 1 / 4


def test_a_zero_spoils_only_the_rows_that_use_it():
    pair = Part("?", Table(lambda: {"x": 0.21, "y": 0.33}))
    squares = Part("?", Table(lambda pair: {row: pair[row] ** 2 for row in pair}))
    assert marked(stored(pair=pair, squares=squares), [0, 0.4], [0, 0.16]).credit == 1 / 4


def test_a_part_reads_commas_as_the_story_writes_them():
    parts = {"cost": Part("?", Number(lambda: 24_500, scale="number")), "flagged": FLAGGED}
    problem = replace(story(**parts), prompt="It costs £4,000.").problem()
    assert marked(problem, "24,500").parts[0].status == "correct"


def test_a_long_formula_stays_short_in_the_key():
    def updated(flagged):
        for _ in range(40):
            flagged = flagged * 0.51 / (flagged * 0.51 + (1 - flagged) * Fraction(1, 2))
        return np.sqrt(flagged)

    problem = stored(flagged=FLAGGED, later=Part("?", Number(updated)))
    assert len(problem.parts[1].follows.steps) < 500
    assert marked(problem, 0.45, updated(0.45)).parts[1].status == "followed"


@pytest.fixture
def mixed():
    choice = Part("Which?", Choice({"Spam": RIGHT, "Real": "Count again."}))
    why = Part("Why?", Written("Since <<flagged>> are flagged.", {"Says why": 2}))
    return stored(flagged=FLAGGED, spam=SPAM, which=choice, why=why)


def test_a_written_part_waits_for_a_person(mixed):
    given = captured(mixed, 0.31, 0.774, "a", "Because.")
    verdict = judge_all(mixed, given)
    assert (verdict.status, verdict.credit, verdict.pending) == ("pending", 4 / 6, 2 / 6)
    assert verdict.finished
    [(part, text)] = written_answers(mixed, given)
    assert (part.question.title, part.expected, text) == (
        "d",
        "Since 0.31 are flagged.",
        "Because.",
    )
    assert marked(mixed, 0.31).pending == 0


def test_the_starter_the_solution_and_the_page_all_give_a_notebook_cell(mixed):
    def verdict_on(code):
        return judge_all(mixed, capture_checked(mixed.question, "", workspace(code)["mail"]))

    assert verdict_on(mixed.question.starter).status == "unanswered"
    assert verdict_on(mixed.solution).finished
    assert sources_of(mixed.question, {}) == {}
    typed = {"a": "45 %", "b": "0,533", "c": "A", "d": 'It is "so".'}
    assert check_typed(mixed, typed)[0].credit == 3 / 6


def test_an_assignments_points_are_shared_among_the_parts(mixed):
    doubled = assigned(mixed, 12)
    assert "**(b)** *4 points.* And is spam?" in doubled.question.markdown
    assert doubled.parts[3].rubric == {"Says why": 4}
    assert marked(doubled, 0.31).message.startswith("2 of 12 points.")


def test_a_student_is_given_nothing_of_the_answers(mixed):
    assert not any(text in to_json(mixed.question) for text in ("0.31", "Says why"))


def test_half_an_answer_is_ready_to_hand_in_and_says_what_is_missing(mixed):
    given = captured(mixed, "31%", 77, "A")
    lines = repr(receipt(mixed.question, given)).splitlines()
    assert lines[:2] == ["◐ Partly ready. ", "(a) ✎ Ready to hand in. Read as: 0.31"]
    assert lines[2].startswith("(b) ? Cannot be marked yet. A probability lies between")
    assert lines[4].startswith("(d) ○ Not answered yet")
    assert lines[3] == "(c) ✎ Ready to hand in. Read as: A"
    assert receipt(mixed.question, captured(mixed, "dunno")).status == "invalid"
    assert receipt(mixed.question, captured(mixed)).status == "unanswered"


@pytest.mark.parametrize("data", [[1, 2], {"parts": 3}, {"table": 1}, {"tuple": None}, True])
def test_data_of_any_shape_gets_a_verdict(mixed, data):
    values = dict.fromkeys(mixed.answers, data)
    assert (judge_all(mixed, values).status, judge_all(mixed, values).credit) == ("invalid", 0)
    assert receipt(mixed.question, values).status == "invalid"
    assert written_answers(mixed, values) == []


@pytest.mark.parametrize("answer", [0.31, [1, 2], "x"])
def test_one_value_for_all_the_parts_is_refused(mixed, answer):
    with pytest.raises(ValueError, match=r"one answer at a time.*'mail\.a'"):
        capture_checked(mixed.question, "", answer)


@pytest.mark.parametrize(
    ("later", "mend"),
    [
        (Number(lambda: 0.2), "write it as Part"),
        (Part("?", Number(lambda: 0.2), points=0), "above 0"),
        (Part("?", Parts()), "cannot have parts"),
        (Part("?", Number(lambda flaged: flaged)), "flaged"),
        (Part("?", Number(lambda flagged: math.sqrt(flagged))), "np.sqrt"),
        (Part("?", Number(lambda flagged: min(flagged, 0.2))), "np.minimum"),
        (Part("?", Number(lambda flagged: 0.2 if flagged else 0.3)), "branches"),
        (Part("?", Number(lambda flagged: Distribution({1: flagged, 0: 1 - flagged})[1])), "only"),
    ],
)
def test_a_faulty_part_is_named_with_its_mend(later, mend):
    with pytest.raises(ValueError, match=rf"Part \(b\), later: .*{mend}"):
        story(flagged=FLAGGED, later=later).problem()


def test_a_part_may_not_take_a_numbers_name():
    with pytest.raises(ValueError, match="Rename the part"):
        story(flagged=FLAGGED, p=SPAM).problem()
