"""What to study after a slip: the passage that teaches it, and an exercise that invites it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import yaml

from bayeslib.passages import Passage, page_of, passage_on, slips_of
from bayeslib.practice.bank import chapter
from bayeslib.practice.course import chapters, course_folder


class Link(NamedTuple):
    """`href` is empty if the book has no address."""

    verb: str
    title: str
    href: str


def links_for(slip: str, exercise_id: str) -> list[Link]:
    """As many of the two as the course in use has. With no slip, those for the exercise."""
    return _links(course_folder(), slip, exercise_id)


@cache
def _links(course: Path, slip: str, exercise_id: str) -> list[Link]:
    # A bank is its author's code, and a fault in it must not stop marks that need only the key.
    with suppress(Exception):
        homes = (name for name in chapters() for each in chapter(name) if each.id == exercise_id)
        home = next(homes, "")
        passage = passage_on(slip, exercise_id, home)
        near = page_of(home) or (passage.page if passage else "")
        found = {"Read": passage, "Try": next(_exercises(slip, exercise_id, near), None)}
        return [Link(verb, to.title, _href(course, to)) for verb, to in found.items() if to]
    return []


def _exercises(slip: str, exercise_id: str, near: str) -> Iterator[Passage]:
    """Others that invite the slip, from the page `near` first. Then the exercise itself."""
    listed = [(name, *each) for name in chapters() for each in enumerate(chapter(name), 1)]
    listed.sort(key=lambda row: (row[2].id == exercise_id, page_of(row[0]) != near))
    for name, place, each in listed:
        if each.id == exercise_id or (slip and slip in _slips_of(each)):
            again = "new numbers in " if each.id == exercise_id and each.varies else ""
            title = f"{again}exercise {chapters()[name].number}.{place}, {each.title}"
            yield Passage(page_of(name), f"exercise-{each.id}", title)


_slips_of = cache(slips_of)


def _href(course: Path, to: Passage) -> str:
    address = _address(course)
    return address and f"{address}/{quote(to.page)}.html{to.fragment}"


@cache
def _address(course: Path) -> str:
    """Feedback is opened from anywhere, so only a whole web address is of use."""
    match yaml.safe_load((course / "_config.yml").read_bytes()):
        case {"html": {"baseurl": str(address)}} if address.startswith(("https://", "http://")):
            return address.rstrip("/")
    return ""
