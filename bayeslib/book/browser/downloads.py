"""The notebooks that a reader takes away."""

from collections.abc import Mapping, Sequence
from typing import Any

from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.notebooks.cells import FROM_THE_PAGE, notebook_text
from bayeslib.practice.notebooks.chapter import chapter_notebook
from bayeslib.practice.notebooks.from_page import sources_of

SET_ASIDE = "Another answer is kept on the card, and is not in the notebook"


def notebook(name: str, answers: dict[str, dict[str, Any]]) -> dict[str, str]:
    """A chapter's notebook, and a message that names each answer that may not be as expected.

    Each answer has its `draw`, what was `typed`, whether that was `checked` and found `right` or
    `partly` so, and whether another is set `aside`.
    """
    cells, solved = {}, 0
    unchecked, partly, aside = list[str](), list[str](), list[str]()
    for number, exercise in enumerate(chapter(name), 1):
        if answer := answers.get(exercise.id):
            question = exercise.problem(answer["draw"]).question
            sources = sources_of(question, answer["typed"])
            cells[exercise.id] = question.draw, sources
            solved += bool(answer.get("right"))
            title = f"{chapters()[name].number}.{number} ({exercise.title})"
            if sources and not answer.get("checked"):
                unchecked.append(title)
            if answer.get("partly"):
                partly.append(title)
            if answer.get("aside"):
                aside.append(title)
    message = naming(
        {
            "Not checked, so not counted as solved, but in the notebook": unchecked,
            "Partly right, so not counted as solved, but in the notebook": partly,
            SET_ASIDE: aside,
        }
    )
    remark = f"{FROM_THE_PAGE} It counted {solved} of {len(chapter(name))} as solved. {message}"
    written = chapter_notebook(name, cells, portable=True, from_page=remark.strip())
    return {"text": notebook_text(written), "message": message}


def naming(groups: Mapping[str, Sequence[str]]) -> str:
    """A sentence for each group that has members."""
    return " ".join(f"{what}: {', '.join(names)}." for what, names in groups.items() if names)
