"""The grader's side: start the server, hand it jobs, and collect the runs."""

import errno
import json
import os
import secrets
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from importlib.util import find_spec
from itertools import islice
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any, Self

import bayeslib
from bayeslib.grading.sandbox import limits, scratch
from bayeslib.grading.sandbox.jobs import Job, Run, Settings
from bayeslib.grading.sandbox.preloading import libraries_named
from bayeslib.practice.answers.output import Checked
from bayeslib.practice.bank import find
from bayeslib.practice.course import bank_folders
from bayeslib.practice.kinds import judge
from bayeslib.practice.kinds.parts import judge_all
from bayeslib.practice.problem import Problem, Question, answer_id

# Linux alone can confine, and alone can safely fork a process that has loaded NumPy.
LINUX = sys.platform == "linux"

# What Python needs in order to start and to find its packages and matplotlib's list of fonts.
_INHERITED = """
    HOME LD_LIBRARY_PATH MPLCONFIGDIR PATH PYTHONHOME PYTHONPATH PYTHONUSERBASE TMPDIR
    XDG_CACHE_HOME APPDATA LOCALAPPDATA SYSTEMROOT TEMP TMP USERPROFILE
"""
_FIXED = {
    **dict.fromkeys(("MKL_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    **dict.fromkeys(("MALLOC_ARENA_MAX", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONUTF8"), "1"),
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
}
_ON_LINUX = (
    "Install libseccomp, and keep Python and bayeslib on Linux's own disk, not in a folder that is "
    "shared with Windows or macOS. Without Landlock (Linux 5.13), grade as root, with Python, "
    "bayeslib and TMPDIR where every user can reach them, such as in /opt and /tmp."
)
_TRIAL = """\
import pathlib, sysconfig, numpy
from bayeslib.data import penguins
penguins()
for library in (numpy.__file__, pathlib.Path(sysconfig.get_path("stdlib"), "os.py")):
    pathlib.Path("copy").write_bytes(pathlib.Path(library).read_bytes())
"""
_PROOF = """\
from bayeslib.grading.sandbox.confinement import can_read
trial = list(filter(can_read, {!r}))
"""
_EXPOSED = """\
No submission was run, because students' code could read the key, hand-ins, results or bank.
Without Landlock, only a file's owner and mode keep it out. Run this, and then grade again:
  chmod go= {}
That may do nothing in a folder that is shared with Windows or macOS. Mount such a folder inside
one that only root can enter, as the Containerfile does."""


def _elsewhere() -> str:
    return (
        f'Grade in a container:\n      docker run --rm -v "${{PWD}}:/work" bayeslib '
        f"{shlex.join(sys.argv[1:])}\n"
        "    docs/platforms.md says how to build that image once, or to use WSL."
    )


class CannotConfineError(ValueError):
    """This system cannot keep a submission away from the instructor's files."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"No submission was run, because this system cannot confine them: {cause}\n"
            "The ways forward:\n"
            f"  - {_ON_LINUX if LINUX else _elsewhere()}\n"
            "  - Or add --trust-submissions. The students' code then runs with your own access to"
            " your files and the network."
        )


class Runner:
    """Runs jobs on all cores. Nothing outlives the `with` block, or the process that holds it."""

    def __init__(
        self,
        workers: int | None = None,
        timeout: float = limits.DEFAULT_TIMEOUT,
        confined: bool = True,
        hidden: Iterable[Path] = (),
    ) -> None:
        if workers is not None and workers < 1:
            raise ValueError(f"The number of jobs is {workers}. Give 1 or more.")
        if not 0 < timeout <= limits.LONGEST_TIMEOUT:
            raise ValueError(f"The timeout is {timeout:g}. Give seconds, above 0 and up to a day.")
        paths = [str(Path(path).resolve()) for path in (*hidden, *bank_folders())]
        self._settings = Settings(timeout, confined, paths, forking=LINUX)
        # A kernel and nbval take turns, so one notebook for each core would leave some idle.
        self._workers = workers or _cores() + 1
        self._password = secrets.token_hex()
        self._proven = False

    def __enter__(self) -> Self:
        if self._settings.confined and not LINUX:
            raise CannotConfineError(f"confinement needs Linux, and this is {sys.platform}.")
        for package in ("nbval", "psutil"):
            if find_spec(package) is None:
                raise ModuleNotFoundError(name=package)
        self._threads = ThreadPoolExecutor(self._workers)
        self._server = subprocess.Popen(
            [sys.executable, "-m", "bayeslib.grading.sandbox.server"],
            # It imports from where it starts: this very package, and nothing of a student's.
            cwd=Path(bayeslib.__file__).parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={k: v for k, v in os.environ.items() if k in _INHERITED.split()} | _FIXED,
            # Out of reach of Ctrl-C, so that it can tidy up once its input closes.
            start_new_session=True,
        )
        assert self._server.stdin
        self._server.stdin.write(
            f"{json.dumps([self._password, asdict(self._settings)])}\n".encode()
        )
        self._server.stdin.flush()
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.communicate()
        self._threads.shutdown(cancel_futures=True)
        if "_greeting" in vars(self):
            scratch.remove(self.root)

    @property
    def root(self) -> Path:
        """The folder that holds all scratch."""
        return Path(self._greeting["root"])

    def ready(self) -> None:
        """Prove that a kernel can run a notebook and can read nothing hidden, or say why not."""
        if self._proven:
            return
        asked = Question(id="trial", kind="number", variable="trial", starter="")
        proof = _PROOF.format(self._settings.hidden) if self._settings.confined else "trial = []"
        run = self._run(Job("trial", (_TRIAL + proof,), (asked,), "trial"))
        fault = " ".join([*run.review, *(each.message for each in run.failures)])
        if f"[Errno {errno.ENOSPC}]" in fault:
            raise ValueError(
                f"No submission was run, because the disk that holds {self.root.parent} is full. "
                "Make room there, or set TMPDIR to another folder."
            )
        if not run.variables:
            cause = f"a trial notebook failed. {fault}"
            raise CannotConfineError(cause) if self._settings.confined else ValueError(cause)
        if (exposed := run.variables[0].value) != []:
            raise ValueError(_EXPOSED.format(shlex.join(exposed)))
        self._proven = True

    def run(self, jobs: Iterable[Job]) -> Iterator[Run]:
        """Each job's run, as it finishes. Only a few jobs are taken ahead of need."""
        self.ready()
        waiting = iter(jobs)
        running: set[Future[Run]] = set()
        while True:
            for job in islice(waiting, 2 * self._workers - len(running)):
                running.add(self._threads.submit(self._run, job))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (each.result() for each in finished)

    def _run(self, job: Job) -> Run:
        """Have a supervisor run the job, and speak for the bank, which it must not load."""
        address, supervisor = self._greeting["address"], 0
        try:
            with Client(address, authkey=self._password.encode()) as line:
                line.send(libraries_named(job.cells))
                supervisor = line.recv()
                line.send(replace(job, key={}))
                while not isinstance(request := line.recv(), Run):
                    line.send(_reply(job, request))
                return request
        except (EOFError, OSError):
            if not supervisor:
                raise self._server_gone() from None
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(supervisor, signal.SIGKILL)  # It may have left its kernel behind.
        return Run.lost(job, "the process that was running it was killed")

    @cached_property
    def _greeting(self) -> dict[str, str]:
        assert self._server.stdout
        if not (line := self._server.stdout.readline()):
            raise self._server_gone()
        return dict(json.loads(line))

    def _server_gone(self) -> ChildProcessError:
        return ChildProcessError(
            "The process that runs the notebooks ended early. Any error of its own is printed "
            "above. Run the command again to carry on."
        )


def _reply(job: Job, request: Any) -> Any:
    """Whether a value is right; or a practice question, its verdict, or the error of `check`."""
    if isinstance(request, Checked):
        problem = job.key.get(answer_id(request.exercise, request.part))
        return problem and judge(problem, request.value).credit == 1
    exercise_id, draw, *values = request
    try:
        name, own = find(exercise_id).id, {each.id: each.draw for each in job.questions}
        problem = _problem(name, own.get(name, 0) if draw is None else draw)
    except (TypeError, ValueError) as error:
        return ValueError(str(error))
    return judge_all(problem, *values) if values else problem.question


@lru_cache(maxsize=1024, typed=True)
def _problem(exercise_id: str, draw: int) -> Problem:
    return find(exercise_id).problem(draw)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
