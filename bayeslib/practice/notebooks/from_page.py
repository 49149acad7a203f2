"""Answers typed in the book's page. Each becomes the code of a notebook cell, and that is run."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

from bayeslib.practice.alone import NOT_PYTHON, answer_from, is_plain
from bayeslib.practice.answers.capture import capture, printed_by_calls
from bayeslib.practice.answers.libraries import libraries_restored
from bayeslib.practice.answers.running import FAILURES, Printout, own_lines
from bayeslib.practice.answers.typed_numbers import (
    NotArithmeticError,
    UnreadableError,
    parse_number,
)
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.forms import table_code
from bayeslib.practice.kinds.judge import judge
from bayeslib.practice.kinds.parts import parts_code
from bayeslib.practice.kinds.written import prose_code
from bayeslib.practice.problem import Problem, Question, Scale

Typed = str | Mapping[str, "Typed"]
"""Text; or for a table or parts, what was typed under each label."""

_PROMPT = re.compile(r"^[ \t]*>>> ?|^\.\.\.(?: |$)", re.MULTILINE)


def answer_code(question: Question, typed: Typed) -> str:
    """The code that gives this answer in a notebook."""
    if question.parts:
        given = {} if isinstance(typed, str) else typed
        code = {
            p.title: (p.variable, answer_code(p, given.get(p.title, ""))) for p in question.parts
        }
        return parts_code(question.variable, code)
    if not isinstance(typed, str):
        rows = {row: _value(str(typed.get(row, "")), question.scale) for row in question.labels}
        return table_code(question.variable, rows)
    if not typed.strip():
        return question.starter
    if question.kind == "written":
        return prose_code(question.variable, typed.strip())
    if question.calls:
        return _without_prompts(typed.rstrip())
    value = _quoted(typed) if question.kind == "choice" else _value(typed, question.scale)
    return f"{question.variable} = {value}"


@dataclass(frozen=True)
class Tried:
    """What `capture` made of an answer, or why it did not run. And what it printed."""

    captured: Any
    failure: Verdict | None
    printed: str


def try_answer(question: Question, code: str, setup: str, paper: object = None) -> Tried:
    """Run an answer by itself. A value that is written out needs no set-up, so none is run."""
    captured, failure = None, None
    setup = "" if is_plain(question, code) else setup
    with redirect_stdout(Printout()) as printout, redirect_stderr(printout):
        try:
            with libraries_restored():
                captured = capture(question, answer_from(question.variable, setup, code, paper))
            printout.writelines(printed_by_calls(question, captured))
        except FAILURES as error:
            failure = Verdict("invalid", f"Python could not run this:\n{own_lines(error)}")
    return Tried(captured, failure, printout.getvalue())


def check_typed(problem: Problem, typed: Typed) -> tuple[Verdict, str]:
    """The verdict on what a reader typed, and what their code printed, call by call."""
    question = problem.question
    tried = try_answer(question, answer_code(question, typed), question.setup)
    return judge(problem, tried.captured) if tried.failure is None else tried.failure, tried.printed


def _without_prompts(code: str) -> str:
    """Jupyter takes the prompts off code that was copied from a terminal, so the page does too."""
    with suppress(*NOT_PYTHON):
        ast.parse(code)
        return code
    return _PROMPT.sub("", code) if re.search(r"^[ \t]*>>>", code, re.MULTILINE) else code


def _value(text: str, scale: Scale) -> str:
    """Python stays Python. The rest is quoted, since Python would misread 0,102 and 2^3."""
    text = text.strip()
    if not text:
        return "..."
    try:
        parse_number(text, scale)
    except NotArithmeticError:
        if is_python(text):
            return text
    except UnreadableError:
        pass
    return _quoted(text)


def is_python(text: str) -> bool:
    """Whether this is an expression that can stand on one line of a dictionary, and not a word."""
    with suppress(*NOT_PYTHON):
        ast.parse(f"[{text}]", mode="eval")
        return not isinstance(ast.parse(text, mode="eval").body, ast.Name | ast.Tuple)
    return False


def _quoted(text: str) -> str:
    return json.dumps(text.strip(), ensure_ascii=False)
