"""Trying an exercise as a student would, to find what its author should mend."""

import json
import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bayeslib.practice.answers.running import workspace
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.authoring.proofreading import (
    Rounded,
    broken_text,
    missing_pictures,
    rounded_numbers,
    shares_as_percentages,
    unhelpful_text,
)
from bayeslib.practice.bank import bank
from bayeslib.practice.course import course_folder, own_course
from bayeslib.practice.draws.drawing import changed
from bayeslib.practice.draws.luck import luck
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.files import at_hand, from_json, to_json
from bayeslib.practice.kinds import capture, judge, kind_of
from bayeslib.practice.kinds.for_marks import can_be_shuffled
from bayeslib.practice.problem import Problem
from bayeslib.practice.template import Numbers, apply

DRAWS = range(60)
_HANDOUT_NAMES = ("handout", "paper", "student_id")


@dataclass(frozen=True)
class Finding:
    """What is amiss and how to mend it. A fault would wrong a student; the rest is advice."""

    exercise: Exercise
    message: str
    is_fault: bool = True
    draw: int = 0
    line: int = 0

    def __str__(self) -> str:
        file, line = self.exercise.origin
        place = _place(file, self.line or line)
        draw = f", draw {self.draw}" if self.draw else ""
        advice = "" if self.is_fault else " (advice)"
        return f"{place}: {self.exercise.id}{draw}{advice}: {self.message}"


def _place(file: str, line: int) -> str:
    return f"{file.removeprefix(f'{Path.cwd()}{os.sep}')}, line {line}"


def require_valid(
    exercises: Sequence[Exercise], draws: Sequence[int] = DRAWS, beside: Iterable[Exercise] = ()
) -> None:
    """Raise an error that lists every fault."""
    if faults := findings(exercises, draws, beside, advise=False):
        raise ValueError("\n\n".join(map(str, faults)))


def require_valid_course() -> None:
    """Refuse a course whose bank has a fault. The package's own is held to this by its tests."""
    if course_folder() != own_course():
        require_valid(list(bank()), draws=[0])


def findings(
    exercises: Sequence[Exercise],
    draws: Sequence[int] = DRAWS,
    beside: Iterable[Exercise] = (),
    *,
    advise: bool = True,
) -> list[Finding]:
    """What is amiss with the exercises on these draws. They must not take the ids `beside`."""
    found = list(_shared_ids(exercises, beside))
    found += [finding for each in exercises for finding in _in_exercise(each, draws, advise)]
    faulty = {finding.exercise for finding in found if finding.is_fault}
    sound = [each for each in exercises if each not in faulty]
    return [*found, *_shared_names(sound), *_shared_files(sound)]


def _in_exercise(exercise: Exercise, draws: Sequence[int], advise: bool) -> Iterator[Finding]:
    """The faults of the first draw that has any, and the advice on the first fair one with any."""
    current = map(exercise.draws.current_for, draws)
    for draw in dict.fromkeys(map(exercise.draws.name_of, [*draws, *current])):
        try:
            problem = exercise.problem(draw)
            with at_hand(exercise.attached):
                faults = list(dict.fromkeys(_faults(exercise, problem, draw)))
                heeded = advise and not faults and exercise.draws.is_fair(problem)
                advice = list(dict.fromkeys(_advice(exercise, problem, draw))) if heeded else []
        except Exception as error:  # the author's own code runs here, and may raise anything
            yield Finding(exercise, _reason(error, exercise), True, draw, _line(error, exercise))
            return
        yield from (Finding(exercise, message, True, draw) for message in faults)
        yield from (Finding(exercise, message, False, draw) for message in advice)
        if faults:
            return
        advise = advise and not advice


def _reason(error: Exception, exercise: Exercise) -> str:
    if isinstance(error, ValueError) and not _line(error, exercise):
        return str(error).removeprefix(f"{exercise.id}: ")
    mend = "Mend the code, or rule out the numbers that cause this with `where`."
    if isinstance(error, FileNotFoundError):
        mend = "Put the file beside the exercise, and list it in `files`."
    if isinstance(error, TypeError):
        mend = "Mend the code. In `numbers`, only a list is drawn from, not a tuple or a range."
    return f"Working it out raised {type(error).__name__}: {error}. {mend}"


def _line(error: BaseException, exercise: Exercise) -> int:
    """The last line of the exercise's file that led to the error, or 0."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((at.lineno or 0 for at in frames[::-1] if at.filename == exercise.origin[0]), 0)


def _faults(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    faults = list(_by_part(problem, lambda part: kind_of(part.question).faults(part)))
    yield from faults or _own_answer(problem) or _rough_numbers(exercise, problem, draw)
    yield from broken_text(problem)
    yield from missing_pictures(problem)
    if not faults and draw == exercise.draws.current.start:
        yield from _untold_numbers(exercise, problem, draw)
    draws = exercise.draws
    if not (faults or draws.is_fair(problem) or draws.is_fair(exercise.problem(draws.first))):
        yield (
            "In every draw, a slip or a number from the prompt would pass. Widen the lists in "
            "`numbers`, or rule out such numbers with `where`."
        )


def _advice(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    """What would make an exercise teach or test better, though it wrongs no student as it is."""
    # A table's row is often meant to repeat a number, so it may.
    for words in sorted(luck(problem, rows=False)):
        yield f"On every draw, {words}. Choose other numbers, unless that is the point."
    yield from _by_part(problem, lambda part: kind_of(part.question).advice(part))
    if any(each.options for each in problem.question.answers.values()) and not can_be_shuffled(
        problem
    ):
        yield "Its text names an option by letter or place, so the options will not be shuffled."
    yield from unhelpful_text(problem)
    yield from shares_as_percentages(exercise, draw)


def _by_part(problem: Problem, check: Callable[[Problem], Iterable[str]]) -> Iterator[str]:
    for label, part in problem.answers.items():
        yield from (f"Part ({label}): {said}" if label else said for said in check(part))


def _own_answer(problem: Problem) -> list[str]:
    """The solution must pass, once the problem has been through a key."""
    stored = Problem.from_data(from_json(to_json(problem.to_data())))
    verdict = verdict_on(stored, problem.solution)
    if verdict.finished:
        return []
    if verdict.status == "unanswered":
        return ["The starter behaves like the solution. Add a call that shows its fault."]
    return [
        f"Its own answer fails its check, which says: {' '.join(verdict.message.split())} Mend the "
        "solution, so that it gives the exact answer, and the same one each time."
    ]


def verdict_on(problem: Problem, code: str) -> Verdict:
    """What a student is told whose answer cell holds this code."""
    question = problem.question
    answer = workspace(f"{question.setup}\n{code}")[question.variable]
    return judge(problem, json.loads(json.dumps(capture(question, answer))))


def _rough_numbers(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    """Numbers that are printed so roughly that sound working from the prompt is marked wrong."""
    if all(
        kind_of(part).entry in ("options", "ticks", "text")
        for part in problem.question.answers.values()
    ):
        return
    numbers = exercise.drawn(draw)
    for number in rounded_numbers(exercise, numbers):
        if number.is_rough or not _passes_as_printed(exercise, problem, numbers, number):
            yield (
                f"{number.placeholder} prints {number.value:.10g} as {number.text}, which is "
                "rougher than the answer is marked. Print more places, as in "
                f"<<{number.expression}:.{number.places_needed}f>>, or round the number itself in "
                "`numbers`."
            )


def _passes_as_printed(
    exercise: Exercise, problem: Problem, numbers: Numbers, number: Rounded
) -> bool:
    if number.expression not in numbers:
        return True
    try:
        as_printed = changed(exercise.numbers, numbers, {number.expression: number.shown})
        solution = exercise.draws.work(as_printed).solution
    except (ArithmeticError, ValueError):
        return False
    return solution == problem.solution or verdict_on(problem, solution).finished


def _untold_numbers(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    """Drawn numbers that change the answer, while the question stays as it was."""
    numbers, rules = exercise.drawn(draw), {**exercise.numbers, **exercise.revised}
    for name, rule in rules.items():
        for value in rule[1:] if isinstance(rule, list) else ():
            try:
                others = changed(rules, numbers, {name: value})
                if not apply(exercise.where, others):
                    continue
                other = exercise.problem_on(others, draw)
            except (ArithmeticError, ValueError):  # No draw need have these numbers.
                continue
            if other.question != problem.question:
                break
            if not verdict_on(problem, other.solution).finished:
                yield (
                    f"The answer changes with {name}, but the question does not. Print it in the "
                    f"prompt, as <<{name}>> or <<{name}:%>>, or give it one fixed value."
                )
                break


def _shared_ids(exercises: Sequence[Exercise], beside: Iterable[Exercise]) -> Iterator[Finding]:
    others = [*beside, *exercises]
    for exercise in exercises:
        if twins := [each for each in others if each.id == exercise.id and each is not exercise]:
            other = _place(*twins[0].origin)
            yield Finding(exercise, f"Two exercises use the id. Rename this, or that in {other}.")


def _shared_names(exercises: Sequence[Exercise]) -> Iterator[Finding]:
    """One notebook holds all the answers, beside the names that its set-up cell makes."""
    owners = dict.fromkeys([*workspace(), *_HANDOUT_NAMES], "the notebook's set-up")
    for exercise in exercises:
        question = exercise.problem().question
        for name in [question.variable, *(part.variable for part in question.parts)]:
            if owners.setdefault(name, exercise.id) != exercise.id:
                mend = "Change the id, or the name of the solution's function."
                yield Finding(exercise, f"The name {name} is taken by {owners[name]}. {mend}")


def _shared_files(exercises: Sequence[Exercise]) -> Iterator[Finding]:
    """One folder holds all of a notebook's files."""
    files: dict[str, bytes] = {}
    for exercise in exercises:
        for name, data in exercise.attached.items():
            if files.setdefault(name, data) != data:
                yield Finding(exercise, f"Another exercise has a different {name}. Rename one.")
