"""Run the outside programs that the build needs, and say what to do when one fails."""

import os
import shutil
import subprocess
from pathlib import Path

from sphinx.errors import SphinxError


class BuildError(ValueError, SphinxError):
    """The book cannot be built. Sphinx prints the message, and no traceback."""

    category = "Cannot build the book"


def run(program: str, *arguments: str | Path, folder: Path, stdin: str = "") -> str:
    """What the program prints when run in the folder."""
    command = [program, *map(str, arguments)]
    # The book's own scripts are elsewhere, and import this folder's packages.
    env = os.environ | {"NODE_PATH": str(folder / "node_modules")}
    done = subprocess.run(
        command, cwd=folder, env=env, input=stdin, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise BuildError(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}".strip())
    return done.stdout


def node_program(name: str) -> str:
    """The path of node or npm."""
    if path := shutil.which(name):
        return path
    raise BuildError(
        f"Building the book needs Node.js 20 or later with npm, and {name} is not on PATH. "
        "Install both from https://nodejs.org (or with `brew install node`, "
        "`winget install OpenJS.NodeJS.LTS` or `sudo apt install nodejs npm`), then try again."
    )
