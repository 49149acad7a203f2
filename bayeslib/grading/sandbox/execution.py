"""nbval at work: it collects the notebook and runs each cell, in a kernel that may be replaced."""

import os
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError  # type: ignore[import-untyped]

from bayeslib.grading.sandbox.checks import Checks
from bayeslib.grading.sandbox.failures import told
from bayeslib.grading.sandbox.forked import ForkedKernel, KernelLostError
from bayeslib.grading.sandbox.jobs import Accident, Failure, Job, Settings
from bayeslib.practice.notebooks.cells import code_cell, notebook_of, notebook_text
from bayeslib.practice.problem import answer_id

_OFFER = "from bayeslib.grading.sandbox.stand_ins import course as _c; _c.offer_variables({!r})"


@cache
def nbval_session() -> pytest.Session:
    """A session set up as by `pytest --nbval-lax`, that reads no settings from any folder."""
    isolated = ["--noconftest", "--assert=plain", "--capture=no", "-c", os.devnull]
    config = pytest.Config.fromdictargs({}, ["-p", "nbval.plugin", "--nbval-lax", *isolated])
    return pytest.Session.from_config(config)


def collected(sources: tuple[str, ...], folder: Path) -> list[IPyNbCell]:
    """nbval's cells for this code. No tag or comment can make it skip one."""
    path = folder / "submission.ipynb"
    cells = (code_cell(f"cell-{number}", source) for number, source in enumerate(sources))
    path.write_text(notebook_text(notebook_of(cells)), "utf-8", errors="replace")
    items = list(IPyNbFile.from_parent(nbval_session(), path=path).collect())
    for item in items:
        item.options = defaultdict(bool)
    return items


class Execution:
    """One notebook's cells, and after them a few more, to read the answers' variables."""

    def __init__(self, job: Job, settings: Settings, folder: Path, checks: Checks) -> None:
        self.failures: list[Failure] = []
        self.killed = False
        self.seconds_left = settings.allowance(job)
        self._job, self._settings, self._folder, self._checks = job, settings, folder, checks
        # One closing cell reads all the plain values. A function may hang, so each has its own.
        asked = ((q.id, label, each) for q in job.questions for label, each in q.answers.items())
        self._closing = ["", *(answer_id(name, label) for name, label, each in asked if each.calls)]
        self._cells = collected((*job.cells, *map(_OFFER.format, self._closing)), folder)
        self._kernel: ForkedKernel | None = None
        self._history: list[IPyNbCell] = []
        nbval_session().config.option.nbval_cell_timeout = settings.timeout

    def run(self) -> None:
        """Run each cell once, from top to bottom, going on after an error."""
        try:
            for cell in self._cells:
                # Calling a function again takes time, and can tell nothing if it was right.
                if not ((answer := self._read_by(cell)) and self._checks.is_right(answer)):
                    self._run_next(cell)
        finally:
            self._stop()

    def _read_by(self, cell: IPyNbCell) -> str:
        """The function that a closing cell reads."""
        return str(self._closing[max(0, cell.cell_num - len(self._job.cells))])

    def _run_next(self, cell: IPyNbCell) -> None:
        """A new kernel first replays the cells so far."""
        while self._kernel is None and self.seconds_left > 0:
            self._kernel = ForkedKernel(
                self._settings, self._job, self._folder, self._checks.listen
            )
            for earlier in self._history:
                self._attempt(earlier)
        self._history.append(cell)
        self._attempt(cell)

    def _attempt(self, cell: IPyNbCell) -> None:
        if self._kernel is None or self.seconds_left <= 0:
            return
        kernel = cell.parent.kernel = self._kernel
        self._checks.cell = number = cell.cell_num + 1
        fate = _fate(cell, kernel)
        self.seconds_left -= kernel.usage.seconds
        if fate:
            self._stop()
        if fate := fate or ("timeout" if kernel.interrupted else None):
            cell.cell.source = "pass"  # It is not replayed, but it keeps its place in `Out`.
        self.killed |= fate == "killed"
        answer = self._read_by(cell)
        place, source = f"Reading {answer or 'the answers'} at the end", ""
        if number <= len(self._job.cells):
            place, source = f"Code cell {number}", self._job.cells[cell.cell_num]
        message = told(place, source, kernel.reply, fate, self._settings.timeout)
        if message and (failure := Failure(number, message, answer)) not in self.failures:
            self.failures.append(failure)

    def _stop(self) -> None:
        if self._kernel:
            self._kernel.stop()
        self._kernel = None


def _fate(cell: IPyNbCell, kernel: ForkedKernel) -> Accident | None:
    """Have nbval run a cell. What ended the kernel, if anything did."""
    try:
        with suppress(NbCellError):  # The kernel's reply has the error.
            cell.runtest()
        payloads = [payload["source"] for payload in kernel.reply.get("payload", ())]
    except KernelLostError as lost:
        return lost.accident
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return "crash"  # It sent something that is not Jupyter's protocol.
    finally:
        cell.test_outputs = None
    return "exit" if "ask_exit" in payloads else None
