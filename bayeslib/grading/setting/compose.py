"""Setting an assignment: pick exercises, draw their numbers, write the notebook and the key."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import mode

from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.setting.key import key_path, task_of, write_key
from bayeslib.grading.setting.paper import paper_paths, require_printable
from bayeslib.grading.setting.picks import on_offer, picked
from bayeslib.grading.writing import write_whole
from bayeslib.practice.authoring.validation import require_valid
from bayeslib.practice.bank import bank, declared
from bayeslib.practice.draws.drawing import same_answer
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.kinds.for_marks import assigned, can_be_shuffled
from bayeslib.practice.notebooks.cells import notebook_text
from bayeslib.practice.notebooks.handout import PAGE, handout
from bayeslib.practice.problem import Problem

DRAWS = 60
ORDERS = 12

_PUBLIC = "Public:        the book shows anyone the worked solution to {} of these {}"


@dataclass(frozen=True)
class Composed:
    """An assignment, where it went, and the private files that were not used."""

    assignment: Assignment
    notebook: Path
    key: Path
    unpicked: Sequence[str]

    def __str__(self) -> str:
        ids = self.assignment.ids
        width, public = max(map(len, ids)), {exercise.id for exercise in bank()} & ids
        rows = [
            f"{task.id:<{width}}  {task.points:>6g}  "
            + f"{'public' if task.id in public else 'private':<8}  "
            + (f"{len(task.variants)} sets" if task.varies else "the same for everyone")
            for task in self.assignment.tasks
        ]
        return "\n".join(
            [
                f"{'exercise':<{width}}  points  solution  numbers",
                *rows,
                f"{'total':<{width}}  {self.assignment.max_score:>6g}\n",
                *([_PUBLIC.format(len(public), len(ids))] if public else []),
                *([f"Not picked:    {', '.join(self.unpicked)}"] if self.unpicked else []),
                f"Hand out:      {self.notebook}",
                f'               It opens in Jupyter, in Colab, or on the book\'s page "{PAGE}"',
                f"Keep private:  {self.key} (marking needs it, and it cannot be made again)",
            ]
        )


def write_assignment(
    name: str, picks: Sequence[str], private: Path | None, out: Path, paper: int = 0
) -> Composed:
    """Write `out/handout/NAME.ipynb` and `out/keys/NAME.key.json`, replacing neither."""
    if not re.fullmatch(r"\w[\w .-]{0,59}", name):
        raise ValueError(
            f"{name!r} cannot name an assignment. Use up to 60 letters, digits, spaces and hyphens."
        )
    notebook, key = out / "handout" / f"{name}.ipynb", out / key_path(name)
    for path in (key, notebook, *(out / each for each in paper_paths(name, paper))):
        if path.exists():
            raise ValueError(
                f"{path} exists, and a new key could not mark the notebook that students may "
                "already have. To correct its answers, add --amend. Otherwise choose another name, "
                "or delete its files if none is in use."
            )
    own = declared(private) if private else {}
    wanted = picked(picks, own)
    draws = [1 + secrets.randbits(48) for _ in range(DRAWS)]
    require_valid(list(wanted), [0, 1, *draws], beside=on_offer(own))
    chosen = {each: worth or each.problem().points for each, worth in wanted.items()}
    if not chosen:
        example = min(own).name if own else "4"
        raise ValueError(
            "No exercise was picked. Name chapters, exercises or files of your own, as in "
            f"`bayeslib assign {name} {example}`."
        )
    tasks = tuple(
        task_of([assigned(each, worth) for each in _variants(exercise, draws)], worth)
        for exercise, worth in chosen.items()
    )
    assignment = Assignment(name, name, tasks, stamp=f"{name}#{secrets.token_hex(6)}")
    if paper:
        require_printable(assignment, paper)
    questions = {task.id: [each.question for each in task.variants] for task in tasks}
    text = notebook_text(handout(assignment.stamp, {t.id: t.points for t in tasks}, questions))
    write_key(key, assignment)
    write_whole(notebook, text)
    unpicked = [path.name for path, listed in own.items() if chosen.keys().isdisjoint(listed)]
    return Composed(assignment, notebook, key, unpicked)


def _variants(exercise: Exercise, draws: Sequence[int]) -> list[Problem]:
    """Different problems from the fair ones of the secret draws, all fitting one answer cell."""
    secret = map(exercise.draws.current_for, draws if exercise.varies else ())
    drawn = list(exercise.draws.fair(secret)) or [exercise.problem(exercise.draws.first)]
    starter = mode(problem.question.starter for problem in drawn)
    fitting = (problem for problem in drawn if problem.question.starter == starter)
    found = list({(p.question.words, p.question.setup): p for p in fitting}.values())
    # Paper versions take the first few, so a set that repeats an answer goes to the back.
    repeats = [any(same_answer(p, other) for other in found[:n]) for n, p in enumerate(found)]
    found = [found[n] for n in sorted(range(len(found)), key=repeats.__getitem__)]
    return _shuffled(exercise, found, draws[0]) if can_be_shuffled(found[0]) else found


def _shuffled(exercise: Exercise, problems: Sequence[Problem], secret: int) -> list[Problem]:
    """Each set of numbers with its options in another order. A few sets are used again."""
    draws = islice(cycle(each.question.draw for each in problems), max(len(problems), ORDERS))
    orders = enumerate(draws, secret * DRAWS)
    found = (exercise.problem_on(exercise.drawn(draw), draw, order) for order, draw in orders)
    return list({(each.question.words, each.question.setup): each for each in found}.values())
