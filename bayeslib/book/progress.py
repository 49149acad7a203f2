"""The {progress} directive: one part of the page about a reader's work on the whole book."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from bayeslib.book.cards import TEMPLATES, edition_of, number_of, shown_on
from bayeslib.book.guess import raw
from bayeslib.book.passages import check_labels
from bayeslib.passages import Passage, passage_on, slips_of
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters
from bayeslib.practice.exercise import Exercise

PARTS = ("solved", "slips", "mixed", "file")


def register(app: Sphinx) -> None:
    """Connect to the build."""
    app.add_directive("progress", Progress)
    app.connect("doctree-resolved", _fill_parts)
    app.connect("html-page-context", check_labels)
    app.connect("html-page-context", _start_python)


class Part(nodes.General, nodes.Element):
    """Holds a part's place until every chapter has been read."""


class Progress(SphinxDirective):
    """The part that is named, or with no name all of them."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        if not set(self.arguments) <= set(PARTS):
            raise self.error(f"The parts of the progress page are {', '.join(PARTS)}.")
        return [Part(part=part) for part in self.arguments or PARTS]


@dataclass(frozen=True)
class Listed:
    """A chapter, with its page, the link to that, and the exercises that the page shows."""

    number: int
    title: str
    page: str
    href: str
    exercises: list[Exercise]


def _fill_parts(app: Sphinx, page: nodes.document, name: str) -> None:
    render = TEMPLATES.get_template("progress.html").render
    for index, part in enumerate(list(page.findall(Part))):
        listed = list(_chapters(app, name))
        catalogue = None if index else list(_catalogue(app, name, listed))
        part.replace_self(raw(render(part=part["part"], chapters=listed, catalogue=catalogue)))


def _chapters(app: Sphinx, here: str) -> Iterator[Listed]:
    pages = {PurePosixPath(page).name: page for page in app.env.found_docs}
    for name, each in chapters().items():
        page = pages[name]
        if shown := [one for one in chapter(name) if one.id in shown_on(app.env, page)]:
            title, href = app.env.titles[page].astext(), app.builder.get_relative_uri(here, page)
            yield Listed(each.number, title, page, href, shown)


def _catalogue(app: Sphinx, here: str, listed: list[Listed]) -> Iterator[dict[str, Any]]:
    """What the page's script knows about each exercise."""
    link = partial(_link, app, here)
    for each in listed:
        for exercise in each.exercises:
            yield {
                "id": exercise.id,
                "edition": edition_of(exercise),
                "source": {
                    "href": f"{each.href}#exercise-{exercise.id}",
                    "title": f"exercise {number_of(exercise)}, {exercise.title}",
                },
                "slips": {
                    slip: link(passage)
                    for slip in slips_of(exercise)
                    if (passage := passage_on(slip, exercise.id, PurePosixPath(each.page).name))
                },
            }


def _link(app: Sphinx, here: str, passage: Passage) -> dict[str, str]:
    href = app.builder.get_relative_uri(here, passage.page)
    return {"href": href + passage.fragment, "title": passage.title}


def _start_python(app: Sphinx, page: str, name: str, context: dict[str, Any], _: object) -> None:
    if 'data-progress="mixed"' in context.get("body", ""):
        context["live"] = True
