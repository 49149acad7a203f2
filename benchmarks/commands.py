"""Time the commands that must feel instant, and a student's check in a real kernel."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from jupyter_client.manager import run_kernel

from bayeslib.practice.answers.running import IMPORTS
from bayeslib.practice.bank import bank
from benchmarks.timing import best_times, duration, print_table

BAYESLIB = Path(sys.executable).with_name("bayeslib")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def in_new_folder(*arguments: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run(BAYESLIB, *arguments, folder)


def commands() -> Iterator[list[str]]:
    numpy, *times = best_times(
        lambda: run(sys.executable, "-c", "import numpy"),
        lambda: run(BAYESLIB, "--help"),
        lambda: in_new_folder("exercises"),
        lambda: in_new_folder("assign", "quiz", "4", "--out"),
    )
    for name, seconds in zip(("--help", "exercises", "assign"), times, strict=True):
        yield [f"`bayeslib {name}`", duration(seconds), f"{seconds / numpy:.1f}×"]


def checks() -> Iterator[list[str]]:
    """Each exercise's solved cell, from sending it to the kernel to its verdict."""
    times: dict[str, list[float]] = {}
    with run_kernel(kernel_name="python3") as kernel:
        kernel.execute_interactive(f"{IMPORTS}\nfrom bayeslib.practice import check")
        for problem in (exercise.problem(exercise.draws.first) for exercise in bank()):
            asked, messages = problem.question, []
            check = f"check({asked.id!r}, {asked.variable}, draw={asked.draw})"
            code = "\n".join([asked.setup, problem.solution, check])
            start = time.perf_counter()
            kernel.execute_interactive(code, output_hook=messages.append)
            times.setdefault(problem.question.kind, []).append(time.perf_counter() - start)
            assert "✓ Correct" in str(messages) or "✎" in str(messages), problem.question.id
    for kind, seconds in times.items():
        yield [kind, str(len(seconds)), duration(median(seconds)), duration(max(seconds))]


if __name__ == "__main__":
    header = ["Command", "Time", "Against `import numpy`"]
    print_table("The command line", header, commands())
    print_table("A check in a notebook", ["Kind", "Exercises", "Median", "Slowest"], checks())
