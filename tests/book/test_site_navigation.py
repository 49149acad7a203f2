"""Changing page without a reload, the menu, and search."""

import re

import pytest
from playwright.sync_api import expect

from bayeslib.book.search import passages
from tests.book.reading import PHONE, VAMPIRES, card_of, python_ready, submit

pytestmark = pytest.mark.xdist_group("book")

TOP = "element => Math.round(element.getBoundingClientRect().top)"


def test_one_python_serves_every_page_and_back_returns_to_the_place(visitor):
    page = python_ready(visitor.turn_to(VAMPIRES))
    [python] = page.workers
    card = card_of(page, "vampire-positive")
    assert submit(card, "0.102") == "correct"
    last = page.locator("[data-exercise]").last
    last.evaluate("card => card.scrollIntoView()")
    place = last.evaluate(TOP)

    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Glossary").click()
    expect(page).to_have_title(re.compile("^Glossary"))
    assert page.url == f"{visitor.address}chapters/reference/glossary.html"
    expect(page.locator("h1")).to_be_focused()
    expect(page.locator("#contents .toctree-l1.current > a")).to_have_text("Glossary")
    assert page.evaluate("scrollY") == 0

    page.go_back()
    expect(card).to_have_attribute("data-status", "correct")
    assert last.evaluate(TOP) == pytest.approx(place, abs=2)
    expect(page.locator("noscript *:visible")).to_have_count(0)
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("Sequential updating")
    assert page.workers == [python]


def test_a_link_lands_on_its_passage_and_back_undoes_each_step(visitor):
    page = visitor.turn_to("reference/glossary")
    link = page.locator("main a[href*='02-bayes-theorem.html#']").first
    address = link.get_attribute("href")
    link.click()
    expect(page.locator(":target")).to_have_id(address.partition("#")[2])
    assert 0 <= page.locator(":target").evaluate(TOP) < 100
    page.locator(".overview li a").last.click()
    expect(page.locator("[data-exercise]:target")).to_be_in_viewport()
    page.go_back()
    expect(page).to_have_url(address)
    page.go_back()
    expect(link).to_be_in_viewport()
    page.go_forward()
    expect(page.locator("h1")).to_contain_text("theorem")


def test_a_page_of_a_later_build_is_loaded_whole(reader):
    page = reader.open("reference/glossary")
    page.evaluate("window.earlier = true")

    def rebuilt(route):
        text = route.fetch().text().replace('data-bundle="', 'data-bundle="later/')
        route.fulfill(body=text, content_type="text/html")

    page.route("**/formulas.html", rebuilt, times=1)
    with page.expect_event("load"):
        page.locator("[rel=prev]").click()
    assert page.url.endswith("formulas.html")
    assert page.evaluate("window.earlier") is None


def test_a_link_that_cannot_be_fetched_leaves_the_page_as_it_was(reader):
    page = reader.open("reference/glossary")
    page.route("**/formulas.html", lambda route: route.abort(), times=1)
    page.locator("[rel=prev]").click()
    expect(page.get_by_text("That page could not be fetched")).to_be_in_viewport()
    assert page.url.endswith("glossary.html")
    reader.faults.clear()  # The browser has logged the failure.
    page.locator("[rel=prev]").click()
    page.wait_for_url("**/formulas.html")
    expect(page.get_by_text("That page could not be fetched")).to_have_count(0)


def test_on_a_phone_the_menu_hides_no_focus_and_search_lands_on_the_passage(new_reader):
    page = new_reader(viewport=PHONE).hold_python().open("reference/glossary")
    menu = page.get_by_role("navigation", name="Contents")
    expect(menu).to_be_hidden()
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    for _ in range(menu.locator("a, input").count()):
        page.keyboard.press("Tab")
        expect(menu.locator(":focus")).to_be_visible()
    page.keyboard.press("Tab")
    expect(menu).to_be_hidden()
    expect(page.locator("main :focus")).to_be_visible()
    page.get_by_role("button", name="Contents").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Monty Hall\n")
    page.locator(".results a[href*='02-bayes-theorem']", has_text="Monty").first.click()
    expect(page.locator(":target")).to_contain_text("Monty")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("Monty Hall")
    page.get_by_role("searchbox").fill("underflow")
    page.keyboard.press("Enter")
    expect(page.locator(".results mark").first).to_contain_text("nderflow")
    page.get_by_role("searchbox").fill("<b>qqzzxx</b>")
    page.keyboard.press("Enter")
    page.wait_for_url("**/*qqzzxx*")
    expect(page.locator("main").get_by_role("status")).not_to_contain_text("Searching")
    expect(page.locator("main b")).to_have_count(0)


def test_search_reads_the_prose_and_gives_nothing_away(site, visitor):
    url = f"chapters/{VAMPIRES}.html"
    found = list(passages(url, (site / url).read_text("utf-8")))
    text = " ".join(each["text"] for each in found)
    page = visitor.turn_to(VAMPIRES)
    for hidden in ("[data-reply] > span", "[data-part=solution] > p", ".hints p", "svg text"):
        sentences = [" ".join(each.split()) for each in page.locator(hidden).all_text_contents()]
        longest = max(sentences, key=len)
        assert longest[-30:] not in text
    assert "5/49" in text
    assert re.search(r"\(.+ \+ .+\)", text), "A fraction's sum keeps its brackets."
    assert "\\" not in text
    assert all(page.locator(f"[id='{each['url'].partition('#')[2]}']").count() for each in found)
