"""Compile and compress Python for the page. Bytecode must be made by the Python that will run it.

An archive is compressed whole, with Zstandard, which saves a third on a zip's file-by-file deflate.
"""

import sys
from importlib import import_module
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files = dict[str, bytes]
NO_DOCSTRINGS = 2

# What worker.js needs before it can unpack anything else.
compress = import_module("compression.zstd").compress
import_module("encodings.cp437")
STARTERS = set(sys.modules)
# What NumPy, markdown-it and bayeslib go on to import. The rest stays source, which is smaller.
USED = """csv ctypes datetime decimal difflib fractions hashlib html importlib.resources numbers
pickle pkgutil platform runpy secrets statistics symtable sysconfig urllib.parse"""


def standard_library(files: Files) -> list[bytes]:
    """A zip of just enough to start Python, and the rest, which downloads while it starts."""
    for name in USED.split():
        import_module(name)
    first: Files = {}
    rest: Files = {}
    for name, content in files.items():
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        part = first if module in STARTERS else rest
        used = module in sys.modules
        part.update(
            {f"{name}c": _compiled(name, content, NO_DOCSTRINGS)} if used else {name: content}
        )
    return [_zipped(first, ZIP_DEFLATED), compress(_zipped(rest), 22)]


def library(files: Files) -> list[bytes]:
    """A third party's packages, as bytecode and compiled extensions alone, without their tests."""
    needed = [name for name in files if "tests" not in name.split("/")]
    packed = {name: files[name] for name in needed if name.endswith(".so")}
    sources = [name for name in needed if name.endswith(".py")]
    packed |= {f"{name}c": _compiled(name, files[name], NO_DOCSTRINGS) for name in sources}
    return [compress(_zipped(packed), 22)]


def own_code(files: Files) -> list[bytes]:
    """Source with its bytecode, since exercises quote their own. It is packed at every edit."""
    sources = [name for name in files if name.endswith(".py")]
    compiled = {cache_from_source(name): _compiled(name, files[name]) for name in sources}
    return [compress(_zipped(files | compiled), 12)]


def unzipped(path: str) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: Files, method: int = ZIP_STORED) -> bytes:
    # Like files lie together, where they compress best.
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name in sorted(files, key=lambda name: (Path(name).suffix, name)):
            archive.writestr(ZipInfo(name), files[name], method, 9)
    return buffer.getvalue()


def _compiled(name: str, source: bytes, optimize: int = 0) -> bytes:
    Path("/source.py").write_bytes(source)
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    compile("/source.py", "/compiled", name, True, optimize, unchecked)
    return Path("/compiled").read_bytes()
