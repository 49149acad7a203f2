"""One submission from job to run, in a process that lives for that submission alone."""

import gc
import os
import sys
import tempfile
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from bayeslib.grading.sandbox import scratch
from bayeslib.grading.sandbox.checks import Checks
from bayeslib.grading.sandbox.execution import Execution, collected
from bayeslib.grading.sandbox.jobs import Failure, Job, Run, Settings
from bayeslib.grading.sandbox.preloading import preload_for_every_kernel


def warm_up(settings: Settings, root: Path) -> None:
    """Do once what every forked supervisor and kernel would otherwise do."""
    collected(("",), root)
    preload_for_every_kernel()
    if settings.confined:
        with suppress(ImportError, OSError, RuntimeError):  # The trial notebook will say why.
            from bayeslib.grading.sandbox.confinement import prepare

            prepare(tuple(settings.hidden))


def supervise(settings: Settings, root: Path, grader: Connection) -> None:
    """Take one job from the grader, and give back its run."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
    gc.enable()
    with suppress(EOFError, BrokenPipeError):  # The grader has gone.
        grader.send(os.getpid())
        job = grader.recv()
        try:
            folder = Path(tempfile.mkdtemp(dir=root))
            run = _run(job, settings, folder, Checks(job, grader))
            scratch.remove(folder)
        except (EOFError, OSError) as error:
            run = Run.lost(job, str(error) or "its kernel ended as it started")
        grader.send(run)


def _run(job: Job, settings: Settings, folder: Path, checks: Checks) -> Run:
    with warnings.catch_warnings(action="ignore"):  # nbval warns of the comments that we ignore.
        execution = Execution(job, settings, folder, checks)
    execution.run()
    failures = execution.failures
    if out_of_time := execution.seconds_left <= 0:
        allowance, last = settings.allowance(job), min(checks.cell, len(job.cells))
        stopped = f"The notebook was stopped after {allowance:g} seconds, at code cell {last}."
        failures += [Failure(number, stopped) for number in range(last, len(job.cells) + 1)]
    heard = tuple(checks.checked.values()), tuple(checks.variables)
    repeatable = not (out_of_time or execution.killed)
    return Run(job.name, *heard, tuple(failures), tuple(checks.review.values()), repeatable)
