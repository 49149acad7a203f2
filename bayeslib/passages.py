"""Which passage teaches each slip. A chapter says so with labels, as in `(teaches-gave-odds)=`.

They are read from the Markdown, so the progress page and the feedback agree with no book built.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import yaml
from markdown_it import MarkdownIt

from bayeslib.practice.course import TOC, course_folder
from bayeslib.practice.exercise import Exercise

TRAPS = "traps"

_LABEL = re.compile(r"\s*\((teaches-.+)\)=\s*")


@dataclass(frozen=True)
class Passage:
    """A place in a page, which is named as in the table of contents."""

    page: str
    anchor: str
    title: str

    @property
    def fragment(self) -> str:
        return self.anchor and f"#{self.anchor}"


def slips_of(exercise: Exercise) -> list[str]:
    """The names of its slips. A wrong option is left out: "option B" says nothing elsewhere."""
    problem = exercise.problem(exercise.draws.current.start)
    asked = (each for each in (problem, *problem.parts) if not each.question.options)
    return sorted({slip.name for each in asked for slip in each.slips})


def label_of(name: str) -> str:
    """The label for a slip's name or an exercise's id."""
    plain = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    return "-".join(["teaches", *re.findall("[a-z0-9]+", plain.replace("'", ""))])


def passage_on(slip: str, exercise_id: str, chapter: str) -> Passage | None:
    """The slip's passage, or else its exercise's, or else its chapter's traps, or its chapter."""
    everywhere = [each for page in pages().values() for each in page.values()]
    wanted = (label_of(slip), label_of(exercise_id))
    labelled = (each for label in wanted for each in everywhere if each.anchor == label)
    own = pages().get(page_of(chapter), {})
    return next(labelled, own.get(TRAPS, own.get("")))


def page_of(chapter: str) -> str:
    """A chapter's page, or nothing if the course lacks it."""
    return next((page for page in pages() if PurePosixPath(page).name == chapter), "")


def pages() -> dict[str, dict[str, Passage]]:
    """Each page's passages, by their anchors. The page itself is under ""."""
    return _pages_in(course_folder())


@cache
def _pages_in(course: Path) -> dict[str, dict[str, Passage]]:
    files = _files(yaml.safe_load((course / TOC).read_bytes()))
    paths = {page: course / f"{page}.md" for page in files}
    return {
        page: {each.anchor: each for each in _passages(page, path.read_text("utf-8-sig"))}
        for page, path in paths.items()
        if path.is_file()
    }


def _files(contents: object) -> Iterator[str]:
    """The pages of a table of contents, at any depth."""
    if isinstance(contents, dict):
        if file := contents.get("file", contents.get("root")):
            yield file.removesuffix(".md")
        contents = list(contents.values())
    for each in contents if isinstance(contents, list) else ():
        yield from _files(each)


def _passages(page: str, text: str) -> Iterator[Passage]:
    """A label belongs to the section of whatever follows it."""
    headings = _headings(text)
    title = place = next(iter(headings.values()), page)
    yield Passage(page, "", title)
    waiting: list[str] = []
    for number, line in enumerate(text.split("\n")):
        if heading := headings.get(number):
            place = title if heading == title else f"{title}: {heading}"
            waiting += [TRAPS] if heading.lower() == TRAPS else []
        if label := _LABEL.fullmatch(line):
            waiting.append(label[1].lower())
        elif line.strip() and not line.rstrip().endswith(")="):
            yield from (Passage(page, anchor, place) for anchor in waiting)
            waiting = []


def _headings(text: str) -> dict[int, str]:
    """By line. A parser can tell them from the comments in code."""
    tokens = MarkdownIt().disable("inline").parse(text)
    return {
        token.map[0]: re.sub("[*`]", "", tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.map and token.markup.startswith("#")
    }
