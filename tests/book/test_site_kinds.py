"""Exercises in parts and written ones, in the page."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bayeslib.book.markup import problem_parts
from bayeslib.practice.bank import find
from tests.book.looking import assert_accessible
from tests.book.reading import (
    card_of,
    enter,
    first_of_kind,
    press,
    right_answer,
    submit,
)
from tests.book.saving import typed_values
from tests.practice.test_written import ESSAY

pytestmark = pytest.mark.xdist_group("book")


def test_a_later_part_follows_from_a_slip_and_each_part_has_its_verdict(visitor, axe):
    page = visitor.turn_to("02-bayes-theorem")
    card = card_of(page, "leaking-jars")
    joint = {"Mill": "0.011", "Barn": "1.8%", "Shed": "0.15 × 0.18"}
    assert submit(card, {"a": joint, "b": "0.0867", "c": "0.027/0.0867"}) == "mistake"
    visitor.turn_to("02-bayes-theorem")
    expect(card.get_by_role("status")).to_contain_text("◐ Partly right. 3 of 6 points.")
    expect(card.locator(".of-part > strong")).to_have_text(
        [
            "(a) ✓ Correct.",
            "(b) ✗ A common slip.",
            "(c) ✓ Follows through.",
            "(d) ○ Not answered yet.",
        ]
    )
    expect(card.get_by_label("Barn")).to_have_value("1.8%")
    assert_accessible(page, card, axe)
    with page.expect_download():
        page.get_by_role("button", name="Download notebook").click()
    expect(page.locator(".overview .verdict")).to_contain_text("Partly right, so not counted")
    press(card, "New numbers")
    assert submit(card, right_answer(find("leaking-jars").problem(1))) == "correct"


def test_prose_is_set_beside_the_model_answer_and_reaches_the_notebook(visitor, axe):
    page = visitor.turn_to("05-sequential-updating")
    card = card_of(page, "two-detectors")
    model = card.get_by_role("status").get_by_text("Your second update assumes")
    assert submit(card, " ") == "unanswered"
    expect(model).to_have_count(0)
    assert submit(card, ESSAY) == "pending"
    visitor.turn_to("05-sequential-updating")
    expect(card.get_by_role("textbox")).to_have_value(ESSAY)
    expect(model).to_be_visible()
    assert card.locator(".beside > div").first.text_content().startswith("A model answer")
    expect(page.locator(".tally")).to_contain_text("1 of")
    enter(card, improved := f"{ESSAY} That is all.")
    expect(model).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download notebook").click()
    cells = json.loads(download.value.path().read_bytes())["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    assert sum(improved in text for text in texts) == 1
    assert_accessible(page, card, axe)


def test_ticked_options_are_saved_as_their_letters(visitor):
    name, problem = first_of_kind("choices")
    card = card_of(page := visitor.turn_to(name), problem.question.id)
    enter(card, "A, C")
    assert typed_values(page, f"exercise:{problem.question.id}") == ["A, C"]
    visitor.turn_to(name)
    assert card.locator(":checked").evaluate_all("all => all.map(box => box.value)") == ["A", "C"]


def test_a_solution_or_hint_may_begin_with_a_block():
    problem = replace(find("queen-swap").problem(), explanation="```\nx\n```", hints=("- a", "B."))
    parts = problem_parts(problem)
    assert parts["solution"].startswith("<p><strong>Solution.</strong></p>\n<pre><code>x")
    assert "<li>a</li>" in parts["hints"]
    assert "<p><strong>Hint 2 of 2.</strong> B.</p>" in parts["hints"]
