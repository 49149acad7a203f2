"""Canvas, as in its lib/content_zipper.rb and lib/gradebook_importer.rb."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from bayeslib.grading.handins.archives import File
from bayeslib.grading.handins.history import HandIn, Label, labelled
from bayeslib.grading.platforms.folders import is_notebook
from bayeslib.grading.platforms.roster import Column, Roster, fitting, letters, rows_by_account
from bayeslib.grading.sheets import Sheet, number_in
from bayeslib.practice.notebooks.cells import markdown_cell, notebook_of, notebook_text

_REST = (
    r"(?P<late>LATE_|late_)?(?P<account>[1-9]\d*|anon_[^\W_]+)"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|text\.html|link\.html)"
)
_FILE = re.compile(rf"(?:(?=(?:LATE_)?anon_)|(?P<name>.*?)_){_REST}")
_NUMBERED_GROUP = re.compile(rf"(?P<name>.*?_\d+)_{_REST}")
_TITLE = re.compile(r"(.*) \(\d+\)")
_IDS = ("id", "sis user id", "sis login id", "integration id")
_NEEDED = (*_IDS, "root account", "section")
_FORMULA = re.compile(r'<math [^>]*data-latex="([^"]*)".*?</math>', re.S)


def labels(files: Sequence[File], known: Callable[[str], bool]) -> dict[File, Label]:
    """A download holds one attempt for each student, and attachments are numbered as they come."""
    names = {file: _likelier(match, known) for file, match in fitting(_FILE, files).items()}
    if not _numbers_are_canvas_ids(names):
        return {}
    attempts = {
        f: (f.path.parts[: f.path.parts.index(m[0])], m["account"]) for f, m in names.items()
    }
    attachments = defaultdict(list)
    for file, match in names.items():
        attachments[attempts[file]].append(int(match["attachment"] or 0))
    return {
        file: labelled(
            "Canvas",
            match["name"],
            match["account"],
            attempt=(first := min(attachments[attempts[file]])),
            late=bool(match["late"]),
            team=str(first or ""),  # members who are graded one by one each get the same file
        )
        for file, match in names.items()
    }


def roster(sheet: Sheet) -> Roster | None:
    names = sheet.names
    if names[:2] != ["student", "id"] and names[:3] != ["lastname", "firstname", "id"]:
        return None
    key = names.index("id")
    possible = next((row for row in sheet.rows if letters(row[0]) == "pointspossible"), None)
    columns = [
        Column(index, titled[1], number_in(possible[index]) if possible else None)
        for index, heading in enumerate(sheet.header)
        if (titled := _TITLE.fullmatch(heading.strip()))
    ]
    ids = [index for index, name in enumerate(names) if name in _IDS]
    needs = [n for n, name in enumerate(names) if n < key or name in _NEEDED]
    return Roster("Canvas", sheet, rows_by_account(sheet, key), range(key), ids, columns, needs)


def feedback_names(hand_in: HandIn) -> list[str]:
    """As `infer_comment_context_from_filename` reads them, in app/models/abstract_assignment.rb.

    It takes the first two numbers between underscores, or the two words after "anon". The
    student gets the file under that attachment's name, so only a notebook's will do.
    """
    owner = hand_in.label.owner
    name = re.sub(r"^(?=\d*$|anon$)", "student", letters(owner.name))
    whose = owner.account if owner.account.startswith("anon_") else f"{name}_{owner.account}"
    notebook = re.compile(rf"(?:^|_){owner.account}_(\d+)_.*\.ipynb$", re.I)
    found = filter(None, (notebook.search(upload.name) for upload in hand_in.uploads))
    return [f"{whose}_{attachment[1]}_feedback.ipynb" for attachment in found][:1]


def as_notebook(page: str) -> str:
    """A page as one block of HTML in a text cell. Jupyter drops MathML, so formulas are LaTeX."""

    def latex(formula: re.Match[str]) -> str:
        source = " ".join(unquote(formula[1]).split())
        return "$" + source.replace("<", r"\lt ").replace(">", r"\gt ") + "$"

    body = page.partition("<main>")[2].rpartition("</main>")[0]
    body = _FORMULA.sub(latex, body.replace("$", "<span>&#36;</span>")).replace("\n", "&#10;")
    return notebook_text(notebook_of([markdown_cell("feedback", f"<div>{body}</div>")]))


def _likelier(plain: re.Match[str], known: Callable[[str], bool]) -> re.Match[str]:
    """In `team_2_1001_50001_hw` the account is 1001, but in `doe_1001_50001_2_hw` it is too."""
    if not (group := _NUMBERED_GROUP.fullmatch(plain[0])):
        return plain
    if known(plain["account"]) != known(group["account"]):
        return plain if known(plain["account"]) else group
    short = len(plain["account"]) < 3 and len(group["attachment"] or "text") > 2
    return group if short else plain


def _numbers_are_canvas_ids(names: dict[File, re.Match[str]]) -> bool:
    """Plain names can hold two numbers too, but in Canvas's each stands for one student or file."""
    students = {(match["account"], match["name"]) for match in names.values()}
    uploads = {
        (match["attachment"], match["file"], file.size if file.path.name == match[0] else 0)
        for file, match in names.items()
        if match["attachment"]
    }
    one_student = len(students) == 1 and sum(map(is_notebook, names)) > 3
    return not one_student and all(
        2 * len({each[0] for each in things}) > len(things)
        for things in (students, uploads)
        if things
    )
