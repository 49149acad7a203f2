"""Time `bayeslib grade` beside nbgrader and stock nbval, on one class and the same questions.

nbgrader needs an environment of its own, with NumPy in it for the notebooks:

    python -m venv ENV && ENV/bin/pip install nbgrader numpy
    python -m benchmarks.grading --nbgrader ENV/bin/nbgrader
"""

import argparse
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import bayeslib
from bayeslib.practice.bank import chapter
from bayeslib.practice.notebooks.cells import code_cell, notebook_of, notebook_text
from bayeslib.practice.notebooks.chapter import chapter_notebook
from bayeslib.practice.notebooks.chapter import solved as solutions_to
from benchmarks.timing import duration, print_table

CHAPTER = "04-vampire-problem"
PROBLEMS = [exercise.problem(exercise.draws.first) for exercise in chapter(CHAPTER)]
SHARE_SOLVED = 0.85
CORES = sorted(os.sched_getaffinity(0))
BIN = Path(sys.executable).parent

Cohort = dict[str, set[str]]
Scores = dict[str, float]


@dataclass(frozen=True)
class Cost:
    """A command's seconds, its own and its descendants', and the largest process's memory."""

    wall: float
    cpu: float
    megabytes: float


Grader = Callable[[Cohort, Path], tuple[Cost, Scores]]


def cohort_of(size: int) -> Cohort:
    """The exercises that each student has solved. They have left the others as given."""
    chance = random.Random(0)
    ids = [problem.question.id for problem in PROBLEMS]
    return {f"s{n:04}": {i for i in ids if chance.random() < SHARE_SOLVED} for n in range(size)}


def notebook_for(solved: set[str]) -> dict[str, Any]:
    answers = {
        p.question.id: (p.question.draw, solutions_to(p))
        for p in PROBLEMS
        if p.question.id in solved
    }
    notebook = chapter_notebook(CHAPTER, answers)
    # We skip the explorers, so the peers are spared them too.
    return notebook_of(cell for cell in notebook["cells"] if not cell["id"].startswith("explorer"))


def write(path: Path, notebook: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook_text(notebook), "utf-8")


def timed(folder: Path, *command: str | Path, worst_status: int = 0) -> Cost:
    # Each command runs as if its environment were activated.
    path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    # The peers' kernels find the course's package here, and start no idle BLAS threads.
    settings = {"PYTHONPATH": str(Path(bayeslib.__file__).parents[1]), "OPENBLAS_NUM_THREADS": "1"}
    with (folder / "log").open("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdout=log, stderr=log, env=os.environ | settings | {"PATH": path}
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        if not 0 <= process.returncode <= worst_status:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read()[-3000:]}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def scores_in(path: Path, student: str) -> Scores:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[student]: float(row["score"]) for row in csv.DictReader(file)}


def ours(cohort: Cohort, folder: Path) -> tuple[Cost, Scores]:
    for student, solved in cohort.items():
        write(folder / "class" / f"{student}.ipynb", notebook_for(solved))
    cost = timed(folder, BIN / "bayeslib", "grade", "class", "--out", "marks")
    return cost, scores_in(folder / "marks/gradebook.csv", "student")


def nbval(cohort: Cohort, folder: Path, *options: str) -> tuple[Cost, Scores]:
    """The same notebooks with each check asserted. A passing answer cell is a point."""
    for student, solved in cohort.items():
        notebook = notebook_for(solved)
        for cell in filter(is_answer, notebook["cells"]):
            cell["source"][-1] = f"assert {cell['source'][-1]}"
        write(folder / "class" / f"{student}.ipynb", notebook)
    stock = ["--nbval-lax", "--nbval-current-env", "--junitxml=marks.xml", "-q"]
    stock += ["-p", "no:bayeslib.grading.plugin"]
    cost = timed(folder, BIN / "pytest", "class", *stock, *options, worst_status=1)
    code = (cell for cell in notebook_for(set())["cells"] if cell["cell_type"] == "code")
    answer_cells = {f"Cell {number}" for number, cell in enumerate(code) if worth(cell)}
    passes = Counter(
        case.attrib["classname"].split(".")[1]
        for case in ElementTree.parse(folder / "marks.xml").iter("testcase")
        if case.attrib["name"] in answer_cells and len(case) == 0
    )
    return cost, {student: passes[student] for student in cohort}


def nbval_with_xdist(cohort: Cohort, folder: Path) -> tuple[Cost, Scores]:
    """As many notebooks at a time as we run."""
    return nbval(
        cohort, folder, f"--numprocesses={len(os.sched_getaffinity(0)) + 1}", "--dist=loadscope"
    )


def nbgrader(program: Path, cohort: Cohort, folder: Path) -> tuple[Cost, Scores]:
    """The same notebooks with each check as a one-point test. Only `autograde` is timed."""
    everything = {problem.question.id for problem in PROBLEMS}
    write(folder / "source/week/work.ipynb", for_nbgrader(notebook_for(everything)))
    timed(folder, program, "generate_assignment", "week")
    for student, solved in cohort.items():
        write(folder / f"submitted/{student}/week/work.ipynb", for_nbgrader(notebook_for(solved)))
    cost = timed(folder, program, "autograde", "week")
    timed(folder, program, "export")
    return cost, scores_in(folder / "grades.csv", "student_id")


def for_nbgrader(notebook: dict[str, Any]) -> dict[str, Any]:
    def marked(cell_id: str, code: str, **role: object) -> dict[str, Any]:
        plain = {"grade": False, "solution": False, "locked": False, "task": False}
        fields = {"grade_id": cell_id, "schema_version": 3, **plain, **role}
        return code_cell(cell_id, code) | {"metadata": {"nbgrader": fields}}

    def split(cell: dict[str, Any]) -> Iterator[dict[str, Any]]:
        *answer, check = cell["source"]
        yield marked(cell["id"], "".join(answer), solution=True)
        yield marked(
            f"test-{cell['id']}", f"assert {check}", grade=True, locked=True, points=worth(cell)
        )

    cells = notebook["cells"]
    return notebook_of(new for old in cells for new in (split(old) if is_answer(old) else [old]))


def is_answer(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "code" and cell["id"].startswith(("answer-", "part-"))


def worth(cell: dict[str, Any]) -> int:
    """An exercise's parts are all solved or all blank, so the first can carry its point."""
    return int(cell["id"].startswith(("answer-", "part-a-")))


def measure(grader: Grader, size: int) -> Cost:
    """Grade a fresh class, and insist on the marks that were planted."""
    cohort = cohort_of(size)
    with tempfile.TemporaryDirectory() as folder:
        cost, scores = grader(cohort, Path(folder))
    if scores != {student: len(solved) for student, solved in cohort.items()}:
        raise SystemExit(f"{grader} gave marks other than those planted: {scores}")
    return cost


def race(size: int, program: Path) -> Iterator[list[str]]:
    """Each peer on the cores that we had. nbgrader cannot use more than one."""
    heats: list[tuple[list[int], list[tuple[str, Grader]]]] = [
        (CORES[:1], [("`nbgrader autograde`", partial(nbgrader, program)), ("Stock nbval", nbval)]),
        (CORES, [("Stock nbval with xdist", nbval_with_xdist)]),
    ]
    for cores, peers in heats:
        os.sched_setaffinity(0, cores)
        own = measure(ours, size)
        for name, grader in peers:
            cost = measure(grader, size)
            ratios = [f"{cost.wall / own.wall:.1f}×", f"{cost.cpu / own.cpu:.1f}×"]
            yield [name, str(len(cores)), duration(cost.wall), duration(own.wall), *ratios]


def growth(sizes: list[int]) -> Iterator[list[str]]:
    for size in sizes:
        cost = measure(ours, size)
        yield [
            f"{size:,}",
            duration(cost.wall),
            duration(cost.wall / size),
            f"{cost.megabytes:.0f} MB",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--students", type=int, default=100, help="the class that all three grade")
    parser.add_argument("--large", type=int, default=1000, help="the class for time and memory")
    parser.add_argument("--nbgrader", type=Path, default=shutil.which("nbgrader"))
    options = parser.parse_args()
    if options.nbgrader is None:
        parser.error("nbgrader is not on the PATH. Give its place with --nbgrader.")
    measure(ours, 1)  # Compiles the modules and fills the font cache, as the peers' set-up does.
    print_table(
        f"A class of {options.students}, {len(PROBLEMS)} questions each",
        ["Peer", "Cores", "Theirs", "Ours", "Ratio", "Ratio of CPU time"],
        race(options.students, options.nbgrader.absolute()),
    )
    print_table(
        "Larger classes",
        ["Submissions", "Time", "Each", "Largest process"],
        growth([options.students, options.large]),
    )


if __name__ == "__main__":
    main()
