"""Answers kept in the browser, and taken away as a notebook."""

import csv
import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from bayeslib.practice.bank import chapter, find
from bayeslib.practice.course import chapters
from tests.bare import code_of, run_bare
from tests.book.reading import (
    VAMPIRES,
    card_of,
    enter,
    press,
    right_answer,
    settled,
    submit,
    wrong_answer,
)
from tests.book.saving import (
    FORMAT_1,
    PROGRESS,
    reset,
    save_progress,
    standing,
    store,
    stored,
    typed_values,
)

pytestmark = pytest.mark.xdist_group("book")

KEY = "bayeslib:exercise:vampire-positive"
FIELDS = """card => [...card.querySelectorAll('input, textarea, .code-box > pre')].map(
    (field) => field.type === 'radio' ? field.checked : field.value ?? field.textContent)"""


AT_ONCE = "(card, names) => names.forEach((name) => card.querySelector(name).click())"


def test_an_answer_of_each_kind_is_saved_as_it_is_typed_until_a_reset(visitor):
    name = "05-sequential-updating"
    page = visitor.turn_to(name)
    problems = {each.problem().question.kind: each.problem() for each in chapter(name)}
    assert set(problems) >= {"number", "table", "choice", "function", "parts", "written"}
    cards = {kind: card_of(page, problem.question.id) for kind, problem in problems.items()}

    def fields():
        return {kind: card.evaluate(FIELDS) for kind, card in cards.items()}

    blank = fields()
    for kind, problem in problems.items():
        enter(cards[kind], wrong_answer(problem))
    typed = fields()
    assert [kind for kind in cards if typed[kind] == blank[kind]] == []
    visitor.turn_to(name)
    assert fields() == typed
    reset(page)
    assert fields() == blank
    assert page.evaluate("localStorage.length") == 0


def test_numbers_verdict_hints_and_progress_survive_a_reload(visitor, without_python):
    page = visitor.turn_to(VAMPIRES)
    card = card_of(page, "vampire-positive")
    press(card, "New numbers")
    press(card, "Hint")
    assert submit(card, right_answer(find("vampire-positive").problem(1))) == "correct"
    question = card.locator("[data-part=question] p").first.inner_text()
    store(later := without_python.context.pages[0], stored(page, prefix="bayeslib"))
    later.goto(page.url)
    page, card = later, card_of(later, "vampire-positive")
    expect(card.locator("[data-part=question] p").first).to_have_text(question)
    expect(card).to_have_attribute("data-status", "correct")
    expect(card.get_by_text("Hint 1 of")).to_be_visible()
    expect(page.locator(".tally")).to_contain_text("1 of")


def test_a_right_answer_outlives_a_space_a_wrong_answer_and_another_option(visitor):
    page = visitor.turn_to(VAMPIRES)
    card, choice = card_of(page, "vampire-positive"), find("high-street").problem()
    submit(card, "0.102")
    enter(card, "0.102 ")
    expect(card).to_have_attribute("data-status", "unanswered")
    assert submit(card, "0.9") == "mistake"
    submit(card_of(page, "high-street"), right_answer(choice))
    assert submit(card_of(page, "high-street"), wrong_answer(choice)) == "mistake"
    visitor.turn_to(VAMPIRES)
    expect(page.locator(".tally")).to_contain_text("2 of")
    expect(card.get_by_role("textbox")).to_have_value("0.9")
    card.get_by_text("Your right answer is kept").click()
    press(card, "Bring it back")
    expect(card.get_by_role("textbox")).to_have_value("0.102")
    expect(card).to_have_attribute("data-status", "correct")
    expect(card.locator(".kept pre")).to_have_text("0.9")


@pytest.mark.parametrize("solved_before", [True, False])
def test_new_numbers_before_the_reply_cost_nothing(visitor, solved_before):
    page = visitor.turn_to(VAMPIRES)
    card = card_of(page, "vampire-positive")
    (submit if solved_before else enter)(card, "0.102")
    visitor.turn_to(VAMPIRES)
    card.evaluate(AT_ONCE, [".primary", "[name=redraw]"])
    expect(card.get_by_role("status")).to_contain_text("new numbers")
    expect(card).to_have_attribute("data-status", "unanswered")
    expect(standing(page, "vampire-positive")).to_have_text("✓ Solved")
    press(card, "First numbers")
    expect(card.get_by_role("textbox")).to_have_value("0.102")
    expect(card).to_have_attribute("data-status", "correct")


def test_a_check_that_a_reload_cut_short_is_finished(visitor, without_python):
    card = card_of(without_python.turn_to(VAMPIRES), "vampire-positive")
    card.get_by_role("textbox").press_sequentially("0.102\n")
    store(visitor.context.pages[0], stored(card.page))
    card = card_of(visitor.turn_to(VAMPIRES), "vampire-positive")
    settled(card)
    assert card.get_attribute("data-status") == "correct"


@pytest.mark.parametrize(("typed", "after"), [("0.102", "✓ Solved"), ("0.37", "Started")])
def test_a_right_answer_is_tried_again_on_a_rewritten_question(visitor, typed, after):
    page = visitor.turn_to(VAMPIRES)
    card = card_of(page, "vampire-positive")
    submit(card, "0.102")
    earlier = stored(page)[KEY].replace(card.get_attribute("data-edition"), "an earlier one")
    store(page, {KEY: earlier.replace('"0.102"', f'"{typed}"')})
    visitor.turn_to(VAMPIRES)
    settled(card)
    expect(card.get_by_role("textbox")).to_have_value(typed)
    expect(standing(page, "vampire-positive")).to_have_text(after)


def test_all_that_the_first_release_stored_opens_whole(visitor):
    store(visitor.context.pages[0], FORMAT_1)
    page = visitor.turn_to(PROGRESS)
    expect(page.locator(".tally").first).to_contain_text("5 of")
    expect(page.locator("[data-progress=slips]")).to_contain_text("Counted every trial")
    assert stored(page) == FORMAT_1

    visitor.turn_to(VAMPIRES)
    expect(page.locator(".card .notice:not(:empty)")).to_have_count(0)
    expect(page.locator("[data-guess]").get_by_label("About 2%")).to_be_checked()
    records = {key.rpartition(":")[2]: json.loads(text) for key, text in FORMAT_1.items()}
    del records["vampire-guess"]
    for exercise_id, old in records.items():
        card = card_of(page, exercise_id)
        settled(card)
        expect(card.locator(".hints > :visible")).to_have_count(old["hints"])
        if old["verdict"] and old["edition"] == card.get_attribute("data-edition"):
            expect(card.get_by_role("status")).to_contain_text(old["verdict"]["message"])
        if old["typed"]:
            assert typed_in(card) == texts_of(old["typed"])
        if solved := old["solved"]:
            if solved["draw"] != old["draw"]:
                card.get_by_text("Your right answer is kept").click()
                press(card, "Bring it back")
            assert typed_in(card) == texts_of(solved["typed"])
            expect(card).to_have_attribute("data-status", "correct")
    expect(card_of(page, "vampire-positive").get_by_role("status")).to_have_text(
        "✓ Correct. The answer is 0.102041."
    )
    expect(page.locator(".tally")).to_contain_text("5 of")


def typed_in(card):
    fields = card.locator("textarea, [type=text], :checked")
    return fields.evaluate_all("fields => fields.map((field) => field.value)")


def texts_of(typed):
    return [typed] if isinstance(typed, str) else list(typed.values())


def test_two_tabs_keep_each_other_s_answers(reader):
    first, second = reader.hold_python().open(VAMPIRES), reader.open(VAMPIRES)
    enter(card_of(first, "vampire-positive"), "0.102")
    enter(card_of(second, "error-bar"), "0.01")
    expect(card_of(second, "vampire-positive").get_by_role("textbox")).to_have_value("0.102")
    store(first, {KEY: FORMAT_1[KEY]})
    expect(second.locator(".tally")).to_contain_text("1 of")
    first.reload()
    expect(card_of(first, "error-bar").get_by_role("textbox")).to_have_value("0.01")


def test_later_or_damaged_records_are_reported_and_left_alone(visitor):
    records = {'{"format": 4}': "later version", '{"format": 1, "typed": "0.': "cannot be read"}
    for text, words in records.items():
        store(visitor.context.pages[0], {KEY: text})
        page = visitor.turn_to(VAMPIRES)
        card = card_of(page, "vampire-positive")
        assert submit(card, "0.102") == "correct"
        expect(card.get_by_role("alert")).to_contain_text(words)
        assert stored(page) == {KEY: text}
        reset(page)
    enter(card, "0.102")
    expect(card.get_by_role("alert")).to_be_empty()
    assert typed_values(page, "exercise:vampire-positive") == ["0.102"]


def test_a_browser_that_forbids_storage_still_checks_and_says_so(reader):
    forbid = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
    reader.context.add_init_script(forbid)
    card = card_of(reader.open(VAMPIRES), "vampire-positive")
    assert submit(card, "0.102") == "correct"
    expect(card.get_by_role("alert")).to_contain_text("not saving")
    expect(reader.turn_to(PROGRESS).locator(".tally").first).to_contain_text("1 of")
    assert b"0.102" in save_progress(card.page)


def test_the_downloaded_notebook_earns_the_marks_that_the_page_showed(visitor, tmp_path):
    name = next(iter(chapters()))
    page = visitor.turn_to(name)
    redrawn, abandoned, missed = [each for each in chapter(name) if each.varies][:3]
    for exercise in chapter(name):
        card, draw = card_of(page, exercise.id), exercise.draws.first
        if exercise is redrawn:
            press(card, "New numbers")
            draw = exercise.draws.after(draw)
        enter(card, (wrong_answer if exercise is missed else right_answer)(exercise.problem(draw)))
        if exercise is abandoned:  # Solved, and then left blank with new numbers.
            press(card, "Check")
            press(card, "New numbers")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download notebook").click()
    said = page.locator(".overview").get_by_role("status")
    expect(said).to_contain_text(re.compile(f"Not checked.*{re.escape(missed.title)}"))
    expect(said).not_to_contain_text(abandoned.title)
    assert download.value.suggested_filename == f"{name}.ipynb"
    download.value.save_as(tmp_path / "ada.ipynb")
    cells = code_of(json.loads((tmp_path / "ada.ipynb").read_bytes()))
    said = run_bare(tmp_path, *cells, f"print(progress({name!r}))")
    assert said[0].startswith(f"**{len(chapter(name)) - 1} of ")

    command = ["grade", tmp_path / "ada.ipynb", "--out", tmp_path / "marks"]
    subprocess.run(
        [sys.executable, "-c", "from bayeslib.cli import app; app()", *command], check=True
    )
    [row] = csv.DictReader((tmp_path / "marks/gradebook.csv").read_text("utf-8-sig").splitlines())
    assert [each for each in chapter(name) if not float(row[each.id])] == [missed]
