"""What is being marked: a chapter of the bank, or an assignment with its own key."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.problem import Problem


@dataclass(frozen=True)
class Task:
    """An exercise, its points, and the problem that a student id and a draw are given.

    `variants` are all the problems of a key. Only judging needs them, so the desk has none.
    If it `keeps_calls`, it is tried on the same calls however it is amended.
    """

    id: str
    title: str
    points: float
    problem: Callable[[str, int], Problem]
    edition: int = 1
    variants: Sequence[Problem] = field(default=(), compare=False, repr=False)
    keeps_calls: bool = False

    @property
    def varies(self) -> bool:
        """Whether the problem depends on the student's id."""
        return len(self.variants) > 1

    def worth(self, whole: Problem, part: Problem) -> float:
        """A part's share of the points."""
        return self.points * (part.points / whole.points)


@dataclass(frozen=True, eq=False)
class Assignment:
    """Tasks in order. `stamp` ties a key to its notebook; a chapter has none."""

    name: str
    title: str
    tasks: tuple[Task, ...]
    stamp: str = ""

    @property
    def origin(self) -> str:
        """What its notebooks are known by."""
        return self.stamp or self.name

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.tasks)

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(task.id for task in self.tasks)

    @cached_property
    def worths(self) -> dict[str, float]:
        """The points of each exercise, and of each part as `exercise-id.b`."""
        found = {}
        for task in self.tasks:
            found[task.id], whole = task.points, task.problem("", 0)
            found |= {f"{task.id}.{p.question.title}": task.worth(whole, p) for p in whole.parts}
        return found

    def as_handed_out(self, mentioned: Collection[str]) -> "Assignment":
        """Without the exercises that joined the chapter after all that a notebook mentions."""
        edition = max(task.edition for task in self.tasks if task.id in mentioned)
        tasks = tuple(task for task in self.tasks if task.edition <= edition)
        return self if tasks == self.tasks else replace(self, tasks=tasks)


def chapter_called(text: str) -> str | None:
    """The chapter meant by "4", "04", "04-vampire-problem" or its notebook's name."""
    wanted = text.strip().lower().removesuffix(".ipynb")
    named = [name for name in chapters() if wanted in (name.lower(), name.partition("-")[0])]
    meant = [name for name, each in chapters().items() if wanted == str(each.number)] or named
    return meant[0] if len(meant) == 1 else None


@cache
def chapter_assignment(name: str) -> Assignment:
    """A chapter's practice notebook, at one point an exercise."""
    title = chapters()[name].heading
    return Assignment(name, title, tuple(map(_practice_task, chapter(name))))


def _practice_task(exercise: Exercise) -> Task:
    problem = cache(exercise.problem)
    return Task(exercise.id, exercise.title, 1, lambda _, draw: problem(draw), exercise.edition)
