"""Paper versions of an assignment as pages to print, and one answer sheet for their markers."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bayeslib.core.wording import figure
from bayeslib.grading.reports.pages import render
from bayeslib.grading.setting.key import key_path, read_key
from bayeslib.grading.setting.paper import files_on_paper, paper_paths, setup_on_paper, versions_of
from bayeslib.grading.writing import write_whole
from bayeslib.practice.problem import ROUNDING_RULE, Problem


def write_papers(name: str, count: int, out: Path) -> str:
    """Write the pages, and say where they are. A version is given its questions and no answers."""
    key = read_key(out / key_path(name))
    versions = versions_of(key, count)
    *papers, sheet = (out / path for path in paper_paths(key.name, count))
    common = {"name": key.name, "rounding": ROUNDING_RULE}
    for number, (path, version) in enumerate(zip(papers, versions, strict=True), 1):
        questions = [problem.question for problem in version]
        asked = {"number": number, "questions": questions}
        asked |= {"setup_on_paper": setup_on_paper, "files_on_paper": files_on_paper}
        write_whole(path, render("paper.html", **asked, **common))
    helpers = {"side_by_side": _side_by_side, "alike": _alike}
    exercises = list(zip(*versions, strict=True))
    write_whole(
        sheet, render("answers.html", exercises=exercises, **common, **helpers), private=True
    )
    last = f" to {papers[-1].name}" if papers[1:] else ""
    return f"Print:         {papers[0]}{last}\nFor markers:   {sheet}"


def _alike(problems: Sequence[Problem]) -> list[tuple[str, Problem]]:
    """One question's different answers, each under the versions that have it."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for number, problem in enumerate(problems, 1):
        numbers[repr((problem.expected, problem.slips, problem.rubric))].append(number)

    def heading(shared: list[int]) -> str:
        listed = f"Version{'s' * (len(shared) > 1)} {', '.join(map(str, shared))}"
        return listed if len(numbers) > 1 else "All versions"

    return [(heading(shared), problems[shared[0] - 1]) for shared in numbers.values()]


def _side_by_side(columns: Sequence[tuple[str, Problem]]) -> dict[str, dict[str, list[str]]]:
    """The answer and then each slip, by the table's row if any: its value in each column."""
    found: dict[str, dict[str, list[str]]] = defaultdict(
        lambda: defaultdict(lambda: [""] * len(columns))
    )
    for column, (_, problem) in enumerate(columns):
        for name, value in [("", problem.expected), *((s.name, s.value) for s in problem.slips)]:
            for row, number in (value if isinstance(value, dict) else {"": value}).items():
                found[name][row][column] = figure(number, digits=4)
    return found
