"""Correcting the answers in a key. Its questions stay as they are, since students have them."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from bayeslib.grading.setting.assignment import Task
from bayeslib.grading.setting.key import key_path, read_key, task_of, write_key
from bayeslib.grading.setting.paper import paper_paths, require_printable
from bayeslib.grading.setting.picks import Private, on_offer, picked
from bayeslib.practice.answers.calls import defined, outcomes
from bayeslib.practice.authoring.validation import require_valid
from bayeslib.practice.bank import bank, declared
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.files import at_hand, from_json, to_json
from bayeslib.practice.kinds.for_marks import assigned
from bayeslib.practice.problem import Problem, Question

# What a student was shown or told to give, by the field of a question that holds it.
_SHOWN = {
    "kind": "kind of answer",
    "prompt": "wording or numbers",
    "setup": "set-up code",
    "variable": "answer's name",
    "labels": "rows or options",
    "scale": "scale",
    "letters": "letters",
    "files": "files",
}
_ADVICE = (
    "Students have the handout, so only answers can be corrected. Put back what changed, or pick "
    "only the exercises to correct. To drop a faulty question, add the row *,ID,drop to "
    "overrides.csv."
)


class _UnbearableError(ValueError):
    """A change that would make the key disagree with the handout."""


def amend_assignment(
    name: str, picks: Sequence[str], private: Path | None, out: Path, paper: int = 0
) -> str:
    """Work the picked exercises, or with no picks all of them, again on the key's own numbers."""
    path = out / key_path(name)
    if not path.exists():
        raise ValueError(f"There is no {path} to amend. Give --out the folder that holds keys/.")
    key, own = read_key(path), declared(private) if private else {}
    if not paper and (sheet := out / paper_paths(key.name, 1)[-1]).exists():
        raise ValueError(f"{sheet} must be corrected too. Add --paper N, as when you set it.")
    if paper and (further := out / paper_paths(key.name, paper + 1)[-2]).exists():
        raise ValueError(f"{further} must be corrected too. Give --paper N as when you set it.")
    if paper:
        require_printable(key, paper)
    tasks = {task.id: task for task in key.tasks}
    changes, faults = dict.fromkeys(tasks, "not picked"), []
    for exercise in _to_amend(tasks, picks, own):
        old = tasks[exercise.id]
        draws = [0, *(each.question.draw for each in old.variants)]
        require_valid([exercise], draws, beside=on_offer(own))
        correct = _on_its_own_calls if old.keeps_calls else _with_answers
        try:
            with at_hand(exercise.attached):
                variants = [_as_stored(correct(p, _reworked(exercise, p))) for p in old.variants]
            tasks[old.id] = task_of(variants, old.points, old.keeps_calls)
            changes[old.id] = _change(old.variants, variants)
        except _UnbearableError as error:
            if exercise not in bank():  # which an upgrade of the course can reword
                faults.append(f"{old.id}: {error}.")
            changes[old.id] = f"kept as it was, since in today's bank {error}"
    if faults:
        raise ValueError("\n".join([*faults, _ADVICE]))
    width = max(map(len, changes))
    table = "\n".join(f"{each:<{width}}  {change}" for each, change in changes.items())
    if all(tasks[old.id].variants == old.variants for old in key.tasks):
        return f"{table}\n\nNothing has changed, so the key is as it was."
    names = (path.with_name(f"{key.name}.before-{n}.key.json") for n in count(1))
    shutil.copy2(path, old_key := next(each for each in names if not each.exists()))
    write_key(path, replace(key, tasks=tuple(tasks.values())))
    ending = "The handout stays valid. Grade again to see whose marks change."
    return f"{table}\n\nThe old key:   {old_key}\n{ending}"


def _to_amend(tasks: Mapping[str, Task], picks: Sequence[str], own: Private) -> list[Exercise]:
    wanted = picked(picks or [each.id for each in on_offer(own) if each.id in tasks], own)
    lost = [] if picks else sorted(tasks.keys() - {each.id for each in wanted})
    faults = [f"{each}: it was not found. Is it in --private, with the same id?" for each in lost]
    # A chapter may have grown since the assignment was set.
    by_chapter = picked([pick for pick in picks if pick[:1].isdigit()], own)
    for each in picked([pick.partition("=")[0] for pick in picks], own):
        if each.id in tasks and wanted.get(each, 0) not in (None, tasks[each.id].points):
            faults.append(f"{each.id}: the handout gives it {tasks[each.id].points:g} points.")
        elif each.id not in tasks and each in wanted and each not in by_chapter:
            faults.append(f"{each.id}: it is not in the handout.")
    if faults:
        raise ValueError("\n".join([*faults, _ADVICE]))
    return [each for each in wanted if each.id in tasks]


def _reworked(exercise: Exercise, old: Problem) -> Problem:
    """The exercise as it now stands, on the numbers that gave `old`.

    A draw passes over numbers for which a slip would be right, so a corrected formula can stop at
    another candidate than it first did. The question that was handed out says which one that was.
    """
    draw, misfits = old.question.draw, []
    for numbers in exercise.draws.candidates(draw):
        try:
            new = exercise.problem_on(numbers, draw, old.order)
        except (ValueError, ArithmeticError):  # numbers that no draw would have stopped at
            continue
        misfits.append(_misfits(old.question, new.question))
        if not misfits[-1]:
            return assigned(new, old.points)
    nearest = min(misfits, key=len)
    raise _UnbearableError(f"its {' and '.join(nearest)} would differ")


def _misfits(old: Question, new: Question) -> list[str]:
    if len(old.parts) != len(new.parts):
        return ["parts"]
    found = [words for name, words in _SHOWN.items() if getattr(old, name) != getattr(new, name)]
    found += [each for pair in zip(old.parts, new.parts, strict=True) for each in _misfits(*pair)]
    return list(dict.fromkeys(found))


def _with_answers(old: Problem, new: Problem) -> Problem:
    """The new answers under the old question, which also holds the rules that it is marked by."""
    asked, now = old.question, new.question
    if asked.calls and asked.starter != now.starter:
        raise _UnbearableError("the code that students start from would differ")
    if _is_tried_on_calls(new) and asked.calls[0] != now.calls[0]:
        raise _UnbearableError("its first call, which students have seen, would differ")
    if asked.example != now.example:
        raise _UnbearableError(f"the handout says that {asked.call(0)} gives {asked.example}")
    if round(asked.points - now.points, 9):
        raise _UnbearableError("its parts' points would differ")
    parts = tuple(map(_with_answers, old.parts, new.parts))
    questions = tuple(part.question for part in parts)
    asked = replace(asked, calls=now.calls, short_runs=now.short_runs, parts=questions)
    return replace(new, question=asked, parts=parts)


def _on_its_own_calls(old: Problem, new: Problem) -> Problem:
    """The new answers under the old question, down to its calls or runs."""
    asked, now = old.question, new.question
    if _is_tried_on_calls(new) and asked.calls != now.calls:
        solution = defined(now.variable, new.solution, now.setup)
        new = replace(new, expected=outcomes(solution, asked.calls), slips=old.slips)
    tolerance = new.own_tolerance or old.own_tolerance
    return replace(new, question=asked, runs=old.runs, own_tolerance=tolerance)


def _as_stored(problem: Problem) -> Problem:
    return Problem.from_data(from_json(to_json(problem)))


def _is_tried_on_calls(problem: Problem) -> bool:
    """Whether its calls are the author's, and not runs that are made from its settings."""
    return bool(problem.question.calls and not problem.runs)


def _change(old: Sequence[Problem], new: Sequence[Problem]) -> str:
    def marking(problem: Problem) -> object:
        bare = replace(problem, slips=(), hints=(), explanation="", solution="", parts=())
        return bare, [*map(marking, problem.parts)]

    if changed := sum(marking(a) != marking(b) for a, b in zip(old, new, strict=True)):
        return "corrected" + (f" for {changed} of {len(old)} sets of numbers" if old[1:] else "")
    return "unchanged" if list(old) == list(new) else "the same answers, with new feedback"
