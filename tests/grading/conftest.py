import os
import shutil

import pytest

from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from tests.grading.collecting import by_student, prepared, zipped
from tests.grading.commands import PRIVATE
from tests.grading.marking import PlantedClass
from tests.grading.work import blank_work, solved_work


class Homework:
    """An assignment of one public and five private exercises, worth 8 points."""

    def __init__(self, folder):
        written = write_assignment("hw1", ["vampire-positive=3", "clinic.py"], PRIVATE, folder)
        self.notebook, self.key = written.notebook, written.key
        self.text, self.assignment = self.notebook.read_text("utf-8"), read_key(self.key)

    def blank(self, student_id):
        return blank_work(self.text, self.assignment, student_id)

    def solved(self, student_id):
        return solved_work(self.text, self.assignment, student_id)


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    return Homework(tmp_path_factory.mktemp("homework"))


@pytest.fixture
def from_zip(tmp_path):
    """Each student's submission, from the contents of a zip."""

    def read(contents, assignment=None, **options):
        path = tmp_path / "in.zip"
        path.write_bytes(contents if isinstance(contents, bytes) else zipped(contents))
        return by_student(prepared(path, tmp_path / "out", assignment=assignment, **options))

    return read


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    planted = PlantedClass(tmp_path_factory.mktemp("planted"), 12)
    planted.grade(planted.source.parent / "marks")
    return planted


@pytest.fixture
def marks(planted, tmp_path):
    """A copy of the planted class's results, with no decisions yet."""
    return shutil.copytree(planted.source.parent / "marks", tmp_path / "marks")


@pytest.fixture(autouse=True)
def usual_umask():
    """Desks that share this process, each in a thread, can put back one another's mask."""
    os.umask(usual := os.umask(0o022))
    yield
    os.umask(usual)
