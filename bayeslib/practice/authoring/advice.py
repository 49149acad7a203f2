"""What would make an exercise teach or test better, though it wrongs no student as it is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bayeslib.core.wording import figure
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.authoring.mutants import PLAUSIBLE, passing
from bayeslib.practice.authoring.proofreading import unhelpful_text
from bayeslib.practice.draws.luck import luck
from bayeslib.practice.kinds.judge import judge
from bayeslib.practice.problem import Problem


def advice_on(problem: Problem) -> Iterator[str]:
    yield from _lucky(problem)
    yield from by_part(problem, _faulty_programs)
    yield from by_part(problem, _hidden_slips)
    yield from unhelpful_text(problem)


def by_part(problem: Problem, check: Callable[[Problem], Iterable[str]]) -> Iterator[str]:
    """What `check` says of each part, under its letter, or else of the whole."""
    for part in problem.parts or [problem]:
        label = f"Part ({part.question.title}): " if problem.parts else ""
        yield from (label + message for message in check(part))


def _lucky(problem: Problem) -> Iterator[str]:
    """Luck that no draw avoids. A table's row is often meant to repeat a number, so it may."""
    for words in sorted(luck(problem, rows=False)):
        yield f"On every draw, {words}. Choose other numbers, unless that is the point."


def _faulty_programs(problem: Problem) -> Iterator[str]:
    if problem.question.kind == "function":
        for mutant in islice(passing(problem, *PLAUSIBLE), 3):
            yield (
                f"The solution still passes with `{mutant.after.strip()}` in place of "
                f"`{mutant.before.strip()}`. Add a call on which that goes wrong."
            )
    elif problem.runs and len(problem.runs["exact"]) == 1:
        margin = problem.tolerance * problem.expected
        yield (
            f"Any simulation whose value is within {figure(margin, 2)} of "
            f"{figure(problem.expected, 3)} passes, "
            "whatever its story. Add `settings`, to try it on other numbers too."
        )


def _hidden_slips(problem: Problem) -> Iterator[str]:
    """Slips that would not bring their own question."""
    kind = problem.question.kind
    for slip in problem.slips if kind in ("number", "table", "function") else ():
        answer = plain(problem.expected | slip.value) if kind == "table" else slip.value
        verdict = judge(problem, {"outcomes": answer} if kind == "function" else answer)
        if verdict.slip != slip.name:
            instead = f"is taken for {verdict.slip!r}" if verdict.slip else "is not recognised"
            mend = "Check its parameters, or add a call" if kind == "function" else "Choose numbers"
            yield f"The slip {slip.name!r} {instead}. {mend} to tell it apart, or leave it out."
