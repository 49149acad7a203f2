"""The usual slips give the textbook's wrong answers, whatever the story and its names."""

import pytest

from bayeslib.practice import Exercise, Number, Slip, Table
from bayeslib.practice.formulas import posterior, rescaled
from bayeslib.practice.slip_messages import USUAL, usual_question
from bayeslib.practice.slips import posterior_slips, table_slips, total_slips

NUMBERS = {"rare": 0.01, "catches": 0.9, "specificity": 0.92}
STORY = ("vampires", "mortals", "test positive")


def rates(rare, catches, specificity):
    return rare, catches, 1 - specificity


def slips_of(answer, **fields):
    text = {"title": "", "prompt": "", "hints": ["?"], "explanation": ""}
    exercise = Exercise(id="a", level="core", numbers=NUMBERS, answer=answer, **text, **fields)
    return {slip.name: slip for slip in exercise.problem().slips}


def values(answer):
    return {name: slip.value for name, slip in slips_of(answer).items()}


def test_the_slips_of_a_posterior():
    assert values(Number(lambda: 5 / 49, posterior_slips(of=rates))) == pytest.approx(
        {
            "reversed the conditional": 0.9,
            "stopped at the joint": 0.009,
            "ignored the evidence": 0.01,
            "ignored the base rate": 45 / 49,
            "gave the specificity": 0.92,
            "subtracted the rates": 0.82,
            "gave the denominator": 0.0882,
            "gave odds": 5 / 44,
            "used specificity as the false-alarm rate": 90 / 9198,
            "left the denominator unweighted": 9 / 980,
            "gave the complement": 44 / 49,
            "two options, so a half": 0.5,
        }
    )


def test_the_slips_of_a_total_in_one_row():
    slips = total_slips(of=rates, row="positive", without=["left a rate unweighted"])
    found = values(Table(lambda: {"positive": 0.0882, "negative": 0.9118}, slips))
    assert found["took the plain average"] == pytest.approx({"positive": 0.49})
    assert found["left out a scenario"] == pytest.approx({"positive": 0.009})
    assert "left a rate unweighted" not in found


def test_the_slips_of_a_bayes_table():
    slips = table_slips(lambda: ("abc", (0.5, 0.3, 0.2), (0.1, 0.4, 0.3)))
    found = values(Table(lambda: rescaled("abc", 0.05, 0.12, 0.06), slips))
    assert found["stopped at the joint"] == pytest.approx({"a": 0.05, "b": 0.12, "c": 0.06})
    assert found["ignored the base rate"] == pytest.approx({"a": 0.125, "b": 0.5, "c": 0.375})


def test_a_slip_takes_its_own_words_then_the_storys_then_plain_ones():
    slips = [
        Slip("gave the complement", lambda answer: 1 - answer),
        Slip("ignored the evidence", lambda rare: rare, "Still <<rare:%>>?"),
    ]
    answer = Number(lambda rare, catches: posterior(rare, catches, 0.08), slips)
    told, plain = slips_of(answer, story=STORY), slips_of(answer)
    assert told["gave the complement"].value == pytest.approx(44 / 49)
    assert "mortals" in told["gave the complement"].message
    assert "opposite" in plain["gave the complement"].message
    assert told["ignored the evidence"].message == "Still 1%?"


@pytest.mark.parametrize("story", [None, STORY])
def test_every_usual_slip_asks_a_question_of_its_own(story):
    questions = [usual_question(name, story) for name in USUAL]
    assert len(set(questions)) == len(USUAL)
    assert all("?" in question and "{" not in question for question in questions)
