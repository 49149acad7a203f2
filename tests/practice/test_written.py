"""Prose: kept as it was typed, and set beside the model answer."""

import json

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from bayeslib.practice import Exercise, Written
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.kinds import capture, judge
from bayeslib.practice.kinds.receipt import as_read
from bayeslib.practice.notebooks.from_page import sources_of, try_answer
from tests.practice.prose import written_answers

ESSAY = (
    'She said "it\'s 90%", but P(H|E) = \\frac{a}{b} \\times c, and C:\\users\\new is \\N.\n\n'
    "%of them are ill?\n!Really?\n  • “curly” <b>tags</b> $5 李 🙂\n\n"
    + "A long paragraph. " * 400
    + 'It ends in a "quote" and a backslash: \\'
)


def problem_of(model="Most are\nhealthy.\n\nSo most alarms are false.", rubric=None):
    answer = Written(model, rubric or {"Names the base rate": 2, "Gives a count": 1})
    return Exercise(
        id="why", title="Why", level="core", prompt="?", answer=answer, hints=["."], explanation=""
    ).problem()


@pytest.mark.parametrize("text", [ESSAY, 'He said "no"'], ids=["essay", "quote"])
def test_prose_survives_the_notebooks_cell(text):
    problem = problem_of()
    cell = TransformerManager().transform_cell(problem.question.starter.replace("...", text))
    captured = json.loads(json.dumps(capture(problem.question, workspace(cell)["why"])))
    assert written_answers(problem, {"": captured}) == [(problem, text)]


@pytest.mark.parametrize("text", [ESSAY, 'A """docstring""" \\n', "a\0b"], ids=range(3))
def test_prose_survives_the_page(text):
    asked = problem_of().question
    assert try_answer(asked, sources_of(asked, text), "") == ({"": text}, "")


def test_prose_waits_for_a_person_beside_the_model_answer():
    problem = problem_of()
    verdict = judge(problem, "Few are <ill>.")
    assert (verdict.status, verdict.credit, verdict.pending, problem.points) == ("pending", 0, 1, 3)
    assert "Most are" not in verdict.message
    assert "Most are healthy.\n\nSo most" in repr(verdict)
    assert "• 2 points: Names the base rate" in repr(verdict)
    assert as_read(problem.question, "Few are\nill.") == "“Few are ill.” (3 words)"
    assert (
        as_read(problem.question, "So: ![a](data:image/png;base64,AAAA)")
        == "“So:” (1 word, 1 picture)"
    )


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ("\n...\n", "unanswered", "sentences"),
        (0.5, "invalid", "Text is wanted"),
    ],
    ids=range(2),
)
def test_what_is_not_prose_waits_for_nobody_and_shows_no_model(answer, status, words):
    problem = problem_of()
    verdict = judge(problem, capture(problem.question, answer))
    assert (verdict.status, verdict.pending, verdict.beside) == (status, 0, {})
    assert words in verdict.message


@pytest.mark.parametrize("rubric", [["Says why"], {"Says why": 0}, {"Says why": "2"}])
def test_a_faulty_rubric_shows_a_sound_one(rubric):
    with pytest.raises(ValueError, match='"Says why": 2'):
        problem_of(rubric=rubric)
