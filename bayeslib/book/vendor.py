"""Fetch the third-party files at their pinned versions, once, into the user's cache."""

import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from bayeslib.book.files import BOOK, cache_folder, digest, files_under, made_once
from bayeslib.book.programs import node_program, run

TOOLS = BOOK / "tools"
NUMPY_VERSION = "2.6.0"
# The wheel's tags must be those of the Pyodide that tools/package.json pins.
WHEEL_TAGS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


@dataclass(frozen=True)
class Vendor:
    """A copy of tools/ with its packages installed, and in `site` the files a reader gets."""

    folder: Path

    @property
    def site(self) -> Path:
        return self.folder / "site"

    @property
    def modules(self) -> Path:
        return self.folder / "node_modules"

    @property
    def numpy_wheel(self) -> Path:
        return next(self.folder.glob("numpy-*.whl"))

    def tool(self, script: str, *arguments: str | Path, stdin: str = "") -> str:
        """What one of the scripts of tools/ prints."""
        return run(node_program("node"), script, *arguments, folder=self.folder, stdin=stdin)

    def pack(self, job: str, files: dict[str, bytes], *outputs: Path) -> None:
        """Have a function of tools/packing.py make Python files ready for the page."""
        with TemporaryDirectory() as folder:
            with ZipFile(given := Path(folder, "given.zip"), "w") as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
            self.tool("pack.js", job, given, *outputs)


@cache
def vendor() -> Vendor:
    """The third-party files. Only the first call on a machine needs the network."""
    node_program("node")
    recipe = digest([*files_under(TOOLS), Path(__file__)])
    return Vendor(made_once(cache_folder() / f"vendor-{recipe}", _fetch))


def _fetch(folder: Path) -> None:
    print("Fetching Python for the browser, and the site's scripts and fonts (once).", flush=True)
    shutil.copytree(TOOLS, folder, dirs_exist_ok=True)
    quietly = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
    run(node_program("npm"), "install", "--include=dev", *quietly, folder=folder)
    wheel = (f"numpy=={NUMPY_VERSION}", "--no-deps", "--only-binary=:all:", *WHEEL_TAGS)
    run(sys.executable, "-m", "pip", "download", *wheel, folder=folder)

    fetched = Vendor(folder)
    fetched.tool("bundle.js", "esm", fetched.site / "fonts", "fonts.css")
    _add_mathjax(fetched)
    _add_python(fetched)


def _add_mathjax(fetched: Vendor) -> None:
    mathjax = fetched.modules / "mathjax/es5"
    shutil.copytree(mathjax / "output/chtml/fonts/woff-v2", fetched.site / "mathjax-fonts")
    shutil.copy(mathjax / "tex-chtml-full.js", fetched.site / "mathjax.js")


def _add_python(fetched: Vendor) -> None:
    pyodide, site = fetched.modules / "pyodide", fetched.site
    for name in PYODIDE_FILES:
        shutil.copy(pyodide / name, site)
    halves = site / "python_stdlib.zip", site / "stdlib.zst"
    fetched.tool("pack.js", "standard_library", pyodide / "python_stdlib.zip", *halves)
    with ZipFile(fetched.numpy_wheel) as wheel:
        numpy = {name: wheel.read(name) for name in wheel.namelist() if _runs_in_a_page(name)}
    fetched.pack("library", numpy, site / "numpy.zst")


def _runs_in_a_page(name: str) -> bool:
    return name.endswith((".py", ".so")) and "tests" not in name.split("/")
