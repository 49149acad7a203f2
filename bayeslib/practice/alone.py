"""Running an answer's code by itself: in the page, and by `%%alone` in a notebook from the page.

Both go through `answer_from`, so neither can give an answer that the other does not.
"""

import ast
import builtins
import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from bayeslib.practice.answers.libraries import libraries_restored
from bayeslib.practice.answers.running import Printout, run, run_by_row, workspace

MAGIC = "%%alone"
REMARK = "# This cell runs alone, as in the page. To share its names, delete its first line.\n"

_CHECK = re.compile(r"^(?=(?:handout\.|paper\.)?check\()", re.MULTILINE)


def answer_from(
    variable: str, setup: str, code: str, earlier: Mapping[str, Any], handout: object
) -> object:
    """What `code` leaves in `variable`, given the usual imports, `setup` and `earlier` parts."""
    # IPython makes `display` a built-in, so the page needs one too.
    names = workspace() | {"display": getattr(builtins, "display", print), **earlier}
    run(setup, names := names | {"handout": handout, "paper": handout})
    for name in ("handout", "paper"):  # They were there only to fetch the student's own set-up.
        if names.get(name, names) is handout:
            del names[name]
    run_by_row(code, names)
    if variable not in names:
        raise NameError(f"the code must define {variable}")
    return names[variable]


def add_magic() -> None:
    """Teach IPython `%%alone`, if it is running."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.register_magic_function(_alone, "cell", MAGIC.lstrip("%"))


def _alone(line: str, cell: str) -> None:
    """Run the cell by itself, keep the first name on its line, and borrow the others."""
    (variable, *borrowed), notebook = line.split(), sys.modules["IPython"].get_ipython().user_ns
    end = max((found.start() for found in _CHECK.finditer(cell)), default=len(cell))
    setup, _, code = cell[:end].partition(REMARK)
    check = compile(ast.Interactive(ast.parse(cell[end:]).body), "<check>", "single")
    earlier = {name: notebook.get(name, ...) for name in borrowed}
    handout = notebook.get("handout", notebook.get("paper"))
    notebook[variable] = ...
    with libraries_restored():
        printout = Printout()
        try:
            with redirect_stdout(printout), redirect_stderr(printout):
                notebook[variable] = answer_from(variable, setup, code, earlier, handout)
        finally:
            sys.stdout.write(printout.getvalue())
        exec(check, notebook)
