"""Which passage teaches each slip. A chapter says so with labels, as in `(teaches-gave-odds)=`."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from bayeslib.core.wording import did_you_mean
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.slip_messages import USUAL

PREFIX = "teaches-"
TRAPS = "traps"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Passage:
    """A place in a page, and the title of the section that it is in."""

    page: str
    anchor: str = ""
    section: str = ""


def slips_of(exercise: Exercise) -> list[str]:
    """The names of its slips. A wrong option is left out: "option B" says nothing elsewhere."""
    problem = exercise.problem(exercise.draws.first)
    asked = (each for each in (problem, *problem.parts) if not each.question.options)
    return sorted({slip.name for each in asked for slip in each.slips})


def label_of(name: str) -> str:
    """The label for a slip's name or an exercise's id."""
    return nodes.make_id(PREFIX + name.replace("'", "").replace("’", ""))


def passage_on(env: BuildEnvironment, slip: str, exercise: Exercise, page: str) -> Passage:
    """The slip's passage, or else its exercise's, or else its page's traps, or else its page."""
    for label in (label_of(slip), label_of(exercise.id)):
        for name in env.found_docs:
            if found := _noted(env, name).get(label):
                return found
    return _noted(env, page).get(TRAPS, Passage(page))


def note_passages(app: Sphinx, page: nodes.document) -> None:
    """Remember a page's labelled passages, and warn of a label that names nothing."""
    name = app.env.docname
    noted = _noted(app.env, name)
    for section in page.findall(nodes.section):
        if TRAPS in section["names"]:
            noted[TRAPS] = Passage(name, section["ids"][0], section[0].astext())
    labels = [label for label, explicit in page.nametypes.items() if explicit]
    labels = [label for label in labels if label.startswith(PREFIX)]
    known = _labels_allowed(PurePosixPath(name).name) if labels else set()
    for label in labels:
        if label not in known:
            rule = "is not a usual slip's label, or that of a slip or exercise of this chapter."
            logger.warning(f"{label} {rule} {did_you_mean(label, known)}", location=name)
        elif anchor := page.nameids[label]:
            noted[label] = Passage(name, anchor, _section_around(page.ids[anchor]))


def check_anchors(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: object
) -> None:
    """Warn of a label that did not reach its page, as one above a hidden cell does not."""
    for label, passage in _noted(app.env, page).items():
        if f'id="{passage.anchor}"' not in context["body"]:
            logger.warning(f"Put {label} above a paragraph or a heading.", location=page)


def _noted(env: BuildEnvironment, page: str) -> dict[str, Passage]:
    """Kept with the page's metadata, which Sphinx forgets when the page is changed or dropped."""
    noted: dict[str, Passage] = env.metadata[page].setdefault("passages", {})
    return noted


def _labels_allowed(page: str) -> set[str]:
    """Nothing of another chapter's is among them, so that any chapter can be dropped."""
    exercises = chapter(page) if page in chapters() else []
    own = (name for exercise in exercises for name in (exercise.id, *slips_of(exercise)))
    return set(map(label_of, [*USUAL, *own]))


def _section_around(node: nodes.Element) -> str:
    """The section's title, or nothing for the page's own."""
    while node.parent is not None and not isinstance(node, nodes.section):
        node = node.parent
    return node[0].astext() if isinstance(node.parent, nodes.section) else ""
