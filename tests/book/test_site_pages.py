"""Every page, as different readers meet it."""

import re

import pytest
from playwright.sync_api import expect

from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from tests.book.looking import WITHIN, assert_accessible
from tests.book.reading import (
    BLANK,
    EVERY_RULE,
    PAGES,
    PHONE,
    VAMPIRES,
    Reader,
    card_of,
    press,
    submit,
)

pytestmark = pytest.mark.xdist_group("pages")

OPEN_EVERYTHING = """document.querySelectorAll("[name=hint], [name=solution], .working > summary")
    .forEach((each) => each.click())"""


@pytest.mark.parametrize("name", [*PAGES, "licences.html", "search.html?q=prior"])
def test_a_page_is_accessible_wide_and_light_then_narrow_and_dark(without_python, axe, name):
    page = without_python.turn_to(name)
    page.evaluate(OPEN_EVERYTHING)
    if "?q=" in name:
        page.locator(".results li").first.wait_for()
    assert_accessible(page, page.locator("html"), axe)
    assert page.locator("[name=q]").count() == 1


def test_the_phone_s_bar_and_its_open_menu_are_accessible(new_reader, axe):
    page = new_reader(viewport=PHONE, color_scheme="dark").open(BLANK)
    page.get_by_role("button", name="Contents").click()
    page.add_script_tag(path=axe)
    assert page.locator(".masthead, #contents").evaluate_all(WITHIN, EVERY_RULE) == []


def test_the_front_door_leads_to_the_welcome(reader):
    reader.open("index.html").wait_for_url("**/00-welcome.html")


def test_a_page_with_nothing_live_loads_no_python(reader):
    page = reader.open("reference/glossary")
    page.wait_for_load_state("networkidle")
    assert page.workers == []
    assert page.locator("html").get_attribute("data-python") is None
    assert not [url for url in reader.requests if re.search("pyodide|worker", url)]


@pytest.fixture(scope="module")
def without_javascript(browser, address):
    reader = Reader(browser, address, java_script_enabled=False)
    reader.open(BLANK)
    yield reader
    reader.context.close()


@pytest.mark.parametrize("name", chapters())
def test_a_chapter_is_complete_without_javascript_and_in_print(without_javascript, name):
    [page] = without_javascript.context.pages
    page.goto("about:blank")
    page.emulate_media(media="screen", color_scheme="light")
    page.goto(f"{without_javascript.address}chapters/{name}.html")
    number = int(name[:2])
    expect(page.locator("h1 .section-number")).to_have_text(str(number))
    for title in page.locator(".theorem .caption-number").all_inner_texts():
        assert title.startswith(f"Theorem {number}.")
    expect(page.locator(".optional > h2")).to_contain_text("Going deeper")
    expect(page.locator("noscript .notice")).to_be_visible()
    page.get_by_text("Worked solution").first.click()
    expect(page.locator("[data-part=solution]").first).to_be_visible()

    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("[data-part=question]:visible")).to_have_count(len(chapter(name)))
    expect(page.locator("[data-explorer] svg:visible").first).to_be_visible()
    expect(page.locator("nav:visible, .actions:visible, tex-inline, tex-display")).to_have_count(0)
    assert page.locator("mjx-container").count() > 0
    assert not re.search(r"\\(frac|mid|times)", page.locator("main").inner_text())
    assert without_javascript.faults == []


def test_opened_as_a_file_it_reads_and_says_how_to_make_it_live(new_reader, site):
    page = new_reader(at=f"{site.as_uri()}/").open(VAMPIRES)
    expect(page.locator("#file-notice")).to_be_visible()
    expect(page.locator("#file-notice")).to_contain_text("bayeslib book --serve")
    card = card_of(page, "vampire-positive")
    press(card, "Hint")
    expect(card.get_by_text("Hint 1 of")).to_be_visible()
    assert submit(card, "0.102") == "invalid"
    expect(card.get_by_role("status")).to_contain_text("opened as a file")


def test_the_site_carries_its_licences(reader):
    page = reader.open("licences.html")
    texts = {
        each.locator("summary").inner_text().split()[0]: each.text_content()
        for each in page.locator(".licence").all()
    }
    assert {
        "pyodide",
        "NumPy",
        "mathjax",
        "@lezer/python",
        "markdown-it-py",
        "swup",
        "pagefind",
    } <= set(texts)
    assert "Mozilla Public License" in texts["pyodide"]
    assert [name for name, text in texts.items() if len(text) < 500] == []
