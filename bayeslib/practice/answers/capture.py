"""The half of checking that runs beside the student's code: from an answer to plain data."""

import dis
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from typing import Any

from bayeslib.practice.answers.plain import MOST_PROSE, plain
from bayeslib.practice.answers.running import (
    FAILURES,
    PrintedTooMuch,
    Printout,
    own_lines,
    workspace,
)
from bayeslib.practice.problem import Question


def capture(question: Question, answer: object) -> Any:
    """Plain data for `judge`. A function is called on each of the question's inputs."""
    if question.parts and isinstance(answer, Mapping):
        parts = question.parts
        return {"parts": {part.title: capture(part, answer.get(part.title)) for part in parts}}
    if question.kind == "written" and isinstance(answer, str):
        return str(answer)[: MOST_PROSE + 1]
    if not (question.calls and callable(answer)):
        return plain(answer)
    results = outcomes(answer, question.calls)
    if _is_empty(answer) and all(gist == (None, None) for gist in _gist(results)):
        return None
    starter = defined(question.variable, question.starter, question.setup)
    unchanged = not _is_empty(starter) and _gist(results) == _gist(
        outcomes(starter, question.calls)
    )
    return {"outcomes": results, "unchanged": unchanged}


def printed_by_calls(question: Question, captured: Any) -> Iterator[str]:
    """From what `capture` gave: each call that printed something, and then what it printed."""
    match captured:
        case {"parts": parts} if question.parts:
            for part in question.parts:
                yield from printed_by_calls(part, parts[part.title])
        case {"outcomes": results} if question.calls:
            for index, result in enumerate(results):
                if result["printed"]:
                    yield f"# {question.call(index)}\n{result['printed'].rstrip()}\n"


def defined(name: str, code: str, setup: str) -> Callable[..., Any]:
    """The function called `name` that an author's `code` defines."""
    function: Callable[..., Any] = workspace(f"{setup}\n{code}")[name]
    return function


def outcomes(function: Callable[..., Any], calls: Iterable[str]) -> list[dict[str, Any]]:
    """What each call returned or raised, and what it printed. A call is its arguments' source."""
    names = workspace("def pack(*args, **kwargs): return args, kwargs")
    results: list[dict[str, Any]] = []
    for call in calls:
        # A flood is slow to stop, and dozens would use up the time before one could be shown.
        flooded = results and results[-1].get("raised") == PrintedTooMuch.__name__
        results.append(
            results[-1] if flooded else _outcome(function, *eval(f"pack({call})", names))
        )
    return results


def _outcome(function: Callable[..., Any], args: Any, kwargs: Any) -> dict[str, Any]:
    with redirect_stdout(Printout()) as printout:
        try:
            result = {"returned": plain(function(*args, **kwargs))}
        except FAILURES as error:
            kind = "ValueError" if isinstance(error, ValueError) else type(error).__name__
            result = {"raised": kind, "trace": own_lines(error)}
    return {**result, "printed": printout.getvalue()}


def _gist(results: list[dict[str, Any]]) -> list[tuple[Any, Any]]:
    return [(result.get("returned"), result.get("raised")) for result in results]


def _is_empty(function: Callable[..., Any]) -> bool:
    """Whether the body computes nothing, as with `...` or `pass`."""
    return hasattr(function, "__code__") and _steps(function) == _steps(lambda: None)


def _steps(function: Callable[..., Any]) -> set[str]:
    return {instruction.opname for instruction in dis.get_instructions(function)} - {"NOP"}
