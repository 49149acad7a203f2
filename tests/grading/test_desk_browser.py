"""The marking desk in Chromium."""

import shutil

import pytest

from tests.book.reading import EVERY_RULE, PHONE, VIOLATIONS
from tests.grading.commands import gradebook, page_text
from tests.grading.marking import HOSTILE, NUMBER, PROSE, REPLIES, Visitor, desk_on, student

pytestmark = pytest.mark.xdist_group("desk")


@pytest.fixture
def page(browser, marks):
    """The overview. An error in a script, or a request to anywhere else, fails the test."""
    with desk_on(marks) as home, browser.new_context(base_url=home) as context:
        page, faults, requests = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: faults.append(said.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto("")
        yield page
        assert [each for each in faults if "status of 4" not in str(each)] == []
        assert [each for each in requests if not each.startswith(home)] == []


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def reply(page):
    return next(each for each in REPLIES if page.inner_text(".prose").startswith(each[:30]))


def test_a_class_is_marked_by_keyboard_alone(page, planted, marks):
    press(page, "d")
    assert HOSTILE in page.inner_text("section pre")
    assert page.locator("section math").first.is_visible()
    assert page.evaluate("[...document.images].map(each => each.naturalWidth)") == [1]
    page.keyboard.type("cA typo\n")
    assert "Settled" not in page.inner_text(".card")
    press(page, "f")
    press(page, "f")
    assert "1 left to settle" in page.inner_text(".heading")
    press(page, "Enter")
    page.keyboard.type("p1")
    press(page, "Enter")
    assert "Settled at 1 / 2" in page.inner_text(".card")
    press(page, "a")
    press(page, "Enter")
    assert "None left to settle" in page.inner_text("main")

    page.goto("")
    press(page, "1")
    page.keyboard.press("m")
    seen = []
    for _ in range(12):
        seen.append(reply(page))
        assert "pupil00" not in page.url + page.inner_html(".heading") + page.inner_html(".split")
        reused = page.locator("[data-key=a]").count()
        keys = ["1234", "4" + ("a" if reused else "c=Why might both be wrong?"), "10"]
        page.keyboard.type(keys[REPLIES.index(seen[-1])])
        assert page.get_by_text("Your second update assumes").is_visible()
        press(page, "Enter")
    assert sorted(seen) == sorted(REPLIES * 4)
    assert seen != REPLIES * 4
    assert "12 of 12 students have a final mark" in page.inner_text("main")

    press(page, "u")
    assert reply(page) == seen[-1]
    planted.grade(marks)
    assert [row["score"] for row in gradebook(marks).values()].count("") == 1
    page.keyboard.type(["1234", "4a", "0"][REPLIES.index(seen[-1])])
    press(page, "Enter")

    page.goto(f"wrong/{NUMBER}")
    page.keyboard.type("10,5")
    press(page, "Enter")
    page.goto("")
    with page.expect_navigation():
        page.get_by_role("button", name="Write the results").click()
    assert "12 graded, 0 to review" in page.inner_text("main")
    rows = [gradebook(marks)[student(number)] for number in range(12)]
    assert [row[PROSE] for row in rows] == ["4", "1", "0"] * 4
    assert " ".join(row[NUMBER] for row in rows) == "0.5 2 2 0.5 0 2 0.5 2 2 0.5 2 2"
    assert {row["status"] for row in rows} == {"graded"}
    for number in (1, 4, 7, 10):
        assert ": =Why might both" in page_text(marks / f"feedback/{student(number)}.html")


def test_a_digit_leads_to_a_group_s_points_and_never_marks_the_group_before(page):
    Visitor(page.url).student(student(3)).post(what=NUMBER, value="0.5")
    page.goto(f"wrong/{NUMBER}")
    for group, points in [("2", "1"), ("1", "2")]:
        press(page, group)
        page.wait_for_selector("#points:focus")
        page.keyboard.type(points)
        press(page, "Enter")
    assert page.locator(".list .soft").all_inner_texts() == ["3 with 2 / 2", "1 with 1 / 2"]


def test_a_double_click_sends_a_form_once(page):
    page.goto(f"written/{PROSE}")
    # The page stays, as it does while a reply is slow.
    page.evaluate("sent = 0; onsubmit = (event) => { sent += 1; event.preventDefault(); }; null")
    page.dblclick("#give")
    assert page.evaluate("sent") == 1


def test_no_key_accepts_a_hand_in_unseen(page, planted, marks, tmp_path):
    shutil.copy(planted.source / f"{student(2)}.ipynb", tmp_path / "twin.ipynb")
    planted.grade(marks, tmp_path / "twin.ipynb")
    page.reload()
    press(page, "r")
    page.keyboard.type("cIt is their own id\n")
    assert not (marks / "decisions").exists()
    press(page, "a")
    page.keyboard.press("a")
    assert "Marks accepted by the instructor: It is their own id" in page.inner_text("main")
    press(page, "j")
    assert (page.inner_text("h1"), page.locator("[data-key=a]").count()) == ("twin", 1)


def test_ticks_come_back_and_the_keys_can_be_turned_off(page):
    press(page, "1")
    page.keyboard.type("13")
    press(page, "Enter")
    press(page, "k")
    page.uncheck("#keys")
    page.reload()
    page.keyboard.type("2")
    ticked = page.eval_on_selector_all("[name=tick]", "all => all.map(each => each.checked)")
    assert (ticked, page.input_value("#points")) == ([True, False, True, False], "2")


def test_every_page_is_accessible_and_fits_a_phone(page, marks, tmp_path, axe):
    def look():
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        page.evaluate(axe.read_text("utf-8"))
        assert page.evaluate(VIOLATIONS, EVERY_RULE) == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], page.url
        assert page.locator("main img[src='/x'], main script").count() == 0

    page.set_viewport_size(PHONE)
    with desk_on(shutil.copytree(marks, tmp_path / "ben"), "Ben") as home:
        Visitor(home).visit(f"written/{PROSE}").post(value="3", comment=HOSTILE)
    press(page, "1")
    page.keyboard.type("1cToo short")
    press(page, "Enter")
    press(page, "Enter")
    assert "Tick what the answer does" in page.inner_text("[role=alert]")
    look()
    for link in ["", "review", f"wrong/{NUMBER}", "nowhere", "doubts"]:
        page.goto(link)
        look()
    shutil.copy(tmp_path / "ben/decisions/Ben.jsonl", marks / "decisions")
    page.goto("")
    press(page, "c")
    assert HOSTILE in page.get_by_role("button", name="Keep 3").inner_text()
    look()
    press(page, "1")
    assert (page.inner_text("h1"), page.get_by_text("markers differ").count()) == (
        "Marking desk",
        0,
    )
    page.goto(f"review?name={student(1)}")
    page.click(".stacked")
    look()
