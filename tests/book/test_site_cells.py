"""The chapters' code, edited and run in the page, and taken away as notebooks."""

import json
import re
from contextlib import redirect_stdout
from io import StringIO

import nbformat
import pytest
from playwright.sync_api import expect

from bayeslib.practice.bank import find
from bayeslib.practice.course import chapters
from tests.bare import code_of, run_bare
from tests.book.looking import assert_accessible
from tests.book.reading import (
    PAGES,
    VAMPIRES,
    card_of,
    press,
    settled,
    submit,
)
from tests.book.saving import typed_values

pytestmark = pytest.mark.xdist_group("book")

RECORD = f"bayeslib:cell:{VAMPIRES}:edits"
OUTPUTS = r"""() => [...document.querySelectorAll("[data-cell] .cell_output")].map(
    (box) => [box.textContent.replace(/\s+/g, ""), box.querySelectorAll("table, svg").length])"""
WHOLE_NUMBERS = """\
import numpy as np
from numpy import arange
from bayeslib import Distribution
from bayeslib.data import penguins
masses = [bird["body_mass_g"] for bird in penguins() if bird["body_mass_g"]]
rng = np.random.default_rng(1)
"""
SUMS = """\
np.arange(100000).sum(), sum(arange(100000))
(np.array(masses) ** 2).sum(), np.sum(np.square(masses)), np.dot(masses, masses)
np.prod(range(1, 20)), np.cumprod([10**5] * 3), np.multiply.reduce([10**5] * 3)
np.add.accumulate([2 * 10**9] * 2), np.ones((2, 2), int).sum((0, 1)) ** 20
np.power(10, 12), np.outer([10**5], [10**5]), np.full(2, 10**5) ** 2
np.ones(2, dtype=int) * 10**12, np.zeros(2, int) + 10**12, np.array([1e12]).astype(int)
(np.arange(10**5) >= 0).sum() ** 2, np.where([True], 10**5, 0) ** 2
np.fromiter(masses, int).max() ** 3, np.unique(masses, return_counts=True)[1].max() ** 12
rng.choice([10**5], 2) ** 2, np.random.randint(10**5, 10**5 + 1, 2) ** 2
np.asarray(Distribution({10**5: 1}).sample(2, seed=1)) ** 2
np.bincount(np.array([1, 1])), np.repeat([5, 6], np.arange(2)), np.arange(3).take(np.arange(2))
np.arange(2).astype(np.int32).dtype, np.add([1], [2], dtype=np.int32).dtype
np.arange(2, dtype=np.int32).dtype, (np.ones(1, np.uint8) + 1).dtype, np.add(np.ones(1, "u1"), 1)"""
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def cells_of(page):
    return page.locator("[data-cell]").all()


def box(cell):
    return cell.get_by_role("textbox")


def run(cell, code=None):
    """The cell's output, once it has run."""
    if code is not None:
        box(cell).fill(code)
    press(cell, "Run")
    return cell.locator(".cell_output")


def stop_a_loop(cell):
    box(cell).fill("print('begun')\nwhile True: pass")
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".cell_output")).to_contain_text("begun", timeout=60_000)
    press(cell, "Stop")


def test_every_visible_cell_gives_in_the_page_what_the_book_shows(visitor, site):
    texts = {name: (site / f"chapters/{name}.html").read_text("utf-8") for name in PAGES}
    live = [name for name, text in texts.items() if "data-cell=" in text]
    assert set(chapters()) <= set(live)
    for name in live:
        page = visitor.turn_to(name)
        cells, built = cells_of(page), page.evaluate(OUTPUTS)
        assert len(cells) == page.locator(".cell_input:not(.working *)").count()
        page.locator("[data-cell] .cell_output").evaluate_all(
            "boxes => boxes.forEach((box) => box.replaceChildren('not run'))"
        )
        run(cells[-1])
        assert page.evaluate(OUTPUTS) == built, name


def test_an_edit_reaches_later_cells_makes_them_stale_is_saved_and_can_be_reset(visitor):
    page = visitor.turn_to(VAMPIRES)
    first, second, *_ = cells_of(page)
    original, built = box(first).input_value(), first.locator(".cell_output").inner_text()
    box(first).fill("x = 1\nx")
    expect(second).to_contain_text("out of date")
    for _ in range(2):
        expect(run(second, "x = x + 1\nx")).to_have_text("2")
    expect(first.locator(".cell_output")).to_have_text("1")
    expect(second).not_to_contain_text("out of date")

    run(first, "import random\nx = random.random()\nx")
    run(second)
    run(first)
    expect(second).to_contain_text("out of date")

    run(first, "x = 1 / 0")
    expect(run(second)).to_contain_text(re.compile("Cell 1 has an error.*NameError", re.S))

    visitor.turn_to(VAMPIRES)
    expect(box(first)).to_have_value("x = 1 / 0")
    expect(first).to_contain_text("Edited")
    press(first, "Reset")
    expect(box(first)).to_have_value(original)
    assert first.locator(".cell_output").inner_text() == built
    expect(box(second)).to_have_value("x = x + 1\nx")
    box(first).press("ControlOrMeta+z")
    page.keyboard.type("# and more")
    visitor.turn_to(VAMPIRES)
    first.get_by_text("Your earlier code is kept").click()
    press(first, "Bring it back")
    expect(box(first)).to_have_value("x = 1 / 0")


def test_a_double_click_only_stops_and_the_loop_is_left_out_of_the_next_run(visitor):
    first, second, *_ = cells_of(visitor.turn_to(VAMPIRES))
    box(first).fill(loop := "x = 1\nprint('begun')\nwhile True: pass")
    box(second).fill("x")
    second.get_by_role("button", name="Run").click()
    expect(first.locator(".cell_output")).to_contain_text("begun", timeout=60_000)
    second.get_by_role("button", name="Stop").dblclick()
    expect(second).to_contain_text("Run will now leave it out")
    expect(box(second)).to_have_value("x")
    expect(run(second)).to_contain_text(re.compile("Cell 1 was stopped.*NameError", re.S))
    expect(box(first)).to_have_value(loop)


def test_whole_numbers_give_what_they_give_on_a_desktop(visitor):
    page = visitor.turn_to(VAMPIRES)
    code = WHOLE_NUMBERS + "".join(f"print({each})\n" for each in SUMS.splitlines())
    with redirect_stdout(StringIO()) as here:
        exec(code, {})
    shown = run(cells_of(page)[0], code).inner_text()
    assert shown.splitlines() == here.getvalue().splitlines()
    expect(run(cells_of(page)[0], "import numpy as np\nnp.arange(2)")).to_have_text("array([0, 1])")
    card = card_of(page, "true-prevalence")
    submit(card, "print(np.arange(100000).sum())")
    expect(card.get_by_role("status")).to_contain_text("4999950000")


def test_an_edit_whose_cell_has_changed_is_shown_and_an_unreadable_record_is_left(visitor):
    page = visitor.turn_to(VAMPIRES)
    store = "([key, text]) => localStorage.setItem(key, text)"
    page.evaluate(store, [RECORD, json.dumps({"format": 1, "typed": {"gone": "<b>mine</b>"}})])
    first = cells_of(visitor.turn_to(VAMPIRES))[0]
    box(first).fill("1")
    visitor.turn_to(VAMPIRES)
    expect(page.locator(".lost-edits pre")).to_have_text("<b>mine</b>")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Discard").click()
    assert typed_values(page, f"cell:{VAMPIRES}:edits") == ["1"]

    page.evaluate(store, [RECORD, "{cut short"])
    box(first).fill("2")
    expect(first.get_by_role("alert")).to_contain_text("not saved")
    assert page.evaluate(f"localStorage['{RECORD}']") == "{cut short"


def test_a_file_stays_text_and_in_the_browser_and_survives_stop_and_a_change_of_page(
    visitor, tmp_path
):
    page = visitor.turn_to(VAMPIRES)
    first, second, *_ = cells_of(page)
    hostile = "<img src=x onerror=alert(1)>"
    with page.expect_file_chooser() as chooser:
        second.get_by_role("button", name="Add a CSV file").press("Enter")
    contents = {
        "mine.csv": f"\ufeffa\r\n{hostile}".encode(),
        "big.csv": bytes(10**7),
        "a.xlsx": b"x",
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    chooser.value.set_files([tmp_path / name for name in contents])
    expect(second).to_contain_text(re.compile('limit of 10 MB.*not a CSV.*name is "mine.csv"'))

    stop_a_loop(first)
    expect(first.locator(".cell_output")).to_contain_text(re.compile("begun.*Stopped", re.S))
    expect(run(second, "len(open('mine.csv').readlines())").locator("pre")).to_have_text("2")
    press(first, "Reset")

    visitor.turn_to(VAMPIRES)
    page.evaluate(DROP, ["more.csv", "dropped"])
    expect(page.locator(".cell-files")).to_contain_text("more.csv")
    shown = run(
        first,
        "from bayeslib import Distribution, data, views\n"
        "value = data.read_table('mine.csv')[0]['a']\n"
        "class Own:\n    def _repr_html_(self): return f'<b>own</b>{value}'\n"
        "d = Distribution({value: 1})\nprint(value, open('more.csv').read())\n"
        "display(d, views.bars({'d': d}), Own())",
    )
    expect(shown.locator("pre")).to_have_text(f"{hostile} dropped")
    expect(shown.locator("tbody th")).to_have_text(hostile)
    expect(shown.locator("b")).to_have_text("own")
    expect(shown.locator("img, [onerror]")).to_have_count(0)
    for name in ("mine.csv", "more.csv"):
        page.get_by_role("button", name=f"Remove {name}").click()
    expect(first).to_contain_text("your files have changed")


def test_an_explorer_moves_and_what_the_page_lacks_is_explained(visitor):
    first = cells_of(visitor.turn_to(VAMPIRES))[0]
    shown = run(first, "from bayeslib.views import explore\nexplore('vampire-test')")
    before = shown.locator("[data-reading]").inner_text()
    shown.get_by_role("slider").first.press("End")
    expect(shown.locator("[data-reading]")).not_to_have_text(before)
    expect(run(first, "import pandas")).to_contain_text("read_table")
    plotting = "from bayeslib.views import plot\nwith plot('A line') as ax: pass"
    expect(run(first, plotting)).to_contain_text("To draw here")


def test_the_keyboard_indents_and_runs_and_is_never_trapped(visitor):
    page = visitor.turn_to(VAMPIRES)
    first = cells_of(page)[0]
    box(first).press("Tab")
    expect(first.get_by_role("button", name="Run")).to_be_focused()
    box(first).press("ControlOrMeta+a")
    page.keyboard.type("for n in (1, 2):\nn *= 2\nprint(n)")
    page.keyboard.press("Shift+Tab")
    expect(box(first)).to_have_value("for n in (1, 2):\n    n *= 2\nprint(n)")
    page.keyboard.press("Shift+Enter")
    settled(first)
    expect(first.locator(".cell_output")).to_have_text("4")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(first.get_by_role("button", name="Run")).to_be_focused()


def test_every_state_of_a_cell_is_accessible_and_fits_a_phone(visitor, axe):
    page = visitor.turn_to(VAMPIRES)
    first, second, *_ = cells_of(page)
    box(first).fill("import warnings\nwarnings.warn('w')\nprint('wide ' * 50 + '\\n' * 99)")
    run(second, "import pandas  # " + "long " * 40)
    assert_accessible(page, page.locator("[data-cell]"), axe)


def test_the_cell_under_a_card_has_the_chapter_s_names_and_the_question_s_and_is_saved(visitor):
    page = visitor.turn_to("01-total-probability")
    box(cells_of(page)[0]).fill(f"{box(cells_of(page)[0]).input_value()}\nmine = 7")
    working = page.locator("[data-exercise=boston-what-if] + .working")
    working.get_by_text("Work it out in Python").click()
    cell, names = working.get_by_role("group", name="Your working"), {}
    exec(find("boston-what-if").problem().question.setup, names)
    code = 'print(mine, boston["no", "died"], Fraction(1, 2))'
    expect(run(cell, code)).to_have_text(f"7 {names['boston']['no', 'died']} 1/2")
    expect(cell.get_by_role("status")).to_have_text("Done.")
    run(cells_of(page)[-1])
    expect(cell).not_to_contain_text("out of date")
    press(card_of(page, "boston-what-if"), "New numbers")
    expect(cell).to_contain_text("out of date")
    expect(run(cell, "1 / 0")).to_contain_text("Your working, line 1")

    visitor.turn_to("01-total-probability")
    working.get_by_text("Work it out in Python").click()
    expect(box(cell)).to_have_value("1 / 0")
    expect(page.locator(".lost-edits pre")).to_have_count(0)


@pytest.mark.parametrize("name", chapters())
def test_a_chapter_s_notebook_reads_well_and_runs_alone(site, tmp_path, name):
    notebook = json.loads((site / f"chapters/{name}.ipynb").read_bytes())
    nbformat.validate(notebook)
    code = code_of(notebook)
    assert not re.search(r"\bassert\b|quoted", "\n".join(code[1:]))
    run_bare(tmp_path, *code)

    prose = "".join("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown")
    assert not re.search(r"\{(ref|prf:\w+|cite:\w|practice|guess)\}|<(div|span|tex-)", prose)
    page = (site / f"chapters/{name}.html").read_text("utf-8")
    explorers = [cell for cell in notebook["cells"] if cell["id"].startswith("explorer")]
    assert len(explorers) == page.count("data-explorer=")
    assert "<img alt=" in prose


def test_the_notebook_holds_the_reader_s_edits_and_runs_in_jupyter(visitor, jupyter):
    page = visitor.turn_to(VAMPIRES)
    first = cells_of(page)[0]
    box(first).fill(box(first).input_value() + "\nprint('my edit')")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this chapter").click()
    assert download.value.suggested_filename == f"{VAMPIRES}.ipynb"
    cells = json.loads(download.value.path().read_bytes())["cells"]
    jupyter.run(cells)
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
    assert any("my edit" in output.get("text", "") for output in outputs)
