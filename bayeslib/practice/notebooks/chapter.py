"""The notebooks that students open, written from the fields that a student may see."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from bayeslib.practice import alone
from bayeslib.practice.answers.running import IMPORTS
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters, course_folder, own_course
from bayeslib.practice.notebooks.portable import carrying
from bayeslib.practice.problem import ROUNDING_RULE, Question

Cell = dict[str, Any]

# Heads a redrawn exercise's cell, so that marking knows its numbers even without the check.
DRAW_NOTE = re.compile(r"^# ([\w-]+) has the numbers of draw (\d{1,20})\.", re.MULTILINE)
# In the set-up cell, so that a hint fits the exercise's numbers before its check has run.
_DRAW_LINE = re.compile(r'^DRAWS_ASKED\["([\w-]+)"\] = (\d{1,20})$', re.MULTILINE)

FROM_THE_PAGE = "**These answers were typed in the book's page.**"

PREAMBLE = f"""\
{IMPORTS}
from bayeslib.practice import check, hint, progress, question, solution"""

_NEEDS_THE_PACKAGE = """\
# No module named 'bayeslib'? Download this notebook from its chapter in the book:
# that copy runs anywhere, in Colab too, with nothing to install."""

_INTRODUCTION = f"""\
Run the first cell. Then, for each exercise, put your answer in place of the three dots and run
its cell. `check` says whether you are right, and asks about your slip if it recognises one.

- An answer can be a number, a sum such as `0.3 * 0.5`, or text such as `"15%"`. {ROUNDING_RULE}
- `hint("the-id")` gives one more hint each time, and `solution("the-id")` works the exercise.
  **If you are handing this in, a call to `solution` sends it to your instructor for review.**
- `question("the-id", draw="new")` asks a numeric exercise again, with new numbers each time.

The last cell shows your progress. When you reopen this notebook, run all its cells again. If you
are handing it in, keep the names of the answers."""

_EXPLORERS = """\
## Explore

Run each cell below to get the chapter's sliders. The chapter suggests what to try with them."""


def asked_draws(code: str) -> dict[str, int]:
    """The draws that a notebook's code says it asks about. Any other exercise has draw 0."""
    found = [*_DRAW_LINE.findall(code), *DRAW_NOTE.findall(code)]
    return {exercise_id: int(draw) for exercise_id, draw in found}


def markdown_cell(cell_id: str, text: str) -> Cell:
    source = text.splitlines(keepends=True)
    return {"cell_type": "markdown", "id": cell_id[:64], "metadata": {}, "source": source}


def code_cell(cell_id: str, code: str) -> Cell:
    unrun: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return markdown_cell(cell_id, code) | unrun


def folded(cell: Cell) -> Cell:
    """JupyterLab and Colab each have their own way to hide a cell's code."""
    return cell | {"metadata": {"jupyter": {"source_hidden": True}, "cellView": "form"}}


def answer_cell(question: Question, code: str, *, from_page: bool = False) -> Cell:
    """The exercise's set-up, the code that answers it, and its check."""
    draw = f", draw={question.draw}" if question.draw else ""
    check = f'check("{question.id}", {question.variable}{draw})'
    note = f"# {question.id} has the numbers of draw {question.draw}.\n" if question.draw else ""
    source = alone.cell_source(question, question.setup, code, check, alone=from_page, note=note)
    return code_cell(f"answer-{question.id}", source)


def notebook_of(cells: Iterable[Cell]) -> dict[str, Any]:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def notebook_text(notebook: Mapping[str, Any]) -> str:
    """JSON laid out as Jupyter saves it."""
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def chapter_notebook(
    name: str,
    answers: Mapping[str, tuple[int, str]] | None = None,
    *,
    portable: bool = False,
    from_page: str = "",
) -> dict[str, Any]:
    """A chapter's notebook. `answers` gives a draw and the answering code, by exercise id.

    A portable one carries the package and its own exercises, so it needs neither installed.
    `from_page` is a remark on answers that were typed in the page. Their code runs alone, as there.
    """
    given = {each: (answers or {}).get(each.id, (each.draws.first, "")) for each in chapter(name)}
    asked = [(each.problem(draw).question, code) for each, (draw, code) in given.items()]
    draws = {question.id: question.draw for question, _ in asked if question.draw}
    title = f"# {chapters()[name].heading}"
    cells = [
        markdown_cell("title", f"{title}\n\n{_INTRODUCTION}"),
        *([markdown_cell("from-the-page", from_page)] if from_page else []),
        *_opening(name, draws, portable, [code for _, code in asked] if from_page else []),
    ]
    for number, (question, code) in enumerate(asked, 1):
        heading = f"## {number}. {question.title}\n\n*{question.level}* · `{question.id}`"
        cells.append(markdown_cell(f"prompt-{question.id}", f"{heading}\n\n{question.markdown}"))
        cells.append(answer_cell(question, code or question.starter, from_page=bool(from_page)))
    cells.append(markdown_cell("progress-title", "## Your progress"))
    cells.append(code_cell("progress", f'progress("{name}")'))
    return notebook_of(cells)


def _opening(
    name: str, draws: Mapping[str, int], portable: bool, typed: list[str]
) -> Iterator[Cell]:
    """The set-up cell, with all that the `typed` code needs, then a cell for each explorer."""
    explorers = chapters()[name].explorers
    code = PREAMBLE + ("\nfrom bayeslib.practice.verbs import DRAWS_ASKED" if draws else "")
    code += "\nfrom bayeslib.views import explore" if explorers else ""
    code += f"\n{alone.SET_UP}" if typed else ""
    if draws:
        code += "\n\n# Which set of its numbers each of these exercises has in this notebook."
        code += "".join(f'\nDRAWS_ASKED["{each}"] = {draw}' for each, draw in draws.items())
    if portable:
        yield folded(code_cell("set-up", carrying(code, also_for="\n".join(typed), chapter=name)))
    else:
        yield code_cell("set-up", f"{_NEEDS_THE_PACKAGE}\n{code}")
    if explorers:
        yield markdown_cell("explorers", _EXPLORERS)
    for number, call in enumerate(explorers, 1):
        yield code_cell(f"explorer-{number}", call)


def solved_notebook(name: str, *, portable: bool = False) -> dict[str, Any]:
    """A chapter's notebook with the reference answers filled in."""
    problems = (each.problem(each.draws.first) for each in chapter(name))
    answers = {each.question.id: (each.question.draw, each.solution) for each in problems}
    return chapter_notebook(name, answers, portable=portable)


def write_notebooks(
    folder: Path, *, solved: bool = False, portable: bool = False
) -> dict[Path, bool]:
    """Write each chapter's notebook unless its file exists, and say which were written."""
    folder.mkdir(parents=True, exist_ok=True)
    # The package would check another course's notebooks against its own exercises.
    portable = portable or course_folder() != own_course()
    make = solved_notebook if solved else chapter_notebook
    written = {}
    for name in chapters():
        path = folder / f"{name}.ipynb"
        text = notebook_text(make(name, portable=portable))
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
            written[path] = True
        except FileExistsError:
            written[path] = False
    return written
