"""The notebooks that students open, written from the fields that a student may see."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from bayeslib.practice.answers.running import IMPORTS
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters, course_folder, own_course
from bayeslib.practice.files import data_among
from bayeslib.practice.notebooks.cells import (
    Cell,
    Sources,
    answer_cells,
    code_cell,
    folded,
    is_text,
    markdown_cell,
    notebook_of,
    notebook_text,
)
from bayeslib.practice.notebooks.portable import portable_code
from bayeslib.practice.problem import ROUNDING_RULE, Problem, Question, answer_id

# In the set-up cell, so that a hint fits the exercise's numbers before its check has run.
_DRAW_LINE = re.compile(r'DRAWS_ASKED\["([\w-]+)"\] = (\d{1,20})')
_VERBS = ["check", "hint", "progress", "question", "solution"]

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
    lines = filter(None, map(_DRAW_LINE.fullmatch, code.split("\n")))
    return {found[1]: int(found[2]) for found in lines}


def chapter_notebook(
    name: str,
    answers: Mapping[str, tuple[int, Sources]] | None = None,
    *,
    portable: bool = False,
    from_page: str = "",
) -> dict[str, Any]:
    """A chapter's notebook. `answers` gives a draw and what is in its cells, by exercise id.

    A portable one carries the package and its own exercises, so it needs neither installed.
    `from_page` is a remark on answers that were typed in the page. Their code runs alone, as there.
    """
    given = {each: (answers or {}).get(each.id, (each.draws.first, {})) for each in chapter(name)}
    asked = [(each.problem(draw).question, sources) for each, (draw, sources) in given.items()]
    draws = {question.id: question.draw for question, _ in asked if question.draw}
    typed = bool(from_page) and any(sources for _, sources in asked)
    title = f"# {chapters()[name].heading}"
    cells = [
        markdown_cell("title", f"{title}\n\n{_INTRODUCTION}"),
        *([markdown_cell("from-the-page", from_page)] if from_page else []),
        *_opening(name, draws, portable, typed),
    ]
    for number, (question, sources) in enumerate(asked, 1):
        heading = f"## {number}. {question.title}\n\n*{question.level}* · `{question.id}`"
        cells.append(markdown_cell(f"prompt-{question.id}", f"{heading}\n\n{question.markdown}"))
        if files := data_among(question.files):
            code = f"from bayeslib.practice import save_files\n\nsave_files({files!r})"
            cells.append(folded(code_cell(f"files-{question.id}", code)))
        check, alone = partial(_check, question), bool(from_page)
        cells += answer_cells(question.id, question, question.setup, sources, check, alone=alone)
    cells.append(markdown_cell("progress-title", "## Your progress"))
    cells.append(code_cell("progress", f'progress("{name}")'))
    return notebook_of(cells)


def _check(whole: Question, label: str, asked: Question) -> str:
    answer = "" if is_text(asked) else f", {asked.variable}"
    draw = f", draw={whole.draw}" if whole.draw else ""
    return f'check("{answer_id(whole.id, label)}"{answer}{draw})'


def _opening(name: str, draws: Mapping[str, int], portable: bool, typed: bool) -> Iterator[Cell]:
    """The set-up cell, then a cell for each explorer. `typed` answers need `%%alone`."""
    explorers = chapters()[name].explorers
    names = [*["DRAWS_ASKED"] * bool(draws), *["add_magic"] * typed, *_VERBS]
    code = f"{IMPORTS}\nfrom bayeslib.practice import {', '.join(names)}"
    code += "\nfrom bayeslib.views import explore" if explorers else ""
    code += "\n\nadd_magic()" if typed else ""
    if draws:
        code += "\n\n# Which set of its numbers each of these exercises has in this notebook."
        code += "".join(f'\nDRAWS_ASKED["{each}"] = {draw}' for each, draw in draws.items())
    if portable:
        yield folded(code_cell("set-up", portable_code(code, chapters=[name])))
    else:
        yield code_cell("set-up", f"{_NEEDS_THE_PACKAGE}\n{code}")
    if explorers:
        yield markdown_cell("explorers", _EXPLORERS)
    for number, call in enumerate(explorers, 1):
        yield code_cell(f"explorer-{number}", call)


def solved_notebook(name: str, *, portable: bool = False) -> dict[str, Any]:
    """A chapter's notebook with the reference answers filled in."""
    problems = (each.problem(each.draws.first) for each in chapter(name))
    answers = {each.question.id: (each.question.draw, solved(each)) for each in problems}
    return chapter_notebook(name, answers, portable=portable)


def solved(problem: Problem) -> Sources:
    return {
        label: each.expected if is_text(each.question) else each.solution
        for label, each in problem.answers.items()
    }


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
