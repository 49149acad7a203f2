"""Inside a kernel: what stands in for the bank, the shell, Google Colab and chance.

Nothing here is trusted, since the student's code shares the process. It only passes on values.
"""

import json
import multiprocessing
import random
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import numpy.random
from IPython.utils.text import SList

import bayeslib.practice
import bayeslib.views
from bayeslib.grading.sandbox import limits
from bayeslib.grading.sandbox.jobs import Job
from bayeslib.practice import bank, paper, verbs
from bayeslib.practice.answers.capture import capture
from bayeslib.practice.note import Note
from bayeslib.practice.problem import Question

_WAYS_TO_SOLUTIONS = ("solution", "find", "chapter", "bank", "declared")
_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")


@dataclass(frozen=True)
class Course:
    """The course's verbs, which ask the supervisor where they would open the bank."""

    job: Job
    supervisor: Connection
    names: dict[str, Any]
    # One thread does the talking, so that neither others nor an interrupt can break into it.
    messenger: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    def check(self, exercise_id: str, answer: object = None, draw: int | None = None) -> Any:
        if draw is None:
            draw = verbs.DRAWS_ASKED.get(self.ask("question", exercise_id, 0).id, 0)
        asked = self.ask("question", exercise_id, draw)
        return self.ask("check", asked.id, asked.draw, capture(asked, answer))

    def hint(self, exercise_id: str, draw: object = None) -> Note:
        self.ask("question", exercise_id, 0)
        return Note()

    def solution(self, *_: object, **__: object) -> Note:
        self.ask("solutions")
        return Note()

    def capture_for_paper(self, asked: Question, answer: object) -> Any:
        self.ask("paper", asked.id, captured := capture(asked, answer))
        return captured

    def offer_variable(self, index: int) -> None:
        asked = self.job.questions[index]
        if asked.variable in self.names:
            self.ask("variable", asked.id, capture(asked, self.names[asked.variable]))

    def output_of(self, command: str, *_: object, **__: object) -> SList:
        self.ask("refused", command)
        return SList()

    def ask(self, *request: object) -> Any:
        data = json.dumps(request, default=repr).encode()
        if len(data) > limits.ANSWER_BYTES:
            raise ValueError("the answer is too large to be marked")
        reply = self.messenger.submit(self._exchange, data).result()
        if isinstance(reply, ValueError):
            raise reply
        return reply

    def _exchange(self, data: bytes) -> Any:
        self.supervisor.send_bytes(data)
        return self.supervisor.recv()


course: Course


def install(shell: Any, job: Job, supervisor: Connection) -> None:
    """Put every stand-in in its place."""
    global course
    course = Course(job, supervisor, shell.user_ns)
    _replace_the_course()
    shell.system, shell.getoutput = _nothing, course.output_of
    for name in _INSTALLERS:
        shell.register_magic_function(_nothing, "line", name)
    vars(bayeslib.views)["explore"] = _nothing
    colab = sys.modules["google.colab"] = MagicMock()
    vars(sys.modules.setdefault("google", ModuleType("google")))["colab"] = colab
    # A ThreadPool takes a lock that is meant for processes, and that needs shared memory.
    vars(multiprocessing.get_context())["Lock"] = threading.Lock
    _fix_chance()


def _nothing(*_: object, **__: object) -> None:
    pass


def _replace_the_course() -> None:
    replacements: dict[str, Callable[..., Any]] = {
        "check": course.check,
        "hint": course.hint,
        "question": course.hint,
        "progress": lambda *_, **__: Note(),
    }
    replacements |= dict.fromkeys(_WAYS_TO_SOLUTIONS, course.solution)
    for module in (bayeslib.practice, verbs, bank):
        vars(module).update({k: v for k, v in replacements.items() if k in vars(module)})
    # The questions are the key's, whatever the set-up cell holds: the instructor may give the id.
    job = course.job
    own = paper.Paper("", lambda: job.student_id, paper.pack({q.id: [q] for q in job.questions}))
    vars(paper).update(Paper=lambda *_, **__: own, capture=course.capture_for_paper)


def _fix_chance() -> None:
    """Make every unseeded generator draw the same numbers in every run, each its own stream."""
    entropy, seed = random.Random(0).getrandbits, random.Random.seed

    def repeatable(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy(128) if a is None else a, version)

    random.Random.seed = repeatable  # type: ignore[method-assign]
    random.seed = repeatable.__get__(random.random.__self__)  # type: ignore[attr-defined]
    vars(numpy.random.bit_generator)["randbits"] = entropy
    random.seed()
    numpy.random.seed()
