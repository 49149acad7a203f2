"""Reading captured data as the kind of answer that a question asks for."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import Any

from bayeslib.core.wording import did_you_mean, listed
from bayeslib.practice.answers.plain import MOST_PROSE, label_key, shown
from bayeslib.practice.answers.typed_numbers import UnreadableError, parse_number
from bayeslib.practice.answers.verdict import FormError, Verdict
from bayeslib.practice.problem import Question, Scale

_FLOAT_NOISE = 1e-9
MOST_ROWS_NAMED = 40


# Captured data comes from the student's kernel, so it may have any shape at all.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
UNEXPECTED = Verdict("invalid", "The answer is not in a form that can be read.")


@dataclass(frozen=True)
class Reading:
    """As much of an answer as can be read, and what is amiss with its form, if anything."""

    answer: Any = None
    fault: Verdict | None = None


def is_blank(data: Any) -> bool:
    return data is None or (isinstance(data, str) and data.strip() in ("", "...", "…"))


def read(question: Question, captured: Any) -> Reading:
    """Read what `capture` made of an answer. It needs no expected answer."""
    if is_blank(captured):
        return _blank(question)
    try:
        return _READERS[question.kind](captured, question)
    except UnreadableError as error:
        return Reading(fault=_invalid(error))
    except MALFORMED:
        return Reading(fault=UNEXPECTED)


def _invalid(error: FormError) -> Verdict:
    return Verdict("invalid", error.diagnosis, advice=error.advice)


def _blank(question: Question) -> Reading:
    return Reading(fault=Verdict("unanswered", advice=_HOW_TO_ANSWER[question.kind]))


def _read_quantity(data: Any, question: Question) -> Reading:
    value = _read_number(data, question)
    fault = out_of_range(value, question.scale)
    return Reading(value, _invalid(fault) if fault else None)


def _read_number(data: Any, question: Question) -> float:
    """One number, however it was written."""
    match data:
        case bool():
            raise UnreadableError(f"{data} is a truth value, not a number. Did == slip in for =?")
        case float() | int():
            return float(data)
        case str():
            text = data if question.raised_point else data.replace("·", "×")
            return parse_number(text, question.scale, question.prompt)
        case [only] if not is_blank(only):
            return _read_number(only, question)
        case {"tuple": [float(whole), float(part)]} if whole.is_integer() and part.is_integer():
            raise UnreadableError(
                f"Python read the comma as making a tuple, {shown(data)}.",
                "Write a decimal point as a full stop, and leave out commas between thousands.",
            )
        case {"tuple": [_]}:
            raise UnreadableError("A comma at the end made this a tuple.", "Take the comma out.")
        case list() | {"tuple": _} | {"table": _}:
            raise UnreadableError(f"One number is wanted, not a collection: {shown(data)}.")
        case {"other": str(description)}:
            raise UnreadableError(f"A number is wanted, but this is {description}.")
    raise UnreadableError("A number is wanted.")


def out_of_range(value: float, scale: Scale) -> FormError | None:
    """Why no answer on this scale could have this value, or nothing if one could."""
    if scale != "number" and value < -_FLOAT_NOISE:
        return FormError(f"{shown(value)} is negative, and a {scale} cannot be.")
    if scale == "probability" and value > 1 + _FLOAT_NOISE:
        mend = f'If it is a percentage, write {shown(value / 100)} or "{shown(value)}%".'
        fault = f"A probability lies between 0 and 1, and {shown(value)} does not."
        return FormError(fault, mend if value <= 100 else "")
    return None


def _read_table(data: Any, question: Question) -> Reading:
    """The rows that can be read, under the question's own labels and in its order."""
    rows, faults = _by_label(data, question.labels)
    table = {}
    for label in question.labels:
        if not is_blank(rows.get(label)):
            try:
                table[label] = _read_number(rows[label], question)
            except UnreadableError as error:
                faults.append(FormError(f"In the row {label!r}: {error.diagnosis}", error.advice))
    if faults:
        return Reading(table if table and question.by_row else None, _invalid(faults[0]))
    if not table:
        return _blank(question)
    faults = list(filter(None, (out_of_range(value, question.scale) for value in table.values())))
    if empty := [label for label in question.labels if label not in table]:
        faults.append(FormError(f"Not filled in: {listed(empty, MOST_ROWS_NAMED)}."))
    return Reading(table, _invalid(faults[0]) if faults else None)


def _by_label(data: Any, labels: tuple[str, ...]) -> tuple[dict[str, Any], list[FormError]]:
    """Each label's value, and what is wrong with the rows that fit no label."""
    wanted = listed(labels, MOST_ROWS_NAMED)
    match data:
        case list(values) | {"tuple": list(values)} if len(values) == len(labels):
            return dict(zip(labels, values, strict=True)), []
        case {"table": list(rows)}:
            known = {label_key(label): label for label in labels}
            found: dict[str, Any] = {}
            faults = []
            for text, value in rows:
                if (label := known.get(label_key(text))) in found:
                    found[label] = None
                    faults.append(FormError(f"The row {label!r} is given twice."))
                elif label is not None:
                    found[label] = value
                # Distribution.given keeps the cases that it has ruled out, at 0.
                elif value != 0 and not faults:
                    mend = did_you_mean(text, labels, f"The rows are {wanted}.")
                    faults.append(FormError(f"There is no row called {text!r}.", mend))
            return found, faults
    raise UnreadableError(f"A dictionary is wanted, with a number for each of {wanted}.")


def _read_choice(data: Any, question: Question) -> Reading:
    """The chosen option's letter, from the letter in any dress or from the option's words."""
    options = question.options
    if isinstance(data, str):
        letter = data.upper().strip().removeprefix("OPTION").strip(" ()[].:*\"'")
        if letter in options:
            return Reading(letter)
        for letter, text in options.items():
            if label_key(data).strip(".") in {
                label_key(spelling).strip(".") for spelling in (text, f"{letter}. {text}")
            }:
                return Reading(letter)
    raise UnreadableError(
        "That is not one of the options.",
        f"Choose one option and give its letter: {', '.join(options)}.",
    )


def _read_function(data: Any, question: Question) -> Reading:
    unchanged = Verdict("unanswered", "The function still behaves like the code you were given.")
    return Reading(_read_outcomes(data, question), unchanged if data.get("unchanged") else None)


def _read_outcomes(data: Any, question: Question) -> list[dict[str, Any]]:
    """What a function did on each of the question's calls."""
    match data:
        case {"outcomes": list(results)} if len(results) == len(question.calls):
            if all(result.get("returned") is None for result in results):
                _refuse_silence(results, question.variable)
            return results
    raise UnreadableError(
        "A function is wanted.",
        f"Define {question.variable} with def, and hand it to check without calling it.",
    )


def _refuse_silence(results: list[dict[str, Any]], name: str) -> None:
    finished = [result for result in results if "returned" in result]
    if any(result["printed"] for result in finished):
        raise UnreadableError(
            f"{name} prints its result instead of returning it.", "Change print(...) to return ..."
        )
    if finished:
        raise UnreadableError(f"{name} returns nothing. Does it end with a return statement?")


def _read_estimates(data: Any, question: Question) -> list[float]:
    """A simulation's result on each long run, and then on each short run that gave one."""
    results = _read_outcomes(data, question)
    long = results[: len(results) - question.short_runs]
    for call, result in zip(question.calls, long, strict=False):
        if "raised" in result:
            raise UnreadableError(f"{question.variable}({call}) failed:\n{result['trace']}")
    estimates = [_read_number(result["returned"], question) for result in long]
    for result in results[len(long) :]:
        with suppress(UnreadableError):
            estimates.append(_read_number(result.get("returned"), question))
    alike = question.short_runs or len(results)  # these runs differ only in their rng
    if len(estimates) == len(results) and len(set(estimates[-alike:])) == 1:
        raise UnreadableError(
            f"{question.variable} returned {shown(estimates[-1])} run after run, but a simulation "
            "varies. Does it count trials drawn from the rng that it is given?"
        )
    return estimates


def _read_prose(data: Any, question: Question) -> Reading:
    if not isinstance(data, str):
        raise UnreadableError(
            "Text is wanted.", 'Write it between triple quotes: r"""like this""".'
        )
    if len(data) > MOST_PROSE:
        raise UnreadableError(f"That is over {MOST_PROSE:,} characters.", "Shorten it.")
    return Reading(dedent(data).strip())


def _read_parts(data: Any, question: Question) -> Reading:
    """Each part's own reading, by label."""
    match data:
        case {"parts": dict(given)}:
            # How the story writes its numbers tells how to read a part's.
            told = (replace(p, prompt=f"{question.prompt}\n{p.prompt}") for p in question.parts)
            parts = {part.title: read(part, given.get(part.title)) for part in told}
            faults = [each.fault for each in parts.values()]
            blank = all(fault is not None and fault.status == "unanswered" for fault in faults)
            return _blank(question) if blank else Reading(parts)
    wanted = ", ".join(f'"{part.title}": {part.variable}' for part in question.parts)
    raise UnreadableError(
        "The parts are not gathered.", f"They go together in a dictionary: {{{wanted}}}."
    )


_READERS: dict[str, Callable[[Any, Question], Reading]] = {
    "number": _read_quantity,
    "table": _read_table,
    "choice": _read_choice,
    "function": _read_function,
    "simulation": lambda data, question: Reading(_read_estimates(data, question)),
    "written": _read_prose,
    "parts": _read_parts,
}
_HOW_TO_ANSWER = {
    "written": "Write your answer in a few sentences.",
    "parts": "Answer the parts in order. You can check after each one.",
    "number": "Give a number, such as 0.25 or 1/4.",
    "table": "Give a number for each row.",
    "choice": "Choose one of the options.",
    "function": "Write the body of the function in place of the three dots.",
    "simulation": "Write the body of the function in place of the three dots.",
}
