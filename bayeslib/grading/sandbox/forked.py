"""nbval's kernel, forked in place of launched, and watched while each cell runs."""

import gc
import multiprocessing
import os
import signal
import tempfile
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import Empty
from typing import Any

import psutil
import zmq
from jupyter_client.blocking.client import BlockingKernelClient
from nbval.kernel import RunningKernel  # type: ignore[import-untyped]

from bayeslib.grading.sandbox import kernel, limits, scratch
from bayeslib.grading.sandbox.jobs import Accident, Job, Settings
from bayeslib.grading.sandbox.usage import SECONDS_BETWEEN_LOOKS, Usage

Message = dict[str, Any]

# Any other signal came from outside, or from a library that the sandbox refused something.
_OWN_FAULTS = (signal.SIGFPE, signal.SIGSEGV)


class KernelLostError(Exception):
    """A kernel that has ended, or that must be ended."""

    def __init__(self, accident: Accident) -> None:
        self.accident = accident


class ForkedKernel(RunningKernel):  # type: ignore[misc]
    """`listen` is given, on a thread of its own, the line on which the kernel's checks speak."""

    def __init__(
        self, settings: Settings, job: Job, parent: Path, listen: Callable[[Connection], None]
    ) -> None:
        self.reply: Message = {}
        self.interrupted = False
        self._confined, self._parent = settings.confined, parent
        self._home = Path(tempfile.mkdtemp(dir=parent))
        (self._home / "work").mkdir()
        os.chdir(self._home / "work")  # The sockets' paths are relative.
        line, far_end = multiprocessing.Pipe()
        with far_end:
            self._process = launch(settings, kernel.live, settings, job, self._home, far_end)
        self.usage = Usage(psutil.Process(self._process.pid), self._home)
        self._connect(line)
        self._listener = threading.Thread(target=listen, args=(line,), daemon=True)
        self._listener.start()

    def execute_cell_input(self, cell_input: str, allow_stdin: bool | None = None) -> str:
        """As nbval's, but with the history that `_` and `Out` have in Jupyter."""
        self.reply, self.interrupted, self._printed = {}, False, 0
        self.usage.start_clock()
        return str(self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False))

    def await_reply(self, msg_id: str, timeout: float) -> None:
        """As nbval's, but a kernel that dies or passes a limit is noticed at once."""
        self._request, self._seconds = msg_id, timeout + limits.SECONDS_TO_OBEY_AN_INTERRUPT
        while not self.reply:
            if self.usage.seconds > timeout:
                raise Empty
            self._receive()

    def get_message(self, stream: str, timeout: float | None = None) -> Message:
        """The next output, within the cell's own time. An interrupted cell's reply may lag it."""
        while not (self._outputs and self.reply):
            if self.usage.seconds > self._seconds:
                raise KernelLostError("timeout")
            self._receive()
        return self._outputs.popleft()

    def is_alive(self) -> bool:
        return True  # If it is not, waiting for the reply finds out why.

    def interrupt(self) -> None:
        self.interrupted = True
        os.kill(self.usage.process.pid, signal.SIGINT)

    def stop(self) -> None:
        with suppress(psutil.Error):
            for child in () if self._confined else self.usage.process.children(recursive=True):
                child.kill()
        self._process.kill()
        self._process.join()
        self._listener.join(limits.DEFAULT_TIMEOUT)
        self.kc.context.destroy(linger=0)
        os.chdir(self._parent)
        if self._confined and (user := self._home.stat().st_uid) != os.getuid():
            scratch.remove_strays(user)
        scratch.remove(self._home)

    def _connect(self, line: Connection) -> None:
        # No student's code has run yet, so this one message can be trusted.
        info = line.recv() if line.poll(limits.SECONDS_TO_START) else "the kernel did not start"
        if isinstance(info, str):
            raise ChildProcessError(info)
        self.kc = BlockingKernelClient()
        self.kc.load_connection_info(info)
        self.kc.start_channels(stdin=False, hb=False, control=False)
        self._await_subscription()
        self._outputs: deque[Message] = deque()
        self._poller = zmq.Poller()
        for channel in (self.kc.iopub_channel, self.kc.shell_channel):
            self._poller.register(channel.socket, zmq.POLLIN)

    def _await_subscription(self) -> None:
        """Once one message has come, no output will be missed.

        A kernel welcomes each subscriber, but overlooks one that arrives while it is publishing.
        Any request makes it publish again.
        """
        for _ in range(int(limits.SECONDS_TO_START)):
            with suppress(Empty):
                self.kc.iopub_channel.get_msg(timeout=1)
                return
            self.kc.kernel_info()
        raise ChildProcessError("the kernel did not answer")

    def _receive(self) -> None:
        """Take outputs as they come, as Jupyter does: ZeroMQ drops those left waiting."""
        ready = dict(self._poller.poll(int(1000 * SECONDS_BETWEEN_LOOKS)))
        for channel in (self.kc.iopub_channel, self.kc.shell_channel):
            if channel.socket in ready:
                message = channel.get_msg()
                self._printed += len(str(message["content"])) + limits.MESSAGE_OVERHEAD
                if channel is self.kc.iopub_channel:
                    self._outputs.append(message)
                elif message["parent_header"].get("msg_id") == self._request:
                    self.reply = message["content"]
        if self._printed > limits.PRINTING:
            raise KernelLostError("output")
        if not ready and (status := self._process.exitcode) is not None:
            raise KernelLostError("crash" if status >= 0 or -status in _OWN_FAULTS else "killed")
        # A look at the end of every cell puts the blame on the right one.
        if excess := self.usage.excess(now=self.kc.shell_channel.socket in ready):
            raise KernelLostError(excess)


def launch(settings: Settings, target: Callable[..., None], *args: Any) -> BaseProcess:
    """Start a process: a copy of this one where that is safe, and otherwise a new Python."""
    gc.freeze()  # A collection in the child would otherwise copy every page that it shares.
    context: Any = multiprocessing.get_context("fork" if settings.forking else "spawn")
    process: BaseProcess = context.Process(target=target, args=args)
    process.start()
    return process
