"""Make the chapters run on the Python that is building them, whatever kernels are installed."""

import json
import os
from pathlib import Path

from docutils import nodes
from ipykernel.kernelspec import get_kernel_dict
from myst_nb.sphinx_ import NbMetadataCollector  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.config import Config

from bayeslib.book.programs import BuildError
from bayeslib.practice.course import course_folder

KERNEL = "bayeslib-book"


def use_this_python(app: Sphinx, config: Config) -> None:
    """Describe a kernel in the build folder, and send every notebook to it."""
    home = Path(app.doctreedir) / "jupyter"
    # BAYESLIB_BOOK makes explore() give plain HTML. IPYTHONDIR keeps out personal start-up files.
    environment = {"BAYESLIB_BOOK": str(course_folder()), "IPYTHONDIR": str(home / "ipython")}
    spec = home / "kernels" / KERNEL / "kernel.json"
    spec.parent.mkdir(parents=True, exist_ok=True)
    # Each kernel would warn that its traffic on localhost, the book's public text, is unencrypted.
    command = get_kernel_dict(extra_arguments=["--IPKernelApp.log_level=ERROR"])
    spec.write_text(json.dumps(command | {"env": environment}))
    os.environ["JUPYTER_PATH"] = str(home)
    config.nb_kernel_rgx_aliases = {".*": KERNEL}


def refuse_failed_cells(app: Sphinx, page: nodes.document) -> None:
    """Stop the build, with or without -W. myst-nb has just shown the traceback."""
    execution = NbMetadataCollector.get_exec_data(app.env, app.env.docname)
    if execution and not execution["succeeded"]:
        raise BuildError(f"A cell of {app.env.docname} failed.")
