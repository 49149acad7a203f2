"""A Python that has NumPy and nothing else, for notebooks that carry their own code."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np


def code_of(notebook):
    """The code cells, but for the explorers and `%%alone`, which need IPython."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    kept = (cell for cell in cells if not cell["id"].startswith("explorer"))
    return [re.sub("^%%alone.*", "", "".join(cell["source"])) for cell in kept]


def run_bare(folder, *cells, options=("-S",)):
    """The lines printed. What is installed is in `folder`/site, and /temp is for scratch."""
    for name in ("site", "temp"):
        (folder / name).mkdir(exist_ok=True)
    for installed in Path(np.__file__).parents[1].glob("numpy*"):
        (folder / "site" / installed.name).symlink_to(installed)
    done = subprocess.run(
        [sys.executable, "-X", "utf8", *options, "-"],
        input="\n".join(cells),
        cwd=folder,
        env={"PYTHONPATH": str(folder / "site"), "TMPDIR": str(folder / "temp")},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.splitlines()
