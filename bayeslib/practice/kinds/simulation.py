"""Simulation exercises: how one is declared, and how its estimates are judged.

A simulation gets one long run on each setting of its story, which must land near the exact
value, and some very short runs, which must scatter as counting does.
"""

import inspect
import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import Any

from bayeslib.core.wording import figure
from bayeslib.practice.answers.calls import captured_calls, defined, outcomes, read_calls
from bayeslib.practice.answers.compare import gap, nearest_slip
from bayeslib.practice.answers.plain import shown
from bayeslib.practice.answers.verdict import UnreadableError, Verdict
from bayeslib.practice.kinds.function import Function
from bayeslib.practice.kinds.kind import Kind, Reading, mistake
from bayeslib.practice.kinds.number import GUESS, Number, read_number
from bayeslib.practice.problem import Problem, Question
from bayeslib.practice.slips import Slip, known_slips
from bayeslib.practice.source import source_of, stub_of
from bayeslib.practice.template import Numbers, apply

SETTINGS = "other settings"
"""Among a draw's numbers, the name of the other sets that a simulation is tried on."""

STANDARD_ERRORS_ALLOWED = 6
TRIALS_FOR_ALL_SETTINGS = 40_000
FEWEST_COUNTED = 1_000
SHORT_RUNS = 40
# Low, because a right simulation that fixes its groups' sizes scatters only half as much.
LEAST_SCATTER = 0.2
# An author's solution may scatter this much more than counting should.
MOST_SCATTER = 1.5
_COUNTED_FOR_SCATTER = 100
_SUMMARY = "a simulation that runs and returns an estimate"


@dataclass(frozen=True, kw_only=True)
class Simulation(Kind):
    """A function of `(trials, rng, ...)` that estimates the probability `exact` by counting.

    Its further parameters name the exercise's numbers, which its `settings` change. `kept` gives
    the share of trials that are counted among. Without settings it gets four times `trials`.
    """

    solution: Callable[..., Any]
    exact: Callable[..., Any]
    kept: Callable[..., Any] = field(default=lambda: 1)
    trials: int = 10_000
    slips: Sequence[Slip] = ()

    name = "simulation"
    how_to_answer = Function.how_to_answer
    entry = "code"
    capture = staticmethod(captured_calls)
    code_for = staticmethod(Function.code_for)
    typed_for = staticmethod(Function.typed_for)

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        solution = source_of(self.solution, setup)
        settings = [numbers, *numbers.get(SETTINGS, ())]
        exact, kept = _at_each(self.exact, settings), _at_each(self.kept, settings)
        if not all(0 < p < 1 and 0 < share <= 1 for p, share in zip(exact, kept, strict=True)):
            raise ValueError(
                "A simulation's exact value must lie between 0 and 1, and the share that is kept "
                f"must be above 0 and at most 1. They are {exact} and {kept}."
            )
        # About ten trials are counted in a short run, or enough to see the rarer outcome twice.
        few = math.ceil(max(10, 2 / min(exact[0], 1 - exact[0])) / kept[0])
        many = self._long_runs(kept, spent=SHORT_RUNS * few)
        passed = _passed(self.solution, settings)
        runs = [*zip(many, passed, strict=True), *[(few, passed[0])] * SHORT_RUNS]
        slips = known_slips(self.slips, lambda gives: Number.value_of(gives, numbers), numbers)
        alone = _standard_error(exact[0], 4 * self.trials * kept[0])
        return Problem(
            question=Question(
                kind=self.name,
                variable=self.solution.__name__,
                starter=stub_of(self.solution, setup),
                scale="probability",
                calls=tuple(
                    f"{trials}, np.random.default_rng({seed}){arguments}"
                    for seed, (trials, arguments) in enumerate(runs, 1)
                ),
                short_runs=SHORT_RUNS,
            ),
            solution=solution,
            expected=exact[0],
            slips=slips,
            own_tolerance=STANDARD_ERRORS_ALLOWED * alone / exact[0],
            runs={
                "exact": exact,
                "counted": [trials * share for trials, share in zip(many, kept, strict=True)],
                "slips": {slip.name: _at_each(slip.gives, settings) for slip in self.slips},
                "least_scatter": LEAST_SCATTER * _standard_error(exact[0], few * kept[0]),
            },
        )

    def takes_settings(self, answer: Any) -> bool:
        try:
            has = inspect.signature(answer).parameters
        except (TypeError, ValueError):
            return False
        return all(name in has for name in list(inspect.signature(self.solution).parameters)[2:])

    def _long_runs(self, kept: list[float], spent: int) -> list[int]:
        """The trials for each setting: a share of what is left, or more if too few would count."""
        if len(kept) == 1:
            return [max(4 * self.trials - spent, 3 * self.trials)]
        each = (TRIALS_FOR_ALL_SETTINGS - spent) // len(kept)
        return [max(each, math.ceil(FEWEST_COUNTED / share)) for share in kept]

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
        """Its result on each long run, and then on each short run that gave one."""
        results = read_calls(question, data)
        long = results[: len(results) - question.short_runs]
        for call, result in zip(question.calls, long, strict=False):
            if "raised" in result:
                raise UnreadableError(f"{question.variable}({call}) failed:\n{result['trace']}")
        estimates = [read_number(result["returned"], question) for result in long]
        for result in results[len(long) :]:
            with suppress(UnreadableError):
                estimates.append(read_number(result.get("returned"), question))
        alike = question.short_runs or len(results)  # these runs differ only in their rng
        if len(estimates) < len(results) or len(set(estimates[-alike:])) > 1:
            return Reading(estimates, summary=_SUMMARY)
        constant = (
            f"{question.variable} returned {shown(estimates[-1])} run after run, but a simulation "
            "varies. Does it count trials drawn from the rng that it is given?"
        )
        return Reading(estimates, Verdict("invalid", constant), whole=False, summary=_SUMMARY)

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        return _verdict(problem, reading.answer) if reading.fault is None else reading.fault

    @staticmethod
    def in_words(problem: Problem, value: Any) -> str:
        if value != problem.expected or not problem.runs:
            return shown(value)
        exact = enumerate(problem.runs["exact"])
        return "\n".join(f"{shown(each)} from {problem.question.call(n)}" for n, each in exact)

    @staticmethod
    def luck(problem: Problem, guesses: set[float]) -> Iterable[str]:
        runs: Any = problem.runs
        wrong = [(f"of {GUESS}", [guess] * len(runs["exact"])) for guess in guesses]
        wrong += [(f"with the slip {name!r}", values) for name, values in runs["slips"].items()]
        for words, values in wrong:
            # Three standard errors further off, it would pass once in a thousand tries or so.
            if max(_misses(values, runs["exact"], runs["counted"])) <= STANDARD_ERRORS_ALLOWED + 3:
                yield f"a simulation {words} could pass"

    @staticmethod
    def faults(problem: Problem) -> Iterable[str]:
        """A solution that scatters more than its `kept` allows for, so right ones would fail."""
        runs: Any = problem.runs
        solution = defined(problem.question.variable, problem.solution, problem.question.setup)
        long_runs = zip(problem.question.calls, runs["exact"], runs["counted"], strict=False)
        if any(_scatter_ratio(solution, *each) > MOST_SCATTER for each in long_runs):
            yield (
                "The solution's estimates scatter more than the check allows for, so right answers "
                "would often fail. Set `kept` to the share of trials that are in its denominator."
            )

    @staticmethod
    def advice(problem: Problem) -> Iterable[str]:
        if problem.runs and len(problem.runs["exact"]) == 1:
            margin = figure(problem.tolerance * problem.expected, 2)
            yield (
                f"Any simulation whose value is within {margin} of {figure(problem.expected, 3)} "
                "passes, whatever its story. Add `settings`, to try it on other numbers too."
            )


def _at_each(formula: Callable[..., Any], settings: Sequence[Numbers]) -> list[float]:
    return [float(apply(formula, numbers)) for numbers in settings]


def _passed(solution: Callable[..., Any], settings: Sequence[Numbers]) -> list[str]:
    """Each setting's arguments as source. A story alone leaves out those with a default."""
    further = list(inspect.signature(solution).parameters.values())[2:]
    names = [each.name for each in further if len(settings) > 1 or each.default is each.empty]
    if unknown := [name for name in names if name not in settings[0]]:
        raise ValueError(f"The solution takes {unknown[0]}, so add it to the exercise's numbers.")
    passed = ["".join(f", {name}={numbers[name]!r}" for name in names) for numbers in settings]
    if len(set(passed)) < len(passed):
        raise ValueError(
            "Two settings give the solution the same arguments. After trials and rng, give it a "
            "parameter for each number that a setting changes."
        )
    return passed


def _standard_error(probability: float, counted: float) -> float:
    return math.sqrt(max(probability * (1 - probability), 1 / counted) / counted)


def _misses(estimates: Sequence[float], targets: list[float], counted: list[float]) -> list[float]:
    """How many standard errors each long run is from its target."""
    runs = zip(estimates, targets, counted, strict=False)
    return [abs(estimate - target) / _standard_error(target, n) for estimate, target, n in runs]


def _scatter_ratio(solution: Callable[..., Any], call: str, exact: float, counted: float) -> float:
    """How widely a solution's estimates scatter, against what a long run's `call` allows for."""
    trials, _, *setting = call.split(",", 2)
    share = min(1, max(_COUNTED_FOR_SCATTER, 5 / min(exact, 1 - exact)) / counted)
    calls = (
        ",".join([f"{round(share * int(trials))}, np.random.default_rng({seed})", *setting])
        for seed in range(SHORT_RUNS)
    )
    with warnings.catch_warnings(action="ignore"):  # A run may keep no trial at all.
        estimates = [each.get("returned") for each in outcomes(solution, calls)]
    errors = [(each - exact) ** 2 for each in estimates if isinstance(each, float)]
    return math.sqrt(fmean(errors or [0])) / _standard_error(exact, share * counted)


def _verdict(problem: Problem, estimates: list[float]) -> Verdict:
    """The verdict on the long runs' estimates, which come first, and then the short runs'."""
    if (runs := problem.runs) is None:
        return _by_the_mean(problem, estimates)
    misses = _misses(estimates, runs["exact"], runs["counted"])
    for index, miss in enumerate(misses):
        if miss > STANDARD_ERRORS_ALLOWED:
            return _diagnosis(problem, runs, estimates, index)
    short = estimates[len(misses) :]
    # Too few prove nothing, and a right function need not cope with a handful of trials.
    if len(short) >= 0.75 * problem.question.short_runs and stdev(short) < runs["least_scatter"]:
        return Verdict(
            "wrong",
            f"Calls such as {problem.question.call(-1)} all gave nearly the same value, but so few "
            "trials should give a rough one. Does it play out as many trials as it is told, and "
            "count?",
        )
    others = f" It is right on the other {len(misses) - 1} settings too." if misses[1:] else ""
    exact = f"the exact value is {figure(problem.expected)}"
    return Verdict("correct", f"Your estimate is {figure(estimates[0])}, and {exact}.{others}")


def _diagnosis(
    problem: Problem, runs: Mapping[str, Any], estimates: list[float], missed: int
) -> Verdict:
    returned = f"{problem.question.call(missed)} returned {figure(estimates[missed])}"
    far = {name: max(_misses(estimates, x, runs["counted"])) for name, x in runs["slips"].items()}
    slip = min(problem.slips, key=lambda slip: far[slip.name], default=None)
    if slip and far[slip.name] <= STANDARD_ERRORS_ALLOWED:
        return mistake(slip, f"{returned}.")
    if missed == 0:
        return Verdict("wrong", f"{returned}, too far off to be chance.", advice=problem.nudge)
    return Verdict(
        "wrong",
        f"It comes close on the story's own numbers. But {returned}, and should be near "
        f"{figure(runs['exact'][missed], 3)}. Does it use every argument, and play out every step?",
    )


def _by_the_mean(problem: Problem, estimates: list[float]) -> Verdict:
    """A key of format 1 has four long runs of one setting."""
    mean = fmean(estimates)
    runs = f"Your {len(estimates)} runs average {figure(mean)}"
    if gap(mean, problem.expected) <= problem.tolerance:
        return Verdict("correct", f"{runs}, and the exact value is {figure(problem.expected)}.")
    if slip := nearest_slip(problem, mean):
        return mistake(slip, f"{runs}.")
    return Verdict("wrong", f"{runs}, too far off to be chance.", advice=problem.nudge)
