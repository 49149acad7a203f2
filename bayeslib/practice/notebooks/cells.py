"""A notebook's cells, and among them those that hold a question's answers."""

import ast
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from bayeslib.practice.alone import MAGIC, REMARK
from bayeslib.practice.answers.running import NOT_PYTHON
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.problem import Question

Cell = dict[str, Any]
Sources = Mapping[str, str]
"""The code or Markdown of each answer, by label. Under "", one cell may answer all the parts."""

HOW_TO_WRITE = (
    "Double-click the text cell below, and write in it. You can put maths between dollar signs, "
    "and paste a photograph of your working."
)
FROM_THE_PAGE = "**These answers were typed in the book's page.**"
UNWRITTEN = "*Write your answer here.*"

_PLAIN = (ast.Module, ast.Assign, ast.Dict, ast.Constant, ast.expr_context)


def markdown_cell(cell_id: str, text: str) -> Cell:
    source = text.splitlines(keepends=True)
    return {"cell_type": "markdown", "id": cell_id[:64], "metadata": {}, "source": source}


def code_cell(cell_id: str, code: str) -> Cell:
    unrun: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return markdown_cell(cell_id, code) | unrun


def folded(cell: Cell) -> Cell:
    """JupyterLab and Colab each have their own way to hide a cell's code."""
    return cell | {"metadata": {"jupyter": {"source_hidden": True}, "cellView": "form"}}


def notebook_of(cells: Iterable[Cell]) -> dict[str, Any]:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def notebook_text(notebook: Mapping[str, Any]) -> str:
    """JSON laid out as Jupyter saves it."""
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def is_text(question: Question) -> bool:
    """Whether it is answered in a text cell."""
    return kind_of(question).entry == "text"


def text_label(label: str) -> str:
    """The text above the cell for a written answer."""
    return f"**Your answer{label and f' to ({label})'}.** {HOW_TO_WRITE}"


def answered(question: Question, sources: Sources) -> dict[str, Question]:
    """What each cell answers, by label."""
    return {"": question} if "" in sources else question.answers


def answer_cells(
    name: str,
    question: Question,
    setup: str,
    sources: Sources,
    check: Callable[[str, Question], str],
    *,
    alone: bool,
) -> Iterator[Cell]:
    """A cell for each answer, with its `check`. With `alone`, no code can touch another answer."""
    asked = answered(question, sources)
    shares_a_cell = "" in asked and not is_text(question)
    if setup and not shares_a_cell:
        yield code_cell(f"given-{name}", setup)
    earlier: list[str] = []
    for label, each in asked.items():
        cell_id = f"part-{label}-{name}" if label else f"answer-{name}"
        if is_text(each):
            yield markdown_cell(f"above-{cell_id}", text_label(label))
            yield markdown_cell(cell_id, sources.get(label, UNWRITTEN))
            if line := check(label, each):
                yield code_cell(f"check-{cell_id}", line)
            continue
        code = sources.get(label, each.starter)
        is_alone = alone and code != each.starter and not is_plain(each, code)
        magic = " ".join([MAGIC, each.variable, *earlier]) + "\n" if is_alone else ""
        code = REMARK * is_alone + (label and f"# ({label})\n") + code
        spacing = "\n\n\n" if any(part.calls for part in each.answers.values()) else "\n\n"
        blocks = [setup * (shares_a_cell or is_alone), code, check(label, each)]
        yield code_cell(cell_id, magic + spacing.join(filter(None, blocks)))
        earlier.append(each.variable)


def is_plain(question: Question, code: str) -> bool:
    """Whether the code only gives the question's own variables values that are written out."""
    own = {each.variable for each in (question, *question.parts)}
    with suppress(*NOT_PYTHON):
        return all(
            node.id in own if isinstance(node, ast.Name) else isinstance(node, _PLAIN)
            for node in ast.walk(ast.parse(code))
        )
    return False


def fenced(code: str) -> str:
    """Code as Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}python\n{code.strip()}\n{fence}" if code.strip() else ""
