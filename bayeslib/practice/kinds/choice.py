"""One option out of several."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayeslib.practice.answers.boxes import assigned_value, quoted
from bayeslib.practice.answers.plain import label_key, plain
from bayeslib.practice.answers.verdict import UnreadableError, Verdict
from bayeslib.practice.kinds.kind import Kind, Reading, is_blank, mistake
from bayeslib.practice.problem import KnownSlip, Problem, Question, lettered
from bayeslib.practice.template import Numbers, fill_line

RIGHT = ""
"""Marks the right option of a `Choice`: nothing is wrong with it."""


@dataclass(frozen=True)
class Choice(Kind):
    """Each option, in Markdown, with the plain-text reason that it is wrong, or `RIGHT`."""

    options: Mapping[str, str]

    name = "choice"
    how_to_answer = "Choose one of the options."
    entry = "options"

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        reasons = lettered(tuple(fill_line(why, numbers) for why in self.options.values()))
        right = [letter for letter, why in reasons.items() if why == RIGHT]
        if len(right) != 1:
            raise ValueError(f"A choice needs exactly one RIGHT option, not {len(right)}.")
        return Problem(
            question=Question(
                kind=self.name,
                variable=variable,
                starter=f"{variable} = ...  # the option's letter, in quotes",
                labels=tuple(fill_line(option, numbers) for option in self.options),
                has_options=True,
            ),
            solution=f'{variable} = "{right[0]}"',
            expected=right[0],
            slips=tuple(KnownSlip(f"option {k}", k, why) for k, why in reasons.items() if why),
        )

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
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

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        if reading.answer == problem.expected:
            return Verdict("correct", f"The answer is {reading.answer}.")
        return mistake(next(slip for slip in problem.slips if slip.value == reading.answer))

    @staticmethod
    def read_back(question: Question, answer: Any) -> str:
        return str(answer)

    @staticmethod
    def code_for(question: Question, typed: str) -> str:
        return f"{question.variable} = {quoted(typed)}"

    @staticmethod
    def typed_for(question: Question, code: str) -> str:
        given = plain(ast.literal_eval(assigned_value(question, code)))
        return "" if is_blank(given) else str(Choice.read(question, given).answer)
