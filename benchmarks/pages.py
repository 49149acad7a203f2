"""Time the book: building it, starting its Python, moving a control and checking an answer."""

import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from bayeslib.book.vendor import NUMPY_WHEEL, vendor
from bayeslib.practice.course import chapters
from benchmarks.timing import duration, print_table, verdict
from tests.book.hosting import REPOSITORY, SlowLink, hosted, jupyter_book
from tests.book.reading import VAMPIRES, card_of, enter, first_of_kind, python_ready, right_answer
from tests.chromium import chromium
from tests.views.lab import jupyterlab
from tests.views.samples import EXPLORERS

ROUNDS = 3
USES = 42
STOPWATCH = (Path(__file__).parent / "stopwatch.js").read_text()
WINDOW = {"width": 1300, "height": 1100}
# The least that starts Pyodide and NumPy in a worker, from their own files on the same server.
BARE_PAGE = """<!DOCTYPE html><link rel="icon" href="data:,"><script>
new Worker("bare.js", {type: "module"}).onmessage = () =>
    document.documentElement.dataset.python = "ready";
</script>"""
BARE_WORKER = """import { loadPyodide } from "./bare/pyodide.mjs";
const wheel = fetch("bare/numpy.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
postMessage("ready");"""

# From a click on Next until an explorer on the new page has answered, and that has been painted.
TURN = """async () => {
    const began = performance.now();
    await new Promise((arrived) => {
        document.addEventListener("swup:visit:end", arrived, {once: true});
        document.querySelector("[rel=next]").click();
    });
    await stopwatch.answer(document.querySelector("[data-explorer]"));
    return (performance.now() - began) / 1000;
}"""


def builds(source: Path) -> Iterator[list[str]]:
    """Build a copy of the book three times. The third-party files are fetched beforehand."""
    vendor()
    shutil.copytree(REPOSITORY / "chapters", source / "chapters")
    shutil.copytree(REPOSITORY / "exercises/bank", source / "exercises/bank")
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(REPOSITORY / name, source)
    jobs = {"First build": "", "Nothing changed": "", "One chapter edited": "\nEdited.\n"}
    for job, edit in jobs.items():
        if edit:
            with (source / f"chapters/{VAMPIRES}.md").open("a") as chapter:
                chapter.write(edit)
        began = time.perf_counter()
        jupyter_book(source, source)
        yield [job, duration(time.perf_counter() - began)]


def watched_page(browser: Browser) -> Page:
    """A page with an empty cache, and the stopwatch."""
    page = browser.new_page(viewport=WINDOW)
    page.add_init_script(STOPWATCH)
    return page


def first_page(page: Page, url: str) -> float:
    """From navigation to Python ready."""
    page.goto(url)
    return float(page.evaluate("stopwatch.started"))


def our_visit(browser: Browser, address: str, link: SlowLink | None) -> list[float]:
    """The first chapter's seconds and bytes, and the slowest turn to any later chapter."""
    before = link.sent if link else 0
    with watched_page(browser) as page:
        first, *later = chapters()
        ready = first_page(page, f"{address}chapters/{first}.html")
        page.wait_for_timeout(1000)
        sent = link.sent - before if link else 0
        turns = []
        for name in later:
            turns.append(page.evaluate(TURN))
            assert page.url.endswith(f"{name}.html")
            page.wait_for_timeout(1000)
        return [ready, sent, max(turns)]


def bare_visit(browser: Browser, address: str) -> list[float]:
    """A start with an empty cache, and then one with a full cache."""
    with watched_page(browser) as page:
        return [first_page(page, f"{address}bare.html") for _ in range(2)]


def starts(browser: Browser, site: Path) -> Iterator[list[str]]:
    """Python's start and a change of chapter, beside bare Pyodide and NumPy."""
    (site / "bare.html").write_text(BARE_PAGE)
    (site / "bare.js").write_text(BARE_WORKER)
    shutil.copytree(vendor() / "node_modules/pyodide", site / "bare")
    shutil.copy(vendor() / NUMPY_WHEEL, site / "bare/numpy.whl")
    for place, link in (("10 Mbit/s", SlowLink()), ("localhost", None)):
        with hosted(site, link) as address:
            rounds = [
                our_visit(browser, address, link) + bare_visit(browser, address)
                for _ in range(ROUNDS)
            ]
        first, sent, turn, cold, warm = map(median, zip(*rounds, strict=True))
        size = f", {sent / 1e6:.2f} MB" if link else ""
        yield [place, "First visit", duration(first) + size, duration(cold), f"{cold / first:.1f}×"]
        yield [
            place,
            "Slowest later chapter",
            duration(turn),
            duration(warm),
            f"{warm / turn:.1f}×",
        ]


def repaint(control: Locator, picture: Locator) -> float:
    """The median time from a use of the control to the frame that shows it."""
    picture.scroll_into_view_if_needed()
    lap = f"(control, picture) => stopwatch.repaints(control, picture, {USES})"
    return float(median(control.evaluate(lap, picture.element_handle())))


def our_repaints(browser: Browser, address: str) -> Iterator[tuple[str, str, Any, float]]:
    """Each explorer's name, slowest control, starting state and time."""
    with watched_page(browser) as page:
        for chapter in chapters():
            page.goto(f"{address}chapters/{chapter}.html")
            for explorer in python_ready(page).locator("[data-explorer]").all():
                name = explorer.get_attribute("data-explorer") or ""
                state = json.loads(explorer.get_attribute("data-state") or "")
                explorer.scroll_into_view_if_needed()
                control = explorer.evaluate("explorer => stopwatch.slowest(explorer)")
                picture = explorer.locator("[data-picture]")
                seconds = repaint(explorer.locator(f'[name="{control}"]'), picture)
                assert explorer.get_attribute("data-stale") is None, name
                yield name, control, state, seconds


def controls(browser: Browser, address: str) -> Iterator[list[str]]:
    """Each explorer's slowest control in the page, then its like in JupyterLab."""
    timed = list(our_repaints(browser, address))
    assert {name for name, *_ in timed} == set(EXPLORERS)
    cells = [f"from benchmarks.interact_peers import show; show{each[:3]!r}" for each in timed]
    with jupyterlab(browser, *cells) as lab:
        lab.evaluate(STOPWATCH)
        lab.locator(".widget-interact").nth(len(cells) - 1).wait_for(state="attached")
        for (name, control, _, ours), box in zip(
            timed, lab.locator(".widget-interact").all(), strict=True
        ):
            peer = repaint(box.locator("[role=slider], select, button.jupyter-button").first, box)
            ratio = [f"{peer / ours:.1f}×", verdict(peer >= 8 * ours)]
            yield [name, control, duration(ours), duration(peer), *ratio]


def checks(browser: Browser, address: str) -> Iterator[list[str]]:
    """From Check to the verdict's frame, with a pause before each as a reader would leave."""
    for kind in ("number", "table", "choice", "function", "simulation"):
        chapter, problem = first_of_kind(kind)
        with watched_page(browser) as page:
            page.goto(f"{address}chapters/{chapter}.html")
            card = card_of(python_ready(page), problem.question.id)
            enter(card, right_answer(problem))
            laps = []
            for _ in range(ROUNDS):
                page.wait_for_timeout(200)
                laps.append(card.evaluate("card => stopwatch.check(card)"))
                assert card.get_attribute("data-status") == "correct"
        yield [f"{kind} (`{problem.question.id}`)", duration(laps[0]), duration(median(laps[1:]))]


def main() -> None:
    with TemporaryDirectory() as folder:
        print_table("Building the book", ["Job", "Time"], builds(Path(folder)))
        site = Path(folder, "_build/html")
        with hosted(site) as address, chromium() as browser:
            print_table(
                "Python ready",
                ["Link", "Job", "Ours", "Bare Pyodide and NumPy", "Ratio"],
                starts(browser, site),
            )
            print_table(
                "From a control to the repaint",
                ["Explorer", "Slowest control", "Ours", "interact", "Ratio", "At least 8×?"],
                controls(browser, address),
            )
            print_table(
                "A check in the page", ["Answer", "First", "Later"], checks(browser, address)
            )


if __name__ == "__main__":
    main()
