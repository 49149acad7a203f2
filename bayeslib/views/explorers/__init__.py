"""The two ways in to a course's explorers: explore in a notebook, respond in the book."""

import os
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bayeslib.practice.course import EXPLORERS, course_folder, explorer_folders, new_package
from bayeslib.views.explorers.model import Explorer, State
from bayeslib.views.explorers.page import as_page
from bayeslib.views.svg import PictureError

_NO_WIDGETS = "To get the sliders, run `%pip install ipywidgets`, then reload this page."


def explore(name: str | Explorer, /, **start: Any) -> None:
    """Show an explorer: as widgets, or as plain HTML while the book is being built."""
    from IPython.display import display

    explorer = name if isinstance(name, Explorer) else find(name)
    state = explorer.start(**start)
    shown: object
    if os.environ.get("BAYESLIB_BOOK"):
        shown = as_page(explorer, state)
    elif not find_spec("ipywidgets"):
        frame = explorer.draw(state)
        print(f"{frame.reading}\n{_NO_WIDGETS}")
        shown = frame.picture
    else:
        from bayeslib.views.explorers.widgets import Widgets

        shown = Widgets(explorer, state).box
    display(shown)  # type: ignore[no-untyped-call]


def respond(name: str, state: State, control: str, value: int | str | None) -> dict[str, Any]:
    """The next state, picture, reading and control positions after a control is used."""
    return find(name).respond(state, control, value)


def names() -> list[str]:
    """Every explorer that can be opened."""
    return sorted(_modules(_course()))


def find(name: str) -> Explorer:
    """The explorer in the file of this name."""
    modules = _modules(_course())
    if name not in modules:
        raise PictureError(
            f"There is no explorer {name!r}. Choose from {', '.join(names())}, "
            f"or add {EXPLORERS.as_posix()}/{name}.py to the course."
        )
    module = import_module(modules[name])
    explorer = getattr(module, "EXPLORER", None)
    if not isinstance(explorer, Explorer) or explorer.name != name:
        raise PictureError(f'{module.__file__} must set EXPLORER = Explorer("{name}", ...).')
    return explorer


def _course() -> Path:
    """The build runs each chapter in an empty folder, so it has to say where the course is."""
    return Path(os.environ.get("BAYESLIB_BOOK") or course_folder())


@cache
def _modules(course: Path) -> dict[str, str]:
    """What to import for each explorer."""
    folders = explorer_folders(course)
    package = new_package(*folders)
    paths = [path for folder in reversed(folders) for path in sorted(folder.glob("[!._]*.py"))]
    return {path.stem.replace("_", "-"): f"{package}.{path.stem}" for path in paths}
