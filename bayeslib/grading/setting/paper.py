"""Paper versions of an assignment: which numbers each has, and what cannot be set on paper."""

import ast
import re
from pathlib import Path

from bayeslib.grading.setting.assignment import Assignment
from bayeslib.practice.files import data_among
from bayeslib.practice.problem import Problem, Question

MOST_LINES = 60
_TABLE_RULE = re.compile(r"^[ :|-]*(-:? *\||\| *:?-)[ :|-]*$", re.M)


def paper_paths(name: str, count: int) -> list[Path]:
    """Where each version is written, and last of all their answer sheet."""
    versions = [Path("paper", f"{name}-{number}.html") for number in range(1, count + 1)]
    return [*versions, Path("keys", f"{name}.answers.html")] if count else []


def require_printable(key: Assignment, count: int) -> None:
    """Refuse unless this many versions can be printed."""
    if unfit := [task.id for task in key.tasks if _needs_computer(task.variants[0].question)]:
        raise ValueError(
            f"{', '.join(unfit)} cannot be set on paper: the data come from set-up code and the "
            f"prompt has no table of them, or from a file that is not text of up to {MOST_LINES} "
            f"lines. To leave it out, add the pick {unfit[0]}=0."
        )
    if count > (most := max(len(task.variants) for task in key.tasks)):
        sets = f"only {most} sets of numbers" if most > 1 else "the same numbers for everyone"
        raise ValueError(
            f"These exercises have {sets}, so {count} versions could not all differ. "
            f"Give --paper {most}, or pick an exercise whose numbers vary more."
        )


def versions_of(key: Assignment, count: int) -> list[list[Problem]]:
    """Each exercise's sets of numbers in turn, so that a key always gives the same versions."""
    return [[task.variants[n % len(task.variants)] for task in key.tasks] for n in range(count)]


def setup_on_paper(question: Question) -> str:
    """The set-up code, if it is of use without a computer: to write code with, or as plain data."""
    is_code = any(asked.calls for asked in question.parts or [question])
    computes = any(isinstance(node, ast.Call) for node in ast.walk(ast.parse(question.setup)))
    return question.setup if is_code or not computes else ""


def files_on_paper(question: Question) -> dict[str, str]:
    """The text of each data file."""
    return {
        name: data.decode("utf-8-sig", "replace")
        for name, data in data_among(question.files).items()
    }


def _needs_computer(question: Question) -> bool:
    if texts := files_on_paper(question).values():
        return any(len(text.splitlines()) > MOST_LINES or "\ufffd" in text for text in texts)
    return setup_on_paper(question) != question.setup and not _TABLE_RULE.search(question.words)
