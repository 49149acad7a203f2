"""The browser and the kernels that tests share."""

import sys

import pytest

from bayeslib.book.files import cache_folder, made_once
from bayeslib.book.programs import node_program, run
from bayeslib.grading.sandbox import Runner
from tests.chromium import chromium
from tests.jupyter import jupyter as student_jupyter

AXE = "4.14.1"
CAN_CONFINE = sys.platform == "linux"
SLOW_FIXTURES = {"browser", "jupyter", "runner", "impatient", "pytester"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def browser():
    with chromium("--disable-gpu") as browser:  # An imitated graphics card is slower than none.
        yield browser


@pytest.fixture(scope="session")
def axe():
    def fetch(folder):
        run(node_program("npm"), "install", "--prefix=.", f"axe-core@{AXE}", folder=folder)

    folder = made_once(cache_folder() / f"axe-{AXE.replace('.', '-')}", fetch)
    return folder / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="session")
def jupyter():
    with student_jupyter() as opened:
        yield opened


@pytest.fixture(scope="session")
def runner():
    with Runner(workers=2, confined=CAN_CONFINE) as shared:
        yield shared


@pytest.fixture(scope="session")
def impatient():
    """A runner for cells that never end."""
    with Runner(workers=2, timeout=1.5, confined=CAN_CONFINE) as shared:
        yield shared
