import pytest
from playwright.sync_api import expect

from tests.views.lab import PATIENCE, jupyterlab
from tests.views.samples import EXPLORERS

pytestmark = pytest.mark.xdist_group("jupyterlab")

# The vampire explorer, made slow enough that a drag outruns it, and counting its frames.
SLOW_EXPLORER = """
import dataclasses, time
from bayeslib.views import explore
from bayeslib.views.explorers import find
vampire = find("vampire-test")

frames = []

def slowly(state):
    frames.append(state)
    time.sleep(0.3)
    frame = vampire.draw(state)
    return dataclasses.replace(frame, reading=f"{frame.reading} Frame {len(frames)}.")

explore(dataclasses.replace(vampire, draw=slowly))
"""


@pytest.fixture(scope="module")
def outputs(browser):
    cells = 'from bayeslib.views import explore\nexplore("test-run")', SLOW_EXPLORER
    with jupyterlab(browser, *cells, *(f"explore({name!r})" for name in EXPLORERS)) as page:
        page.set_viewport_size({"width": 1300, "height": 9000})  # It draws only what is in view.
        yield page.locator(".jp-OutputArea-output")


def says(output, text):
    expect(output).to_contain_text(text, timeout=PATIENCE * 1000)


def test_a_slider_and_the_buttons_redraw_the_picture(outputs):
    output = outputs.nth(0)
    says(output, "from 1% to 16.7%")
    output.get_by_role("slider").first.press("ArrowRight")
    says(output, "from 1.2% to 19.4%")
    expect(output.get_by_role("img")).to_contain_text("19.4%")
    output.get_by_role("button", name="Reset").click()
    output.get_by_role("button", name="Add a positive").click()
    says(output, "from 1% to 79.8%")


def test_no_label_is_cut_short(outputs):
    for place, explorer in enumerate(EXPLORERS.values(), 2):
        for control in explorer.controls:
            says(outputs.nth(place), control.label)
    cut = outputs.locator(".widget-label, button").evaluate_all(
        "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"
    )
    assert cut == []


def test_a_fast_drag_drops_stale_frames(outputs):
    output = outputs.nth(1)
    says(output, "Frame 1.")
    output.get_by_role("slider").first.evaluate(
        """async handle => {
          for (let i = 0; i < 24; i++) {
            handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
            await new Promise(resolve => setTimeout(resolve));
          }
        }"""
    )
    says(output, "P(vampire | positive) is 100%")
    assert int(output.inner_text().rpartition("Frame ")[2].strip(". \n")) < 12
