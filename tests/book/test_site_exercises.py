"""Doing the exercises in the page."""

import re

import pytest
from playwright.sync_api import expect

from bayeslib.practice import check
from bayeslib.practice.bank import chapter, find
from bayeslib.practice.course import chapters
from tests.book.looking import assert_accessible
from tests.book.reading import (
    CHECK,
    VAMPIRES,
    card_of,
    enter,
    first_of_kind,
    press,
    python_ready,
    right_answer,
    settled,
    submit,
    ten_seconds_skipped,
    wrong_answer,
)
from tests.book.saving import reset

pytestmark = pytest.mark.xdist_group("book")

MARKUP = "<img src=x onerror=alert(1)>"
# The status of each answer. Typing them from outside the page would take several times as long.
TRY_EACH = f"""async (card, answers) => {{
    const named = (scope, key, name) => [...scope.querySelectorAll(`[data-${{key}}]`)].find(
        (each) => each.dataset[key] === name);
    function enter(scope, typed) {{
        if (typeof typed !== "string") {{
            for (const [name, each] of Object.entries(typed)) {{
                enter(named(scope, "label", name) ?? named(scope, "row", name).parentNode, each);
            }}
            return;
        }}
        for (const field of scope.querySelectorAll("input, textarea")) {{
            if (field.disabled || !field.checkVisibility()) throw new Error("It is not offered");
            if (field.matches(".options *")) field.checked = typed.includes(field.value);
            else field.value = typed;
        }}
    }}
    const statuses = [];
    for (const typed of answers) {{
        enter(card, typed);
        card.dispatchEvent(new Event("input"));
        statuses.push(await ({CHECK})(card));
    }}
    return statuses;
}}"""


@pytest.mark.parametrize("name", chapters())
def test_every_exercise_refuses_a_wrong_answer_and_accepts_its_own(visitor, name):
    page = python_ready(visitor.turn_to(name))
    problems = [exercise.problem(exercise.draws.first) for exercise in chapter(name)]
    for problem in problems:
        card = card_of(page, problem.question.id)
        wrong, right = card.evaluate(TRY_EACH, [wrong_answer(problem), right_answer(problem)])
        kinds = {each.kind for each in problem.question.answers.values()}
        assert wrong in (["pending"] if kinds == {"written"} else ["wrong", "mistake"]), card
        assert right == ("pending" if "written" in kinds else "correct"), card.inner_text()
    expect(page.locator(".tally")).to_have_text(f"{len(problems)} of {len(problems)} solved")


def test_the_page_says_what_the_notebook_says(visitor):
    card = card_of(visitor.turn_to(VAMPIRES), "vampire-positive")
    for typed in ("", "0.9", "10.2 %", "0,102", "5/49", "0.37", "a tenth"):
        verdict = check("vampire-positive", typed)
        assert submit(card, typed) == verdict.status
        expect(card.get_by_role("status")).to_have_text(repr(verdict))


def test_every_kind_of_verdict_is_announced_and_legible(visitor, axe):
    page = visitor.turn_to(VAMPIRES)
    card = card_of(page, "vampire-positive")
    verdict = card.get_by_role("status").first
    answers = {"0.9": "mistake", "0.37": "wrong", "12": "invalid", "0.102": "correct"}
    for typed, status in answers.items():
        assert submit(card, typed) == status
        expect(verdict).to_contain_text(re.compile(r"^[✓✗?] \w+"))
        verdict.evaluate("box => box.after(box.cloneNode(true))")  # Kept for axe to see.
    assert_accessible(page, card, axe)


def test_hints_come_one_at_a_time_and_the_solution_only_when_asked(visitor):
    card = card_of(visitor.turn_to(VAMPIRES), "vampire-positive")
    for given in range(len(find("vampire-positive").hints)):
        expect(card.locator(".hints > :visible")).to_have_count(given)
        press(card, "Hint")
    expect(card.get_by_role("button", name="Hint")).to_be_disabled()
    expect(card.locator("[data-part=solution]")).to_be_hidden()
    press(card, "Solution")
    expect(card.locator("[data-part=solution]")).to_contain_text("vampire_positive =")


def test_new_numbers_change_the_question_the_answer_and_the_solution(visitor):
    page = visitor.turn_to(VAMPIRES)
    for exercise in chapter(VAMPIRES):
        button = card_of(page, exercise.id).get_by_role("button", name="New numbers")
        expect(button).to_have_count(int(exercise.varies))
    card = card_of(page, "vampire-positive")
    question, solution = card.locator("[data-part=question]"), card.locator("[data-part=solution]")
    first_question, first_solution = question.inner_text(), solution.text_content()
    press(card, "New numbers")
    expect(card.locator("tex-inline, tex-display")).to_have_count(0)
    assert question.inner_text() != first_question
    assert solution.text_content() != first_solution
    assert submit(card, "0.102") != "correct"
    fresh = find("vampire-positive").problem(find("vampire-positive").draws.after(0))
    assert submit(card, right_answer(fresh)) == "correct"
    press(card, "First numbers")
    assert submit(card, "0.102") == "correct"


def test_a_runaway_loop_is_stopped_and_a_check_behind_it_is_answered(visitor):
    name, problem = first_of_kind("function")
    page = python_ready(visitor.turn_to(name))
    card = card_of(page, problem.question.id)
    loop = "while True:\n    try:\n        pass\n    except BaseException:\n        pass"
    enter(card, loop)
    other = next(each.problem() for each in chapter(name) if each.varies)
    enter(behind := card_of(page, other.question.id), right_answer(other))
    with ten_seconds_skipped(page, jobs=1):
        card.get_by_role("button", name="Check").click()
        behind.get_by_role("button", name="Check").click()
    settled(behind)
    assert behind.get_attribute("data-status") == "correct"
    expect(card.get_by_role("status")).to_contain_text("was stopped")
    expect(card.locator("textarea")).to_have_value(loop)
    assert submit(card, problem.solution) == "correct"


def test_code_that_floods_crashes_or_spoils_a_library_harms_no_later_check(visitor):
    name, problem = first_of_kind("function")
    card = card_of(visitor.turn_to(name), problem.question.id)
    verdict = card.get_by_role("status")

    assert submit(card, f"while True: print({MARKUP!r})") == "invalid"
    expect(verdict).to_contain_text(MARKUP)
    expect(verdict.locator("img")).to_have_count(0)
    assert len(verdict.inner_text()) < 3000
    assert verdict.bounding_box()["height"] < 500
    inside = (
        f"def {problem.question.variable}(*args, **kwargs):\n    while True: print('1\\n' * 50)"
    )
    assert submit(card, inside) != "correct"
    expect(verdict.locator("samp")).to_contain_text(f"# {problem.question.call(0)}\n1\n1")
    assert verdict.bounding_box()["height"] < 700

    assert submit(card, "import os; os._exit(1)") == "invalid"
    assert submit(card, "import builtins; builtins.sum = builtins.zip = np.array = 0") == "invalid"
    assert submit(card, problem.solution) == "correct"


def test_what_is_typed_stays_text_even_when_it_is_read_back(visitor):
    page = visitor.turn_to(VAMPIRES)
    card = card_of(page, "vampire-positive")
    assert submit(card, MARKUP) == "invalid"
    visitor.turn_to(VAMPIRES)
    expect(card.get_by_role("textbox")).to_have_value(MARKUP)
    expect(card.get_by_role("status")).to_contain_text("<img")
    expect(card.locator("img")).to_have_count(0)


def test_the_editor_indents_checks_and_lets_go_by_keyboard(visitor):
    name, problem = first_of_kind("function")
    page = visitor.turn_to(name)
    card = card_of(page, problem.question.id)
    card.get_by_role("textbox").press("Tab")  # Someone who is only passing changes nothing.
    expect(card.get_by_role("textbox")).to_have_value(problem.question.starter)
    enter(card, "")
    page.keyboard.type("def f():\n")
    page.keyboard.press("Tab")
    page.keyboard.type("return 1")
    expect(card.locator("textarea")).to_have_value("def f():\n        return 1")
    page.keyboard.press("Control+Enter")
    settled(card)
    expect(card.get_by_role("status")).to_contain_text(f"must define {problem.question.variable}")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(card.get_by_role("button", name="Check")).to_be_focused()


def test_a_guess_is_answered_in_place_and_stays_locked_until_a_reset(visitor):
    page = visitor.turn_to(VAMPIRES)
    guess = page.locator("[data-guess]").first
    replies = guess.locator("[data-reply]")
    press(guess, "Lock in my guess")
    expect(guess.get_by_role("status")).to_contain_text("Pick an option")
    for radio, reply in zip(guess.get_by_role("radio").all(), replies.all(), strict=True):
        expect(guess.get_by_text("See how each guess does")).to_be_hidden()
        radio.check()
        expect(guess.get_by_role("status")).to_be_empty()
        press(guess, "Lock in my guess")
        expect(guess.get_by_role("status")).to_contain_text(reply.locator("> span").text_content())
        expect(guess.locator("input:enabled")).to_have_count(0)
        reset(page)
    radio.check()
    press(guess, "Lock in my guess")
    visitor.turn_to(VAMPIRES)
    expect(radio).to_be_checked()
    expect(guess.locator("input:enabled")).to_have_count(0)
    expect(guess.get_by_role("status")).not_to_be_empty()
    guess.get_by_text("See how each guess does").click()
    expect(replies.first).to_be_visible()


def test_starter_code_comes_back_for_one_card_and_what_it_replaces_is_kept(visitor):
    page, starter = visitor.turn_to(VAMPIRES), find("mend-precision").problem().question.starter
    card, other = card_of(page, "mend-precision"), card_of(page, "true-prevalence")
    expect(card.locator(".code-box > pre")).to_have_text(starter)
    enter(other, "untouched = 1")
    for mine in ("", "mine = 1"):
        enter(card, mine)
        press(card, "Starter code")
        expect(card.locator("textarea")).to_have_value(starter)
        expect(card.locator(".code-box > pre")).to_contain_text(starter.splitlines()[0])
    visitor.turn_to(VAMPIRES)
    expect(other.locator("textarea")).to_have_value("untouched = 1")
    card.get_by_text("Your earlier answer is kept").click()
    press(card, "Bring it back")
    expect(card.locator(".code-box > pre")).to_have_text("mine = 1")
