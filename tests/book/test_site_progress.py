"""The progress page: what is solved, the slips, the mixed set and the file."""

import json
import re

import pytest
from playwright.sync_api import expect

from bayeslib.practice.bank import bank, find
from tests.book.looking import assert_accessible
from tests.book.reading import VAMPIRES, card_of, enter, press, right_answer, settled, submit
from tests.book.saving import (
    FORMAT_1,
    PROGRESS,
    restore_progress,
    save_progress,
    standing,
    store,
    stored,
)
from tests.book.test_site_homework import choose, desk
from tests.practice.handouts import WORKED

pytestmark = pytest.mark.xdist_group("book")

SLIP = "ignored the base rate"
MARKUP = "<img src=x onerror=alert(1)>"
CELLS = f"bayeslib:cell:{VAMPIRES}:edits"


def slipped(problem):
    return repr(next(slip.value for slip in problem.slips if slip.name == SLIP))


def slip_twice(visitor):
    """Give the card, on its second numbers, and their draw."""
    card, exercise = (
        card_of(visitor.turn_to(VAMPIRES), "vampire-positive"),
        find("vampire-positive"),
    )
    assert submit(card, slipped(exercise.problem())) == "mistake"
    press(card, "Check")  # The same question does not count again.
    press(card, "New numbers")
    draw = exercise.draws.after(0)
    assert submit(card, slipped(exercise.problem(draw))) == "mistake"
    return card, draw


def file_of(records):
    named = {key.removeprefix("bayeslib:"): each for key, each in records.items()}
    return json.dumps({"is": "bayeslib progress", "format": 1, "records": named}).encode()


def test_every_link_leads_to_a_place_in_the_book(site):
    page = (site / "chapters/progress.html").read_text("utf-8")
    listed = json.loads(re.search(r'id="catalogue">(.*?)</script>', page)[1])
    assert [each["id"] for each in listed] == [exercise.id for exercise in bank()]
    links = {to["href"] for each in listed for to in (each["source"], *each["slips"].values())}
    names = {link.partition("#")[0] for link in links}
    pages = {name: (site / "chapters" / name).read_text("utf-8") for name in names}
    for name, _, anchor in (link.partition("#") for link in links):
        assert f'id="{anchor}"' in pages[name]


def test_a_slip_that_comes_back_leads_to_its_passage_until_it_is_overcome(visitor):
    card, draw = slip_twice(visitor)
    page = visitor.turn_to(PROGRESS)
    expect(page.locator(".tally").first).to_have_text(f"0 of {len(list(bank()))} solved")
    slips = page.locator("[data-progress=slips] li")
    expect(slips).to_have_text([re.compile("Ignored the base rate on 2 questions")])
    slips.get_by_role("link").click()
    expect(page.locator("#teaches-ignored-the-base-rate")).to_be_attached()
    assert page.url.endswith(f"{VAMPIRES}.html#teaches-ignored-the-base-rate")

    for _ in range(3):
        press(card, "New numbers")
        draw = find("vampire-positive").draws.after(draw)
        assert submit(card, right_answer(find("vampire-positive").problem(draw))) == "correct"
    visitor.turn_to(PROGRESS)
    expect(slips).to_have_count(0)
    expect(page.locator("summary", has_text="The vampire problem")).to_contain_text("1 of")


def test_a_mixed_set_favours_slips_hides_the_chapter_and_is_remembered(visitor, reader, axe):
    slip_twice(visitor)
    page = visitor.turn_to(PROGRESS)
    panel, cards = page.locator("[data-progress=mixed] .overview"), page.locator("[data-exercise]")
    press(panel, "Start a mixed set")
    expect(cards).to_have_count(10)
    problems = []
    for card in cards.all():
        settled(card)
        exercise = find(card.get_attribute("data-exercise"))
        problems.append(exercise.problem(int(card.get_attribute("data-draw"))))
        assert not re.search(f"[Cc]hapter|{re.escape(exercise.title)}\n", card.inner_text())
    assert sum(SLIP in repr(problem) for problem in problems) >= 6
    assert submit(cards.first, right_answer(problems[0])) == "correct"
    expect(cards.first.get_by_role("link")).to_contain_text(problems[0].question.title)
    cards.last.get_by_role("textbox").first.fill("0.12")
    expect(page.locator(".tally").first).to_contain_text("1 of")
    page.locator("summary.tally").first.click()
    assert_accessible(page, page.locator("main"), axe)

    # A browser with the same storage, in which Python never starts.
    later = reader.hold_python().open("licences.html")
    store(later, stored(page, prefix="bayeslib"))
    reader.turn_to(PROGRESS)
    expect(later.locator("[data-progress=mixed] .tally")).to_have_text("1 of 10 in this set")
    questions = "[data-part=question] > p:first-child"
    expect(later.locator("tex-inline")).to_have_count(0)
    assert later.locator(questions).all_inner_texts() == page.locator(questions).all_inner_texts()
    expect(later.locator("[data-exercise]").last.get_by_role("textbox").first).to_have_value("0.12")

    press(panel, "New mixed set")
    expect(panel.locator(".tally")).to_have_text("0 of 10 in this set")
    expect(page.locator(".tally").first).to_contain_text("1 of")


def test_a_restore_loses_no_work_of_either_device_and_can_be_repeated(visitor, axe):
    page = visitor.turn_to(VAMPIRES)
    vampire, table = card_of(page, "vampire-positive"), card_of(page, "rate-the-test")
    submit(vampire, "0.102")
    press(table, "New numbers")
    enter(table, {"accuracy": "½"})
    enter(card_of(page, "error-bar"), "on the phone")
    store(page, {CELLS: {"format": 1, "at": 1, "typed": {"a": "phone = 1", "b": "b = 1"}}})
    phone = save_progress(visitor.turn_to(PROGRESS))

    visitor.forget()
    visitor.turn_to(VAMPIRES)
    submit(vampire, "0.9")
    submit(table, right_answer(find("rate-the-test").problem()))
    enter(card_of(page, "error-bar"), "on the laptop")
    store(page, {CELLS: {"format": 1, "at": 2, "typed": {"a": "laptop = 1", "c": "c = 1"}}})
    assert "kept below" in restore_progress(visitor.turn_to(PROGRESS), phone)
    expect(page.locator(".tally").first).to_contain_text("2 of")
    joined = stored(page)
    assert "nothing to add" in restore_progress(page, phone)
    assert stored(page) == joined

    file = page.locator("[data-progress=file]")
    assert_accessible(page, file, axe)
    for used, kept in [("laptop = 1", "phone = 1"), ("phone = 1", "laptop = 1")]:
        assert json.loads(stored(page)[CELLS])["typed"] == {"a": used, "b": "b = 1", "c": "c = 1"}
        expect(file.locator("pre")).to_have_text(kept)
        press(file, "Use this version")

    visitor.turn_to(VAMPIRES)
    expect(vampire.get_by_role("textbox")).to_have_value("0.9")
    expect(vampire.locator(".kept pre")).to_have_text("0.102")
    expect(table).to_have_attribute("data-status", "correct")
    expect(table.locator(".kept pre")).to_contain_text("accuracy: ½")
    expect(card_of(page, "error-bar").get_by_role("textbox")).to_have_value("on the laptop")
    expect(card_of(page, "error-bar").locator(".kept pre")).to_have_text("on the phone")


def test_edited_code_and_homework_travel_in_the_file(visitor):
    page = visitor.turn_to(VAMPIRES)
    cell = page.locator("[data-cell]").first.get_by_role("textbox")
    cell.fill("mine = 1")
    choose(visitor.turn_to("homework"), WORKED[2].read_bytes())
    essay = card_of(page, "tell-the-baker").get_by_role("textbox")
    essay.fill("Mine too")
    saved = save_progress(visitor.turn_to(PROGRESS))
    visitor.forget()
    assert restore_progress(visitor.turn_to(PROGRESS), saved).startswith("✓")
    expect(visitor.turn_to(VAMPIRES).locator("[data-cell] textarea").first).to_have_value(
        "mine = 1"
    )
    desk(visitor.turn_to("homework"))
    expect(essay).to_have_value("Mine too")
    essay.fill("")
    restore_progress(visitor.turn_to(PROGRESS), saved)
    desk(visitor.turn_to("homework"))
    expect(essay).to_have_value("Mine too")


def test_records_of_format_1_travel_in_the_file(visitor):
    store(page := visitor.turn_to(PROGRESS), FORMAT_1)
    saved = save_progress(page)
    visitor.forget()
    assert restore_progress(visitor.turn_to(PROGRESS), b"\xef\xbb\xbf" + saved).startswith("✓")
    expect(page.locator(".tally").first).to_contain_text("5 of")
    assert set(stored(page)) == set(FORMAT_1)


def test_a_bad_file_is_refused_for_its_own_reason_and_changes_nothing(visitor, tmp_path):
    store(page := visitor.turn_to(PROGRESS), FORMAT_1)
    good = {"bayeslib:guess:new": {"format": 1, "choice": "A"}}
    (huge := tmp_path / "huge.json").write_bytes(b" " * 21_000_000)
    deep = file_of({"homework:x:y": {"format": 1, "typed": 0}})
    files = {
        "not a progress file": [b"", b"null", b"\x89PNG", b'{"cells": [], "nbformat": 4}'],
        "damaged": [
            file_of(good)[:-9],
            file_of(good | {"exercise:error-bar": {"format": 2, "attempts": {"0": {"typed": 5}}}}),
            file_of(good | {CELLS: {"format": 1, "typed": "not by cell"}}),
            file_of(good | {"theme": {"format": 1}}),
            deep.replace(b"0", b'{"a":' * 50_000 + b'""' + b"}" * 50_000),
        ],
        "later version": [
            file_of(good).replace(b'"format": 1', b'"format": 2', 1),
            file_of(good | {"exercise:error-bar": {"format": 3}}),
        ],
        "over 20 MB": [huge],
        "storage may be full": [
            file_of(good | {CELLS: {"format": 1, "typed": {"a": "#" * 6_000_000}}})
        ],
    }
    for words, contents in files.items():
        for content in contents:
            assert words in restore_progress(page, content)
            assert stored(page) == FORMAT_1


def test_nothing_in_a_file_becomes_markup_or_is_run_unasked(visitor):
    texts = dict.fromkeys(["heading", "message", "slip", "printed"], MARKUP)
    verdict = texts | {"status": "correct", "beside": {MARKUP: MARKUP}}
    page = visitor.turn_to(VAMPIRES)
    edition = card_of(page, "vampire-positive").get_attribute("data-edition")

    def record(typed, edition):
        right = {"typed": typed, "verdict": verdict, "edition": edition, "at": 1}
        attempt = {"typed": typed, "hints": 0, "asked": [typed], "checked": None, "right": right}
        attempt |= {"aside": [f"{MARKUP}!"], "slips": {MARKUP: 1}}
        return {"format": 2, "draw": 0, "attempts": {"0": attempt}}

    records = {
        "exercise:vampire-positive": record(MARKUP, edition),
        "exercise:true-prevalence": record("raise SystemExit", "an earlier one"),
        "mixed:set": {"format": 1, "questions": [{"id": MARKUP, "draw": 1}]},
        "aside:1": {"format": 1, "name": f"cell:{MARKUP}", "record": {"typed": MARKUP}},
    }
    assert restore_progress(visitor.turn_to(PROGRESS), file_of(records)).startswith("✓")
    expect(page.locator("[data-progress=file] pre")).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    visitor.turn_to(VAMPIRES)
    expect(card_of(page, "vampire-positive").get_by_role("status")).to_contain_text(MARKUP)
    expect(page.locator(".exercise img")).to_have_count(0)
    code = card_of(page, "true-prevalence")
    settled(code)
    expect(code.get_by_role("status")).to_contain_text("has changed since you solved it")
    press(code, "Check")
    expect(standing(page, "true-prevalence")).to_have_text("Started")
