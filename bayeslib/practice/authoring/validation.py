"""Trying an exercise as a student would, to find what its author should mend."""

import json
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from numbers import Real
from pathlib import Path

from bayeslib.practice.answers.compare import gap
from bayeslib.practice.answers.running import workspace
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.authoring.proofreading import broken_text, doubtful_text
from bayeslib.practice.bank import bank, lines_to
from bayeslib.practice.course import course_folder, own_course
from bayeslib.practice.draws.drawing import changed, too_near
from bayeslib.practice.draws.luck import luck
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.files import at_hand, from_json, to_json
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.kinds.for_marks import can_be_shuffled
from bayeslib.practice.kinds.parts import capture_checked, judge_all
from bayeslib.practice.problem import TOLERANCE, Problem
from bayeslib.practice.template import PLACEHOLDER, apply, printed

DRAWS = range(60)
_FLOAT_NOISE = 1e-9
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
    return [*found, *_clashes([each for each in exercises if each not in faulty])]


def _in_exercise(exercise: Exercise, draws: Sequence[int], advise: bool) -> list[Finding]:
    """The faults of the first draw that has any, or else the advice on the first fair one."""
    advice: list[Finding] = []
    tried = set()
    current = map(exercise.draws.current_for, draws)
    for draw in dict.fromkeys(map(exercise.draws.name_of, [*draws, *current])):
        try:
            problem = exercise.problem(draw)
            if (numbers := (repr(exercise.drawn(draw)), draw in exercise.draws.current)) in tried:
                continue  # Short lists give many draws the same numbers.
            tried.add(numbers)
            with at_hand(exercise.attached):
                # One fault in the marking leads to others, so only the first is told.
                if faults := [*broken_text(problem), *islice(_faults(exercise, problem, draw), 1)]:
                    return [Finding(exercise, message, True, draw) for message in faults]
                if advise and not advice and exercise.draws.is_fair(problem):
                    said = dict.fromkeys(_advice(exercise, problem, draw))
                    advice = [Finding(exercise, message, False, draw) for message in said]
        except Exception as error:  # the author's own code runs here, and may raise anything
            line = [0, *lines_to(error, exercise.origin[0])][-1]
            is_ours = isinstance(error, ValueError) and not line
            reason = str(error).removeprefix(f"{exercise.id}: ") if is_ours else _raised(error)
            return [Finding(exercise, reason, True, draw, line)]
    return advice


def _raised(error: Exception) -> str:
    mend = "Mend the code, or rule out the numbers that cause this with `where`."
    if isinstance(error, FileNotFoundError):
        mend = "Put the file beside the exercise, and list it in `files`."
    if isinstance(error, TypeError):
        mend = "Mend the code. In `numbers`, only a list is drawn from, not a tuple or a range."
    return f"Working it out raised {type(error).__name__}: {error}. {mend}"


def _faults(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    for label, part in problem.answers.items():
        yield from _in_part(label, kind_of(part.question).faults(part))
        for slip in part.slips:
            if not slip.added and too_near(slip.value, part.expected, part.tolerance):
                yield (
                    f"The slip {slip.name!r} gives the right answer. Choose numbers that keep the "
                    "two apart, or leave the slip out."
                )
    verdict = verdict_on(Problem.from_data(from_json(to_json(problem))), problem.solution)
    if verdict.status == "unanswered":
        yield "The starter behaves like the solution. Add a call that shows its fault."
    if not verdict.finished:
        yield (
            f"Its own answer fails its check, which says: {' '.join(verdict.message.split())} Mend "
            "the solution, so that it gives the exact answer, and the same one each time."
        )
    if any(kind_of(each).entry in ("boxes", "code") for each in problem.question.answers.values()):
        yield from _rough_numbers(exercise, problem, draw)
    draws = exercise.draws
    if draw == draws.current.start:
        yield from _untold_numbers(exercise, problem, draw)
    if not (draws.is_fair(problem) or draws.is_fair(exercise.problem(draws.first))):
        yield (
            "In every draw, a slip or a number from the prompt would pass. Widen the lists in "
            "`numbers`, or rule out such numbers with `where`."
        )


def _advice(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    """What would make an exercise teach or test better, though it wrongs no student as it is."""
    # A table's row is often meant to repeat a number, so it may.
    for words in sorted(luck(problem, rows=False)):
        yield f"On every draw, {words}. Choose other numbers, unless that is the point."
    for label, part in problem.answers.items():
        yield from _in_part(label, kind_of(part.question).advice(part))
        if part.question.options and not can_be_shuffled(problem):
            yield "Its text names an option by letter or place, so options will not be shuffled."
    yield from doubtful_text(exercise, problem, exercise.drawn(draw))


def _in_part(label: str, messages: Iterable[str]) -> Iterator[str]:
    return (f"Part ({label}): {message}" if label else message for message in messages)


def verdict_on(problem: Problem, code: str) -> Verdict:
    """What a student is told whose answer cell holds this code."""
    question = problem.question
    answer = workspace(f"{question.setup}\n{code}")[question.variable]
    return judge_all(problem, json.loads(json.dumps(capture_checked(question, "", answer))))


def _rough_numbers(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    """Numbers that are printed so roughly that sound working from the prompt is marked wrong."""
    numbers = exercise.drawn(draw)
    for found in PLACEHOLDER.finditer(exercise.text_asked):
        (value, text), name = printed(found, numbers), found[1].strip()
        if not (isinstance(value, Real) and math.isfinite(exact := float(value))):
            continue
        shown = float(Fraction(text.replace(",", "").replace("%", "e-2")))
        # A probability is only as good as its complement: 0.9996 must not be printed as 1.
        error = max(gap(shown, exact), gap(1 - shown, 1 - exact) if 0 < exact < 1 else 0)
        is_rough = error > TOLERANCE
        if _FLOAT_NOISE < error <= TOLERANCE and name in numbers:
            as_printed = exercise.draws.work(changed(exercise.numbers, numbers, {name: shown}))
            is_rough = not verdict_on(problem, as_printed.solution).finished
        if is_rough:
            places = next((n for n in range(12) if gap(round(exact, n), exact) < 1e-6), 12)
            yield (
                f"{found[0]} prints {exact:.10g} as {text}, which is rougher than the answer is "
                f"marked. Print more places, as in <<{name}:.{places}f>>, or round the number "
                "itself in `numbers`."
            )


def _untold_numbers(exercise: Exercise, problem: Problem, draw: int) -> Iterator[str]:
    """Drawn numbers that change the answer, while the question stays as it was."""
    numbers, rules = exercise.drawn(draw), {**exercise.numbers, **exercise.revised}
    for name, rule in rules.items():
        for value in rule[1:] if isinstance(rule, list) else ():
            with suppress(ArithmeticError, ValueError):  # No draw need have these numbers.
                if not apply(exercise.where, others := changed(rules, numbers, {name: value})):
                    continue
                if (other := exercise.problem_on(others, draw)).question != problem.question:
                    break
                if not verdict_on(problem, other.solution).finished:
                    yield (
                        f"The answer changes with {name}, but the question does not. Print it in "
                        f"the prompt, as <<{name}>> or <<{name}:%>>, or give it one fixed value."
                    )


def _shared_ids(exercises: Sequence[Exercise], beside: Iterable[Exercise]) -> Iterator[Finding]:
    others = [*beside, *exercises]
    for exercise in exercises:
        if twins := [each for each in others if each.id == exercise.id and each is not exercise]:
            other = _place(*twins[0].origin)
            yield Finding(exercise, f"Two exercises use the id. Rename this, or that in {other}.")


def _clashes(exercises: Sequence[Exercise]) -> Iterator[Finding]:
    """One notebook holds all the answers and the set-up's names, and one folder all the files."""
    owners = dict.fromkeys([*workspace(), *_HANDOUT_NAMES], "the notebook's set-up")
    files: dict[str, bytes] = {}
    for exercise in exercises:
        question = exercise.problem().question
        for name in [question.variable, *(part.variable for part in question.parts)]:
            if owners.setdefault(name, exercise.id) != exercise.id:
                mend = "Change the id, or the name of the solution's function."
                yield Finding(exercise, f"The name {name} is taken by {owners[name]}. {mend}")
        for name, data in exercise.attached.items():
            if files.setdefault(name, data) != data:
                yield Finding(exercise, f"Another exercise has a different {name}. Rename one.")
