"""Code that lets a notebook run where bayeslib is not installed, such as in Colab.

The notebook carries the library, and unpacks it only if it has to. So it needs
no address, and under the grader it starts no process and writes no file.
"""

import base64
import io
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import bayeslib
from bayeslib.practice.course import PACKAGE, contents, packed

# What a student's code can use. No solution is in any of these.
_CARRIED = ("core", "data", "practice", "views")
_FOR_AUTHORS = ("bayeslib/practice/authoring/", "bayeslib/practice/notebooks/")

_UNPACKING = """\
# @title Set-up: run this cell and leave it as it is.
def _unpacked(text):
    import base64, io, pathlib, tempfile, zipfile, zlib
    folder = pathlib.Path(tempfile.mkdtemp(prefix="bayeslib-"))
    zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(text)))).extractall(folder)
    return folder


def _provide_bayeslib(wanted, carried):
    import importlib.util, re, subprocess, sys
    try:
        from bayeslib import __version__ as installed
    except ImportError:
        installed = "0"
    have, need = ([int(n) for n in re.findall("[0-9]+", each)] for each in (installed, wanted))
    if have >= need:
        return
    if sys.version_info < (3, 11):
        raise RuntimeError("This notebook needs Python 3.11 or later. Google Colab has it.")
    if not importlib.util.find_spec("numpy"):
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "numpy"], check=True)
        importlib.invalidate_caches()
    for name in [name for name in sys.modules if name.split(".")[0] == "bayeslib"]:
        del sys.modules[name]
    sys.path.insert(0, str(_unpacked(carried)))
"""


def portable_code(code: str, *, chapters: Sequence[str] | None = None) -> str:
    """`code`, after code that supplies the library.

    Given `chapters`, even none, it supplies a course too: their exercises, and the explorers.
    """
    lines = [_UNPACKING, "", f'_provide_bayeslib("{bayeslib.__version__}", "{_library()}")']
    if chapters is not None:
        lines.append("from bayeslib.practice import use_course")
        lines.append(f'use_course(lambda: _unpacked("{_text(packed(chapters))}"))')
    return "\n".join([*lines, "", code])


@cache
def _library() -> str:
    files = {"bayeslib/__init__.py": (PACKAGE / "__init__.py").read_bytes()}
    for name in _CARRIED:
        files |= contents(PACKAGE / name, Path("bayeslib", name))
    return _text({name: files[name] for name in files if not name.startswith(_FOR_AUTHORS)})


def _text(files: Mapping[str, bytes]) -> str:
    """A zip that is compressed as a whole, which is much smaller than file by file."""
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return base64.b64encode(zlib.compress(stream.getvalue(), 9)).decode()
