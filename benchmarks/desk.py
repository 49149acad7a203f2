"""Time the marking desk on a small and a large class, and a regrade after its decisions.

The class is graded from planted runs. The desk and the regrade are the real commands.
"""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from bayeslib.grading.reports.desk.state import Desk, Share
from benchmarks.timing import duration, print_table
from tests.chromium import chromium
from tests.grading.commands import PROGRAMS, bayeslib, gradebook
from tests.grading.marking import NUMBER, PARTS, PROSE, PlantedClass, Visitor, student

SIZES = 30, 1000
ROUNDS = 9
PAGES = {
    "Overview": "",
    "Review queue": "review",
    "An answer in doubt": "doubts",
    "A written answer": f"written/{PROSE}",
    "Wrong answers": f"wrong/{NUMBER}",
}
# From the start of the navigation, with any redirect: to the last byte, and to the loaded page.
TIMING = """() => performance.getEntriesByType("navigation").map(
    (entry) => [entry.responseEnd / 1000, entry.domComplete / 1000])[0]"""


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


@contextmanager
def desk(marks: Path) -> Iterator[str]:
    command = [PROGRAMS / "bayeslib", "mark", marks, "--marker", "Ada"]
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def pages(browser: Browser, marks: Path, size: int) -> dict[str, str]:
    """The desk near the end of the marking, when a colleague's file is at its longest."""
    colleague = Desk(marks, "Ben", Share())
    colleague.refresh()
    for n in range(ROUNDS + 1, size):
        for what in (PROSE, f"{PARTS}.a", f"{PARTS}.b"):
            colleague.save([colleague.entry(student(n), what, "1", f"Comment {n % 40}")], "", "/")
    start = time.perf_counter()
    with desk(marks) as home, browser.new_context(base_url=home) as context:
        found = {"Starting the desk": duration(time.perf_counter() - start)}
        page, visitor = context.new_page(), Visitor(home)

        def timed(turn: Callable[[], object]) -> str:
            laps = []
            for _ in range(ROUNDS):
                with page.expect_navigation():
                    turn()
                laps.append(page.evaluate(TIMING))
            served, loaded = map(median, zip(*laps, strict=True))
            return f"{duration(loaded)} ({duration(served)})"

        def save() -> None:
            page.keyboard.type("12")
            page.keyboard.press("Enter")

        page.goto("")
        for name, link in (PAGES | {"A review": visitor.student(student(1)).address}).items():
            found[name] = timed(lambda link=link: page.goto(link))
        page.goto(PAGES["A written answer"])
        found["Saving a mark, and the next answer"] = timed(save)
        visitor.visit(PAGES["Wrong answers"])
        found["A mark for a third of the class"] = duration(
            seconds(lambda: visitor.post(value="1"))
        )
        found["Writing the results"] = duration(seconds(lambda: visitor.post("results")))
    return found


def regrade(planted: PlantedClass, marks: Path) -> dict[str, str]:
    """A notebook that was run would have its saved run written again."""

    def runs() -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in marks.glob("runs/*")}

    before, options = runs(), ["--out", marks, "--assignment", planted.key]
    taken = seconds(lambda: bayeslib("grade", planted.source, *options))
    if gradebook(marks)[student(12)][NUMBER] != "1":
        raise SystemExit("The regrade left out the desk's decision.")
    rerun = len(runs().items() - before.items())
    return {"Grading again": duration(taken), "Notebooks that it ran": str(rerun)}


def main() -> None:
    columns = []
    with chromium() as browser:
        for size in SIZES:
            with TemporaryDirectory() as folder:
                planted, marks = PlantedClass(Path(folder), size), Path(folder, "marks")
                planted.grade(marks)
                columns.append(pages(browser, marks, size) | regrade(planted, marks))
    print_table(
        f"The marking desk: a page loaded in Chromium (its last byte), median of {ROUNDS}",
        ["", *(f"{size:,} students" for size in SIZES)],
        ([name, *(column[name] for column in columns)] for name in columns[0]),
    )


if __name__ == "__main__":
    main()
