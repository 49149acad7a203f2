"""All the options that apply."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bayeslib.practice.answers.plain import plain
from bayeslib.practice.answers.verdict import UnreadableError, Verdict
from bayeslib.practice.kinds.choice import Choice
from bayeslib.practice.kinds.kind import Reading, mistake
from bayeslib.practice.problem import Problem, Question
from bayeslib.practice.template import Numbers


@dataclass(frozen=True)
class Choices(Choice):
    """As a `Choice`, but any number of options are `RIGHT`, and the student picks just those."""

    name = "choices"
    how_to_answer = "Choose every option that applies."
    entry = "ticks"

    def work(self, variable: str, numbers: Numbers, setup: str) -> Problem:
        problem = self.with_options(variable, numbers)
        if not problem.expected:
            raise ValueError("Choices needs at least one RIGHT option.")
        starter = f'{variable} = ...  # the letters in quotes, such as "A, C"'
        return problem.asking(starter=starter, note="*Select all that apply.*")

    @staticmethod
    def capture(question: Question, answer: object) -> Any:
        return plain(sorted(answer, key=str) if isinstance(answer, set) else answer)

    @staticmethod
    def read(question: Question, data: Any) -> Reading:
        """The letters in order, from "c and A", "AC" or a list."""
        items = data.get("tuple") if isinstance(data, dict) else data
        text = ",".join(map(str, items)) if isinstance(items, list) else str(items)
        letters = re.sub(r"\b(AND|OPTIONS?)\b|[\s,;&+.()\[\]\"']", "", text.upper())
        if not letters or len(set(letters)) < len(letters) or set(letters) - set(question.options):
            raise UnreadableError(
                "That is not a list of the options.",
                f"Give each letter that applies once, out of {', '.join(question.options)}.",
            )
        return Reading(", ".join(sorted(letters)))

    @staticmethod
    def judge(problem: Problem, reading: Reading) -> Verdict:
        if reading.answer == problem.expected:
            return Verdict("correct", f"The answer is {reading.answer}.")
        for slip in (slip for slip in problem.slips if slip.value in reading.answer):
            return mistake(replace(slip, message=f"About {slip.value}: {slip.message}"))
        return Verdict("wrong", "What you chose applies, but so does more.", advice=problem.nudge)
