"""Fetch the third-party files at their pinned versions, once, into the user's cache."""

import shutil
import sys
from functools import cache
from pathlib import Path

from bayeslib.book.files import BOOK, cache_folder, digest, files_under, made_once
from bayeslib.book.programs import node_program, run

TOOLS = BOOK / "tools"
NUMPY_VERSION, NUMPY_WHEEL = "2.6.0", "numpy.whl"
# The wheel's tags must be those of the Pyodide that tools/package.json pins.
WHEEL_TAGS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


@cache
def vendor() -> Path:
    """A copy of tools/ with its packages installed, and in site/ the files that a reader gets.

    Only the first call on a machine needs the network.
    """
    node_program("node")
    recipe = digest([*files_under(TOOLS), Path(__file__)])
    return made_once(cache_folder() / f"vendor-{recipe}", _fetch)


def tool(script: str, *arguments: str | Path, stdin: str = "", folder: Path | None = None) -> str:
    """What a script of tools/, or of one of its packages, prints."""
    return run(node_program("node"), script, *arguments, folder=folder or vendor(), stdin=stdin)


def _fetch(folder: Path) -> None:
    print("Fetching Python for the browser, and the site's scripts and fonts (once).", flush=True)
    shutil.copytree(TOOLS, folder, dirs_exist_ok=True)
    quietly = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
    run(node_program("npm"), "install", "--include=dev", *quietly, folder=folder)
    wheel = (f"numpy=={NUMPY_VERSION}", "--no-deps", "--only-binary=:all:", *WHEEL_TAGS)
    run(sys.executable, "-m", "pip", "download", *wheel, folder=folder)
    numpy = next(folder.glob("numpy-*.whl")).rename(folder / NUMPY_WHEEL)

    site = folder / "site"
    mathjax, pyodide = folder / "node_modules/mathjax/es5", folder / "node_modules/pyodide"
    shutil.copytree(mathjax / "output/chtml/fonts/woff-v2", site / "mathjax-fonts")
    shutil.copy(mathjax / "tex-chtml-full.js", site / "mathjax.js")
    for name in PYODIDE_FILES:
        shutil.copy(pyodide / name, site)
    halves = site / "python_stdlib.zip", site / "stdlib.zst"
    tool("pack.js", "standard_library", pyodide / "python_stdlib.zip", *halves, folder=folder)
    tool("pack.js", "library", numpy, site / "numpy.zst", folder=folder)
