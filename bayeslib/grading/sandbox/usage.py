"""What a kernel has used, seen from outside: the caps that no resource limit can hold."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from bayeslib.grading.sandbox import limits, scratch
from bayeslib.grading.sandbox.jobs import Accident

SECONDS_BETWEEN_LOOKS = 0.05


class Usage:
    """A clock for each cell that leaves out time spent waiting for a core, and the totals."""

    def __init__(self, process: psutil.Process, home: Path) -> None:
        self.process, self._home = process, home
        self._last_look, self._processor_time = time.monotonic(), 0.0
        self.start_clock()

    def start_clock(self) -> None:
        self._started, self._queued = time.monotonic(), 0.0

    @property
    def seconds(self) -> float:
        elapsed = time.monotonic() - self._started
        return max(elapsed - max(self._queued, 0), elapsed / limits.STRETCH)

    def excess(self, *, now: bool) -> Accident | None:
        """The cap that has been passed, if any. Unless `now`, it looks only so often."""
        due = time.monotonic() >= self._last_look + SECONDS_BETWEEN_LOOKS
        if not (due or now):
            return None
        with suppress(psutil.Error), self.process.oneshot():  # It may have just died.
            if due:
                self._count_queueing()
            if self.process.memory_info().rss > 1.25 * limits.MEMORY:
                return "memory"
            if self.process.num_threads() > limits.THREADS or scratch.is_overfull(self._home):
                return "limit"
            # This catches deleted files. It is last, since a container hides another user's count.
            if sys.platform == "linux" and self.process.io_counters().write_chars > limits.DISK:
                return "limit"
        return None

    def _count_queueing(self) -> None:
        """A kernel that is ready to run, and gets less processor time than passes, is queueing."""
        earlier, used = self._last_look, self._processor_time
        self._last_look = time.monotonic()
        self._processor_time = sum(self.process.cpu_times()[:2])
        if self.process.status() == psutil.STATUS_RUNNING:
            self._queued += self._last_look - earlier - (self._processor_time - used)
