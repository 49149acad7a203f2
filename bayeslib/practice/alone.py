"""Running an answer's code by itself: in the page, and by `%%alone` in a notebook from the page.

Both go through `answer_from`, so neither can give an answer that the other does not.
"""

import ast
import builtins
import re
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress

from bayeslib.practice.answers.libraries import libraries_restored
from bayeslib.practice.answers.running import Printout, run, workspace
from bayeslib.practice.problem import Question

MAGIC = "%%alone"
SET_UP = "from bayeslib.practice.alone import add_magic\n\nadd_magic()"
NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)

_REMARK = "# This cell runs alone, as in the page. To share its names, delete its first line.\n"
_CHECK = re.compile(r"^(?=(?:paper\.)?check\()", re.MULTILINE)
_PLAIN = (ast.Module, ast.Assign, ast.Dict, ast.Constant, ast.expr_context)


def answer_from(variable: str, setup: str, code: str, paper: object = None) -> object:
    """What `code` leaves in `variable`, given only the usual imports and `setup`'s names."""
    # IPython makes `display` a built-in, so the page needs one too.
    names = workspace() | {"display": getattr(builtins, "display", print), "paper": paper}
    run(setup, names)
    if names.get("paper", names) is paper:  # It is there only to fetch the student's own set-up.
        del names["paper"]
    run(code, names)
    if variable not in names:
        raise NameError(f"the code must define {variable}")
    return names[variable]


def is_plain(question: Question, code: str) -> bool:
    """Whether the code only gives the question's own variables values that are written out."""
    own = {each.variable for each in (question, *question.parts)}
    with suppress(*NOT_PYTHON):
        return all(
            node.id in own if isinstance(node, ast.Name) else isinstance(node, _PLAIN)
            for node in ast.walk(ast.parse(code))
        )
    return False


def cell_source(
    question: Question, setup: str, code: str, check: str, *, alone: bool, note: str = ""
) -> str:
    """An answer's cell. With `alone`, code that could touch another answer runs by itself."""
    if alone and code != question.starter and not is_plain(question, code):
        note, code = f"{MAGIC} {question.variable}\n{note}", _REMARK + code
    spacing = "\n\n\n" if any(each.calls for each in (question, *question.parts)) else "\n\n"
    return note + spacing.join(filter(None, [setup, code, check]))


def without_magic(source: str) -> str:
    """A cell as it would be if it did not run alone."""
    return re.sub(rf"\A{MAGIC}.*\n", "", source).replace(_REMARK, "", 1)


def add_magic() -> None:
    """Teach IPython `%%alone`, if it is running."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.register_magic_function(_alone, "cell", MAGIC.lstrip("%"))


def _alone(line: str, cell: str) -> None:
    """Run the cell by itself, keep the one variable that is named, and then run its check."""
    variable, notebook = line.strip(), sys.modules["IPython"].get_ipython().user_ns
    end = max((found.start() for found in _CHECK.finditer(cell)), default=len(cell))
    setup, _, code = cell[:end].partition(_REMARK)
    # As at a prompt, so that the check's verdict is shown.
    check = compile(ast.Interactive(ast.parse(cell[end:]).body), "<check>", "single")
    notebook[variable] = ...
    with libraries_restored():
        printout = Printout()
        try:
            with redirect_stdout(printout), redirect_stderr(printout):
                notebook[variable] = answer_from(variable, setup, code, notebook.get("paper"))
        finally:
            sys.stdout.write(printout.getvalue())
        exec(check, notebook)
