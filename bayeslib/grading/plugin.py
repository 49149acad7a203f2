"""A pytest plugin that gives one pass or fail for each exercise of a handed-in notebook.

    pytest --nbval-lax NOTEBOOK.ipynb -v

The notebook is run and judged exactly as by `bayeslib grade`, and no Python file beside it is
imported. Other notebooks are left to nbval. `bayeslib_pytest.py` loads this module.
"""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from nbval.plugin import IPyNbFile  # type: ignore[import-untyped]

from bayeslib.grading.command import hidden_paths
from bayeslib.grading.handins.notebooks import read_notebook
from bayeslib.grading.marks.grades import Grade
from bayeslib.grading.marks.marking import graded, job_for
from bayeslib.grading.names import printable
from bayeslib.grading.preflight import one_submission
from bayeslib.grading.sandbox import DEFAULT_TIMEOUT, Runner
from bayeslib.practice.course import course_around, own_course

_EVERY_NOTEBOOK = pytest.StashKey[bool]()
_STUDENTS_FOLDERS = pytest.StashKey[set[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("bayeslib", "Marking a notebook")
    group.addoption("--assignment", help="A chapter's name, or the path of an assignment's key.")
    group.addoption(
        "--cell-timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        help="Seconds that one cell may take (default: %(default)g).",
    )
    group.addoption(
        "--trust-submissions",
        action="store_true",
        help="Run the notebook unconfined, with your own access to files and the network.",
    )


def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> None:
    """Find the students' folders, before pytest imports anything from them."""
    config, options = early_config, parser.parse_known_args(args)
    config.stash[_EVERY_NOTEBOOK] = bool(options.assignment) or __name__ in options.plugins
    named = [name.partition("::")[0] for name in options.file_or_dir]
    if not named:  # The working folder may be one's own project, with a notebook beside its tests.
        named = ["."] if config.stash[_EVERY_NOTEBOOK] else list(Path().glob("[!.]*/"))
    folders = config.stash[_STUDENTS_FOLDERS] = set()
    for name in named:
        folders.update(_students_folders(Path(os.path.normpath(Path.cwd() / name)), config))
    for folder in folders:
        # pytest does not import a conftest.py whose path already names a plugin.
        config.pluginmanager.register(ModuleType("conftest"), str(folder / "conftest.py"))


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A student's is a plain folder, even with an __init__.py, which pytest would import."""
    theirs = path in parent.config.stash[_STUDENTS_FOLDERS]
    return pytest.Dir.from_parent(parent, path=path) if theirs else None


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Of a student's files only notebooks are collected, unless the command names another."""
    theirs = collection_path.parent in config.stash[_STUDENTS_FOLDERS]
    return (theirs and collection_path.is_file() and collection_path.suffix != ".ipynb") or None


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    """Take a hand-in from nbval, which left to itself would run it unconfined."""
    found = yield
    if any(isinstance(each, IPyNbFile) for each in found) and _is_hand_in(file_path, parent.config):
        return [Submission.from_parent(parent, path=file_path)]
    return found


def pytest_report_collectionfinish(config: pytest.Config) -> list[str]:
    return [
        printable(f"The Python files in {folder} are passed over, since they may be a student's.")
        for folder in sorted(config.stash[_STUDENTS_FOLDERS])
        if any(folder.glob("*.py"))
    ]


def _students_folders(path: Path, config: pytest.Config) -> set[Path]:
    """The folder of this hand-in, or the folders here that hold one, with all that is in them."""
    found = {path.parent} if _is_hand_in(path, config) else set()
    for name, inner, files in os.walk(path, followlinks=True):
        folder = Path(name)
        inner[:] = [each for each in inner if not each.startswith(".")]
        if folder.parent in found or any(_is_hand_in(folder / each, config) for each in files):
            found.add(folder)
    return found


def _is_hand_in(path: Path, config: pytest.Config) -> bool:
    if path.suffix != ".ipynb" or not path.is_file():
        return False
    if config.stash[_EVERY_NOTEBOOK]:
        return True
    for course in (own_course(), course_around(Path.cwd())):
        if {course / "chapters", course / "exercises"} & set(path.resolve().parents):
            return False
    try:
        notebook = read_notebook(path.read_bytes())
    except (OSError, ValueError):
        return True  # nbval might still run it.
    return notebook.is_handout or notebook.is_practice or bool(notebook.stamp)


class Submission(pytest.File):
    """A notebook. It is marked when collected, since marking tells which exercises it has."""

    def collect(self) -> Iterator[pytest.Item]:
        try:
            grade = self._grade()
        except (ValueError, OSError) as error:
            raise self.CollectError(str(error)) from None
        for mark in grade.marks:
            yield Result.from_parent(
                self, name=mark.id, passed=mark.correct, message=mark.verdict.message
            )
        if grade.review:
            reasons = "\n".join(grade.review)
            yield Result.from_parent(self, name="needs-review", passed=False, message=reasons)

    def _grade(self) -> Grade:
        option = self.config.option
        hidden = hidden_paths(option.assignment, self.path)
        with Runner(1, option.cell_timeout, not option.trust_submissions, hidden) as runner:
            submission = one_submission(self.path, option.assignment)
            job = job_for(submission)
            return graded(submission, next(runner.run([job])) if job else None)


class Result(pytest.Item):
    """One exercise's mark, or the reasons for which a notebook needs a person's eye."""

    def __init__(self, *, passed: bool, message: str, **node: Any) -> None:
        super().__init__(**node)
        self.passed = passed
        # A student's text must not steer the instructor's terminal.
        self.message = "\n".join(map(printable, message.split("\n")))

    def runtest(self) -> None:
        if not self.passed:
            pytest.fail(self.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
