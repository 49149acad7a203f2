"""Tolerances, several options at once, shuffled options and answers in letters."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayeslib.practice import (
    RIGHT,
    Choice,
    Choices,
    Exercise,
    Expression,
    Number,
    Slip,
    Table,
    between,
)
from bayeslib.practice.answers.arithmetic import evaluate
from bayeslib.practice.authoring.validation import findings
from bayeslib.practice.kinds import capture, judge
from bayeslib.practice.kinds.for_marks import can_be_shuffled
from bayeslib.practice.kinds.tracing import written_out
from bayeslib.practice.notebooks.from_page import check_typed, retyped, sources_of


def exercise_of(answer, prompt="What is it?", **more):
    return Exercise(title="A Sample, too", prompt=prompt, answer=answer, **more)


def verdict_on(answer, given):
    problem = exercise_of(answer).problem()
    return judge(problem, capture(problem.question, given))


def test_a_title_a_prompt_and_an_answer_are_enough():
    exercise = exercise_of(
        Number(lambda p: p**2), "Square <<p>>.", numbers={"p": between(0.6, 0.9, 0.1)}
    )
    assert (exercise.id, exercise.drawn()["p"], findings([exercise])) == ("a-sample-too", 0.6, [])
    assert judge(exercise.problem(), 0.123).message == "It is not 0.123."


def test_a_tolerance_admits_an_answer_from_a_printed_table():
    tail = 0.0912112  # beyond 4/3 standard deviations, which the table has as 1.33
    assert not verdict_on(Number(lambda: tail), "1 - 0.9082")
    assert verdict_on(loose := Number(lambda: tail, tolerance=0.02), "1 - 0.9082")
    assert not verdict_on(loose, 0.094)
    assert "within 2% passes" in exercise_of(loose).problem().question.markdown
    assert verdict_on(Table(lambda: {"a": 200}, scale="count", tolerance=0.02), [203])
    with pytest.raises(ValueError, match=r"0\.02 allows 2%"):
        verdict_on(Number(lambda: tail, tolerance=2), 0)


SEVERAL = Choices({"one": RIGHT, "two": RIGHT, "three": "Why not?"})


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        (["A, B", "b and a", "AB", "(A) (B)", ["B", "a"], ("A", "B"), {"A", "B"}], "correct"),
        (["A", "B"], "wrong"),
        (["A, B, C", "C"], "mistake"),
        (["A, A", "A, D", "A or B", "all", 1, {"A": True}], "invalid"),
        ([..., ""], "unanswered"),
    ],
)
def test_just_the_options_that_apply_are_right(answers, status):
    assert {verdict_on(SEVERAL, each).status for each in answers} == {status}


def test_each_option_takes_every_place_in_turn_and_keeps_its_slip():
    exercise = exercise_of(Choice({"one": RIGHT, "two": "Two?", "three": "Three?"}))
    shuffled = [exercise.problem_on({}, 0, order) for order in range(60, 63)]
    assert sorted(each.expected for each in shuffled) == ["A", "B", "C"]
    assert {judge(each, "one").status for each in shuffled} == {"correct"}
    assert {(judge(each, "two").slip, judge(each, "two").message) for each in shuffled} == {
        ("option B", "Two?")
    }


@pytest.mark.parametrize(
    ("option", "explanation", "shuffled"),
    [
        ("Below a half", "A test of P(A) is above all that.", True),
        ("None of the above", "", False),
        ("Both A and B", "", False),
        ("Two", "Option B forgets the prior.", False),
        ("Two", "**A** is right.", False),
    ],
)
def test_options_that_are_named_by_letter_or_place_stay_in_order(option, explanation, shuffled):
    exercise = exercise_of(Choice({"One": RIGHT, option: "Why?"}), explanation=explanation)
    assert can_be_shuffled(exercise.problem()) == shuffled
    assert ("not be shuffled" not in " ".join(map(str, findings([exercise])))) == shuffled


def test_a_choice_can_have_numbers_that_vary_and_decide_which_option_is_right():
    options = {
        "Above <<q>>": lambda p, q: RIGHT if p > q else "Is it?",
        "Below <<1 - r>>": lambda p, q: RIGHT if p < q else "Is it?",
    }
    numbers = {"p": [0.1, 0.3, 0.7, 0.9], "q": [0.4, 0.6], "r": lambda q: 1 - q}
    exercise = exercise_of(Choice(options), "Where is <<p>>?", numbers=numbers)
    assert findings([exercise]) == []
    drawn = {(exercise.drawn(n)["p"], exercise.problem(n).expected) for n in range(40)}
    assert drawn == {(0.1, "B"), (0.3, "B"), (0.7, "A"), (0.9, "A")}
    assert exercise.problem(exercise.draws.after(5)).question != exercise.problem(5).question


BAYES = Expression(
    lambda p, s, f: p * s / (p * s + (1 - p) * f),
    [Slip("stopped at the joint", lambda p, s: p * s)],
)


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        (
            [
                *("ps/(ps + (1-p)f)", "s*p / (f + p*(s - f))", "P(H|E) = sp ÷ [f(1 − p) + ps]"),
                *("1/(1 + (1-p)f/(ps))", "1 - f(1-p)/(ps+f-pf)", "p·s·(p s+(1-p) f)**-1"),
            ],
            "correct",
        ),
        (["ps", "s × p"], "mistake"),
        (["ps/(ps + pf)", "0.5", "1 - 2sf", "p/(s - s)", "sqrt(-p)"], "wrong"),
        (
            ["ps/ps + (1-p)f", "ps/m", "not sure", "ps/(ps", r"\frac{p}{s}", 0.5, "p" * 600],
            "invalid",
        ),
    ],
)
def test_a_formula_passes_in_any_equal_form(answers, status):
    assert [verdict_on(BAYES, each).status for each in answers] == [status] * len(answers)


def test_letters_may_be_words_or_e_and_may_need_to_be_large():
    assert verdict_on(Expression(lambda e: (1 - e) / (2 - e)), "(2e-2)/(2e-4)")
    assert verdict_on(Expression(lambda prior, p1: prior * p1), "p1 prior")
    spread = Expression(lambda n, x: np.exp(-x) / np.sqrt(n - 1))
    assert verdict_on(spread, "e^(-x)/√(n-1)")
    assert not verdict_on(spread, "e^(-x)/√n")


@pytest.mark.parametrize(
    ("answer", "mend"),
    [
        (Expression(lambda p: max(p, 0.5)), "Use only"),
        (Expression(lambda p: p, [Slip("gave odds", lambda q: q)]), "q is not one of"),
        (
            Expression(lambda p: p / 2, [Slip("gave odds", lambda p: 0.5 * p)]),
            "equal to the answer",
        ),
        (Expression(lambda: 0.5), "function of its letters"),
        (Choices({"one": "No", "two": "No"}), "at least one RIGHT"),
    ],
)
def test_an_author_is_told_what_cannot_be_set(answer, mend):
    assert mend in str(findings([exercise_of(answer)])[0])


FORMULAS = st.recursive(
    st.sampled_from(["a", "b", "(a + 2)", "(b * -3 + 4)"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(str.format, st.sampled_from(["(-{})", "({}**2)", "np.exp({}/9)"]), inner)
    ),
    max_leaves=6,
)


@given(FORMULAS)
def test_an_authors_formula_is_written_out_with_the_same_value(code):
    formula, letters = eval(f"lambda a, b: {code}", {"np": np}), {"a": 0.37, "b": 0.81}
    with np.errstate(all="ignore"):
        value = formula(*map(np.float64, letters.values()))
    if np.isfinite(value) and " - " not in code:  # A difference may be 0, and then divide.
        assert evaluate(written_out(formula, "ab"), letters) == pytest.approx(value)
    assert written_out(lambda a, b: a - (b - a) / (a - b), "ab") == "a - (b - a)/(a - b)"


@pytest.mark.parametrize(("answer", "typed"), [(SEVERAL, "A, B"), (BAYES, "ps/(ps+(1-p)f)")])
def test_what_is_typed_in_the_page_is_marked_and_opens_again(answer, typed):
    problem = exercise_of(answer).problem()
    assert check_typed(problem, typed)[0]
    assert retyped(problem.question, sources_of(problem.question, typed)) == typed
