"""Answers typed in the book's page. Each becomes a notebook's cell, and that is what is run."""

import tokenize
from collections.abc import Mapping
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from typing import Any

from bayeslib.practice.alone import answer_from
from bayeslib.practice.answers.calls import printed_by_calls
from bayeslib.practice.answers.libraries import libraries_restored
from bayeslib.practice.answers.plain import plain
from bayeslib.practice.answers.running import FAILURES, NOT_PYTHON, Printout
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.files import at_hand
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.kinds.parts import Values, capture_checked, judge_all
from bayeslib.practice.notebooks.cells import Sources, answered, is_plain, is_text
from bayeslib.practice.problem import Problem, Question

Typed = str | Mapping[str, "Typed"]
"""Text; or for a table or parts, what was typed under each label."""


def sources_of(question: Question, typed: Typed) -> Sources:
    """What goes in the cell of each answer that is begun."""
    given = typed if question.parts and not isinstance(typed, str) else {"": typed}
    sources: dict[str, str] = {}
    for label, each in question.answers.items():
        if (text := given.get(label)) and (not isinstance(text, str) or text.strip()):
            source = str(text).strip() if is_text(each) else kind_of(each).code_for(each, text)
            sources |= {label: source} if source != each.starter else {}
    return sources


def retyped(question: Question, code: Mapping[str, str]) -> Typed | None:
    """What to put in the fields for each answer's code, or None if some of it would be lost."""
    try:
        typed: dict[str, Typed] = {
            label: kind_of(each).typed_for(each, code.get(label, each.starter))
            for label, each in answered(question, code).items()
        }
    except (*NOT_PYTHON, TypeError, tokenize.TokenError):
        return None
    return typed.get("", typed)


def try_answer(
    question: Question, sources: Sources, setup: str, handout: object = None
) -> tuple[Values, str]:
    """Run each answer by itself: what `capture` made of them, and what they printed."""
    values: dict[str, Any] = {}
    earlier: dict[str, Any] = {}
    printed = []
    for label, each in answered(question, sources).items():
        if is_text(each):
            values[label] = sources.get(label)
            continue
        code = sources.get(label, each.starter)
        # A value that is written out needs no set-up, and can change no library.
        needed, guard = ("", nullcontext) if is_plain(each, code) else (setup, libraries_restored)
        with redirect_stdout(Printout()) as printout, redirect_stderr(printout):
            try:
                with at_hand(question.files), guard():
                    answer = answer_from(each.variable, needed, code, earlier, handout)
                    values |= capture_checked(question, label, answer)
                    earlier[each.variable] = answer
                printout.writelines(printed_by_calls(each, values.get(label)))
            except FAILURES as error:
                values[label], earlier[each.variable] = plain(error), ...
        printed.append(printout.getvalue())
    return values, "".join(printed)


def check_typed(problem: Problem, typed: Typed) -> tuple[Verdict, str]:
    """The verdict on what a reader typed, and what their code printed, call by call."""
    question = problem.question
    values, printed = try_answer(question, sources_of(question, typed), question.setup)
    return judge_all(problem, values), printed
