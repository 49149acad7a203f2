"""Confinement on a Linux that has no Landlock, tried on files that each test makes."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bayeslib.grading.sandbox import CannotConfineError, Runner
from bayeslib.grading.sandbox import runner as runner_module
from tests.sandbox.sample import RIGHT, SOLVED, gist, job, run_one, value_of

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.getuid() != 0, reason="Only Linux's root can change user."
)

ROOT = Path(__file__).parents[2]
DENY = f"{sys.executable} {ROOT / 'tests/sandbox/without_landlock.py'}"


@contextmanager
def open_folder():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def public():
    with open_folder() as folder:
        yield folder


@pytest.fixture(scope="module")
def prefix():
    """This Python and its packages where every user can read them, as the recipes have them."""
    with open_folder() as folder:
        places = sysconfig.get_paths("posix_prefix", {"base": folder, "installed_base": folder})
        library, packages = Path(places["stdlib"]), Path(places["purelib"])
        for source, target in (("stdlib", library), ("purelib", packages)):
            target.mkdir(parents=True, exist_ok=True)
            entries = set(Path(sysconfig.get_path(source)).iterdir())
            copy = ["cp", "-a", "-t", target, *(e for e in entries if e.name != "site-packages")]
            if subprocess.run([*copy, "--link"], capture_output=True).returncode:
                subprocess.run(copy, check=True)
        shutil.copytree(ROOT / "bayeslib", folder / "source/bayeslib")
        yield folder


@contextmanager
def without_landlock(prefix, *hidden, user="", **options):
    """A runner whose server is started in that Python, with Landlock denied."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        python = Path(folder, "python")
        python.write_text(
            f"#!/bin/sh\ncd {prefix}/source\nexec {DENY} env PYTHONHOME={prefix} "
            f'{Path(sys.executable).resolve()} {user} "$@"'
        )
        python.chmod(0o700)
        patch.setattr(sys, "executable", str(python))
        patch.setattr(runner_module, "bank_folders", set)  # The checkout's is open to all.
        with Runner(hidden=hidden, **options) as runner:
            patch.undo()
            yield runner


@pytest.fixture(scope="module")
def runner(prefix):
    with without_landlock(prefix, workers=2) as shared:
        yield shared


def test_a_notebook_is_run_with_its_files_and_libraries(runner):
    cells = (
        "%%writefile helper.py\nimport csv, shutil, tempfile, xml.dom",
        "import helper\nhelper.shutil.copy2('helper.py', helper.tempfile.mkdtemp())\ndone = 1",
    )
    assert gist(run_one(runner, *cells, *(f"assert done\n{cell}" for cell in SOLVED))) == RIGHT


def test_kernels_that_run_at_once_have_a_user_each(runner):
    code = "import os\nshare = [os.getuid(), os.geteuid(), os.getgid(), os.getegid()]"
    first, second = (set(gist(run)["share"]) for run in runner.run([job(code)] * 2))
    assert len(first) == len(second) == 1
    assert len(first | second | {0}) == 3


@pytest.mark.parametrize(
    "code",
    [
        "open(folder + '/private').read()",
        "open(folder + '/new', 'w')",
        "open(f'/proc/{pid}/environ').read()",
        "os.listdir(f'/proc/{pid}/cwd')",
        "os.listdir('../../..')",
        "os.setuid(0)",
        "os.kill(pid, 0)",
        "os.fork() or os._exit(0)",
        "socket.socket()",
    ],
)
def test_what_is_roots_and_the_filters_is_out_of_reach(runner, public, code):
    (public / "private").touch(0o640)
    known = f"import os, socket\nfolder, pid = {str(public)!r}, {os.getpid()}"
    assert "PermissionError" in value_of(runner, f"{known}\n{code}\nshare = 1")


def test_one_kernel_cannot_read_anothers_scratch(runner, public):
    (note := public / "note").touch()
    note.chmod(0o666)
    start = f"import os, pathlib, time\nnote = pathlib.Path({str(note)!r})\n"
    owner = """os.umask(0)
pathlib.Path("mine").touch()
note.write_text(os.path.abspath("mine"))
while note.read_text(): time.sleep(0.01)"""
    spy = """while not note.read_text(): time.sleep(0.01)
try: share = open(note.read_text()).read()
except PermissionError: share = "refused"
note.write_text("")"""
    runs = runner.run([job(start + owner, name="owner"), job(start + spy, name="spy")])
    assert {run.name: gist(run)["share"] for run in runs}["spy"] == "refused"


def test_what_is_left_in_the_temporary_folder_is_removed(runner):
    folder = tempfile.gettempdir()
    code = (
        f"import tempfile as t\nshare = [t.mkdtemp(dir={folder!r}), t.mkstemp(dir={folder!r})[1]]"
    )
    assert [Path(name).exists() for name in value_of(runner, code)] == [False, False]


def test_the_limit_on_files_holds(runner):
    code = "import time\nfor n in range(1500): open(str(n), 'w').close()\ntime.sleep(1)\nshare = 1"
    assert "1,000 files" in value_of(runner, code)


def test_open_secrets_stop_the_grader_until_its_advice_is_followed(prefix, public):
    key, hand_ins, results = secrets = [public / name for name in ("a key", "class", "marks")]
    key.touch(0o644)
    hand_ins.mkdir(0o755)
    results.mkdir(0o711)  # It is empty and cannot be listed, but its files' names are known.
    with without_landlock(prefix, *secrets) as runner:
        with pytest.raises(ValueError, match="No submission was run") as refusal:
            next(runner.run(pytest.fail("A job was taken.") for _ in "x"))
        (advice,) = (line for line in str(refusal.value).split("\n") if "chmod" in line)
        subprocess.run(advice, shell=True, check=True)
        assert [path.stat().st_mode & 0o77 for path in secrets] == [0, 0, 0]
        assert gist(run_one(runner, *SOLVED)) == RIGHT


def test_a_python_that_only_root_can_read_is_named(prefix, public):
    (public / "closed").mkdir(0o700)
    (closed := public / "closed/python").symlink_to(prefix)
    refusal = pytest.raises(CannotConfineError, match=f"only root can read {closed}")
    with without_landlock(closed) as runner, refusal:
        runner.ready()


def test_another_user_is_told_the_ways_forward(prefix):
    start = "import os, runpy, sys; os.setuid(4321); runpy.run_module(sys.argv[2], {}, '__main__')"
    refusal = pytest.raises(CannotConfineError, match=r"(?s)not root.*as root.*--trust-submissions")
    with without_landlock(prefix, user=f'-c "{start}"') as runner, refusal:
        runner.ready()
