"""Code that lets a notebook run where bayeslib is not installed, such as in Colab.

The notebook carries the modules that it imports, and unpacks them only if it has to. So it needs
no address, and under the grader it starts no process and writes no file.
"""

import base64
import io
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import bayeslib
from bayeslib.practice.course import PACKAGE, packed

_IMPORT = re.compile(r"^ *(?:from|import) (bayeslib[\w.]*)(?: import (\([^)]*|.*))?", re.MULTILINE)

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


def portable_code(code: str, *, also_for: str = "", chapter: str = "") -> str:
    """`code`, after code that supplies what it and `also_for` import, and a chapter's exercises."""
    course = packed([chapter]) if chapter else {}
    declarations = [content.decode() for name, content in course.items() if name.endswith(".py")]
    library = _modules("\n".join(["import bayeslib.data", code, also_for, *declarations]))
    lines = [_UNPACKING, "", f'_provide_bayeslib("{bayeslib.__version__}", "{_text(library)}")']
    if course:
        lines.append("from bayeslib.practice import use_course")
        lines.append(f'use_course(lambda: _unpacked("{_text(course)}"))')
    return "\n".join([*lines, "", code])


def _modules(code: str) -> dict[str, bytes]:
    """The package's files that `code` needs, by their paths."""
    needed: dict[Path, bytes] = {}
    waiting = list(_imported(code))
    while waiting:
        if (path := waiting.pop()) not in needed:
            needed[path] = path.read_bytes()
            waiting += _imported(needed[path].decode())
    for folder in {path.parent for path in needed}:
        # A package that is only on the way to a module need not import the rest of itself.
        needed.setdefault(folder / "__init__.py", b"")
        needed |= {path: path.read_bytes() for path in folder.glob("*.*") if path.suffix != ".py"}
    return {path.relative_to(PACKAGE.parent).as_posix(): needed[path] for path in needed}


def _imported(code: str) -> Iterator[Path]:
    for module, names in _IMPORT.findall(code):
        place = PACKAGE.parent.joinpath(*module.split("."))
        for each in (place, *(place / name for name in re.findall(r"\w+", names))):
            yield from filter(Path.is_file, (each.with_suffix(".py"), each / "__init__.py"))


def _text(files: Mapping[str, bytes]) -> str:
    """A zip that is compressed as a whole, which is much smaller than file by file."""
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return base64.b64encode(zlib.compress(stream.getvalue(), 9)).decode()
