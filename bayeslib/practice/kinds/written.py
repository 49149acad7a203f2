"""Written exercises: prose, which a person marks against a rubric and a model answer."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.kinds.forms import Worked
from bayeslib.practice.problem import Problem, in_points
from bayeslib.practice.template import Numbers, fill, fill_line


@dataclass(frozen=True)
class Written:
    """A model answer, and the points for each thing that a good answer does. All plain text."""

    model: str
    rubric: Mapping[str, float]

    def work(self, variable: str, numbers: Numbers, setup: str) -> Worked:
        if not (isinstance(self.model, str) and self.model.strip()):
            raise ValueError("A Written answer needs a model answer, as text.")
        if not (
            isinstance(self.rubric, Mapping)
            and self.rubric
            and all(type(p) in (int, float) and 0 < p < math.inf for p in self.rubric.values())
        ):
            raise ValueError(
                'A rubric gives points above 0 to each thing that it looks for: {"Says why": 2}.'
            )
        model = fill(self.model, numbers)
        return Worked(
            kind="written",
            variable=variable,
            starter=f"# Write between the quotes, on as many lines as you like.\n"
            f"{prose_code(variable, '...')}",
            solution=prose_code(variable, model),
            expected=_unwrapped(model),
            slips=[],
            points=sum(self.rubric.values()),
            rubric={fill_line(text, numbers): p for text, p in self.rubric.items()},
        )


def _unwrapped(text: str) -> str:
    """Each paragraph on one line, so that it wraps to fit wherever it is shown."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))


def prose_code(variable: str, text: str) -> str:
    """An assignment of `text`. A raw string keeps quotes and backslashes as they were typed."""
    if '"""' in text or "\0" in text:
        return f"{variable} = {json.dumps(text, ensure_ascii=False)}"
    return f'{variable} = r"""\n{text}\n"""'


def judge_written(problem: Problem, text: str) -> Verdict:
    rubric = "\n".join(f"• {in_points(worth)}: {item}" for item, worth in problem.rubric.items())
    beside = {"Your answer": text, "A model answer": problem.expected, "The rubric": rubric}
    advice = "Prose is for a person to judge, against the model answer and the rubric."
    return Verdict("pending", advice=advice, pending=1, beside=beside)
