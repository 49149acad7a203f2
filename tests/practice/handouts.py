"""Handouts of both formats, as the page is given them."""

import base64
import json
from pathlib import Path

from bayeslib.book.browser import call
from bayeslib.practice.answers.running import IMPORTS
from bayeslib.practice.notebooks.handout import handout
from bayeslib.practice.problem import Question

FIXTURES = Path(__file__).parents[1] / "grading/fixtures"
WORKED = {1: FIXTURES / "format-1/ann.ipynb", 2: FIXTURES / "format-2/s100.ipynb"}
PREAMBLE = f"{IMPORTS}\nfrom bayeslib.practice import check, hint, progress, question, solution"
STAMP = "quiz#0123456789ab"


def job(name, *arguments):
    """What the page gets from Python."""
    return json.loads(call(name, json.dumps(arguments)))


def opened(notebook):
    """A notebook as bytes, text or data."""
    data = json.dumps(notebook) if isinstance(notebook, dict) else notebook
    encoded = base64.b64encode(data.encode() if isinstance(data, str) else data)
    return job("homework.open_file", encoded.decode())


def question(name="share", **fields):
    usual = {"title": name, "level": "core", "kind": "number", "prompt": "How many?"}
    usual["has_options"] = fields.get("kind") == "choice"
    return Question(**usual | {"id": name, "variable": name, "starter": f"{name} = ..."} | fields)


def handout_of(*questions):
    return handout(STAMP, {q.id: 1 for q in questions}, {q.id: [q] for q in questions})


def with_sources(path, change):
    """A notebook's data, with `change` applied to each cell's text."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = change("".join(cell["source"]))
    return notebook
