"""Which course is in use, and its chapters. `_toc.yml` is the one list of them."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from itertools import count
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED = PACKAGE / "course"
BANK = Path("exercises/bank")
EXPLORERS = Path("chapters/explorers")
TOC = "_toc.yml"
# A packed course has no pages to read, and goes where there may be no YAML parser.
_OUTLINE = "outline.json"

_TITLE = re.compile(r"\A(?:---\n.*?\n---\n)?.*?^# +([^\n]+)", re.MULTILINE | re.DOTALL)
_EXPLORER = re.compile(r"""^explore\(\s*["'].*?\)$""", re.MULTILINE | re.DOTALL)

_package_names = (f"bayeslib_content_{number}" for number in count())


@dataclass(frozen=True)
class Chapter:
    """A page with exercises. `folder` is its place in the bank, and `explorers` are its calls."""

    name: str
    number: int
    title: str
    folder: str
    explorers: list[str]

    @property
    def heading(self) -> str:
        """The title of its notebook."""
        return f"Exercises {self.number}: {self.title}"


def own_course() -> Path:
    """The course that came with this package: inside the wheel, or else the checkout."""
    return PACKAGED if PACKAGED.is_dir() else PACKAGE.parent


def course_around(here: Path) -> Path:
    """The course that a folder is in, or else the package's own."""
    for folder in (here, *here.parents):
        toc = folder / TOC
        # A bank is code, so one that somebody else left in a shared folder above us is not run.
        if toc.is_file() and (folder / BANK).is_dir() and toc.stat().st_uid == here.stat().st_uid:
            return folder
    return own_course()


_locate: Callable[[], Path] | None = None


def use_course(locate: Callable[[], Path]) -> None:
    """Use the folder that `locate` gives, once it is needed. Stored notebooks call this."""
    global _locate
    _locate = locate
    course_folder.cache_clear()
    chapters.cache_clear()


@cache
def course_folder() -> Path:
    """The course in use: unless another was chosen, the one around the working folder."""
    return (_locate() if _locate else course_around(Path.cwd())).resolve()


def bank_folders() -> set[Path]:
    """Every folder that holds a course's solutions."""
    return {course_folder() / BANK, own_course() / BANK}


def explorer_folders(course: Path) -> list[Path]:
    """Where a course's explorers are looked for: it has the package's too, unless it hides one."""
    return [course / EXPLORERS, own_course() / EXPLORERS]


def new_package(*folders: Path) -> str:
    """The name of a package of these folders' files, so that they can `from ._shared import`."""
    package = module_from_spec(ModuleSpec(next(_package_names), None))
    package.__path__ = [str(folder.resolve()) for folder in folders]
    sys.modules[package.__name__] = package
    return package.__name__


@cache
def chapters() -> dict[str, Chapter]:
    """The pages that have a folder in the bank, by their files' names, in the book's order."""
    course = course_folder()
    if (course / TOC).is_file():
        found = list(_listed(course))
    else:
        found = [Chapter(**each) for each in json.loads((course / _OUTLINE).read_bytes())]
    return {each.name: each for each in found}


def packed(names: Iterable[str]) -> dict[str, bytes]:
    """The least course with the explorers and these chapters' exercises: each file, by its path."""
    course, chosen = course_folder(), [chapters()[name] for name in names]
    files = {_OUTLINE: json.dumps([asdict(each) for each in chosen]).encode()}
    for each in chosen:
        files |= contents(course / BANK / each.folder, BANK / each.folder)
    for folder in reversed(explorer_folders(course)):
        files |= contents(folder, EXPLORERS)
    return files


def contents(folder: Path, place: Path) -> dict[str, bytes]:
    """Each file below a folder, by the path that it would have if the folder were at `place`."""
    return {
        (place / path.relative_to(folder)).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)
    }


def _listed(course: Path) -> Iterator[Chapter]:
    # mypy wants a folder of code to have a Python name, so ch07_odds may stand for 07-odds.
    folders = {_spelling(path.name): path.name for path in (course / BANK).glob("*/")}
    for number, file in _pages(course / TOC):
        page = course / f"{file.removesuffix('.md')}.md"
        if folder := folders.get(_spelling(page.stem)):
            text = page.read_text("utf-8-sig")
            title = found[1].strip() if (found := _TITLE.match(text)) else page.stem
            yield Chapter(page.stem, number, title, folder, _EXPLORER.findall(text))


def _spelling(name: str) -> str:
    return re.sub(r"^ch(?=\d)", "", name).replace("_", "-")


def _pages(toc: Path) -> list[tuple[int, str]]:
    """Each page, with the number that the book gives it: its place in its part."""
    import yaml

    try:
        contents: Any = yaml.safe_load(toc.read_bytes())
        return [(0, contents["root"])] + [
            (number, entry["file"])
            for part in contents.get("parts", [contents])
            for number, entry in enumerate(part.get("chapters", []), 1)
            if "file" in entry
        ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"{toc} is not a table of contents that can be read: {error}") from None
