"""Opening a handout in the page, blank or worked on. None of its code is run."""

import re
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from typing import get_args

from bayeslib.practice.alone import MAGIC, REMARK
from bayeslib.practice.files import is_plain_name
from bayeslib.practice.kinds import KINDS, kind_of
from bayeslib.practice.kinds.kind import MALFORMED
from bayeslib.practice.kinds.written import PICTURE
from bayeslib.practice.notebooks.cells import FROM_THE_PAGE, UNWRITTEN, Cell, fenced, text_label
from bayeslib.practice.notebooks.handout import Handout
from bayeslib.practice.notebooks.ipynb import (
    STAMP,
    STUDENT_ID,
    UnreadableFileError,
    is_code,
    is_handout,
    is_practice,
    read_cells,
    student_ids,
)
from bayeslib.practice.notebooks.work import GIVEN, TEXT_LABEL
from bayeslib.practice.paper import NewerFormatError, unpack
from bayeslib.practice.problem import Question, Scale

MOST_EXERCISES = 300
MOST_TEXT = 500_000

_PAPER = re.compile(STAMP.pattern + r"""\s*,[^"']{1,80}["']([\w+/=]*)["']""")
_HEADING = re.compile(r"## (\d{1,3})\. .*\n\n\*(\d{1,9}(?:\.\d{1,9})?(?:e[+-]\d\d)?) points?\*")
_CHECK = re.compile(
    r"""^(?:handout|paper)\.check\( *["']([\w-]+)\.?([a-z]?)["'] *,(.*)\) *(?:#.*)?$""",
    re.MULTILINE,
)
_QUESTION = re.compile(r'(?:handout|paper)\.question\("[\w-]+"\)')
# How the title's paragraphs begin, in every release. They tell how to work in Jupyter.
_INSTRUCTIONS = (
    *("**No Jupyter?", "Type your student id", "- Put each answer"),
    *("- `handout.check`", "- `paper.check`", "- When you have finished"),
)
_DAMAGED = "has a set-up cell that was changed or damaged. Download the handout again"


@dataclass(frozen=True)
class Opened:
    """A handout, the id in it if it has just one, and by label the code of each answer begun."""

    handout: Handout
    student_id: str
    answers: dict[str, dict[str, str]]


def reopened(data: bytes) -> Opened:
    """All that a file holds. A cell that is neither the handout's nor an answer becomes a note."""
    cells = read_cells(data)
    code = [cell["source"] for cell in cells if is_code(cell)]
    stamp, packed = _paper_in("\n".join(code))
    questions = _questions_in(packed)
    handout, answers = _sorted_out(cells, Handout(stamp, packed, {}, {}), questions)
    texts = [*(f"{q.markdown}{q.setup}" for q in questions.values()), *handout.notes.values()]
    texts += [source for each in answers.values() for source in each.values()]
    if len(questions) > MOST_EXERCISES or len(PICTURE.sub("", "".join(texts))) > MOST_TEXT:
        raise UnreadableFileError(
            f"has more than this page can show: {MOST_EXERCISES} questions, or {MOST_TEXT:,} "
            "characters of text and code. Open it in Jupyter"
        )
    ids = student_ids(code)
    return Opened(handout, ids[0] if len(ids) == 1 else "", answers)


def _paper_in(code: str) -> tuple[str, str]:
    if found := _PAPER.search(code):
        return found[1], found[2]
    if "Paper(" in code or is_handout(code):
        raise UnreadableFileError(_DAMAGED)
    if is_practice(code):
        raise UnreadableFileError(
            "is a chapter's practice notebook, not an assignment. Its exercises are in that chapter"
        )
    raise UnreadableFileError("is a notebook, but not the handout of an assignment")


def _questions_in(packed: str) -> dict[str, Question]:
    """Each exercise's first variant, once all are known to be sound."""
    try:
        variants = {name: [*map(Question.from_data, each)] for name, each in unpack(packed).items()}
        sound = (q.id == name and _is_sound(q) for name, each in variants.items() for q in each)
        if variants and all(sound):
            return {name: each[0] for name, each in variants.items()}
    except NewerFormatError:
        raise UnreadableFileError(
            "was made by a newer bayeslib than this book was. Open it in Jupyter or Colab"
        ) from None
    except MALFORMED:
        pass
    raise UnreadableFileError(_DAMAGED)


def _is_sound(question: Question) -> bool:
    texts = [getattr(question, each.name) for each in fields(question) if each.type is str]
    return (
        all(isinstance(text, str) for text in (*texts, *question.labels, *question.calls))
        and all(isinstance(each, str) and each.isidentifier() for each in question.letters)
        and all(is_plain_name(n) and type(data) is bytes for n, data in question.files.items())
        and question.kind in KINDS
        and question.scale in get_args(Scale)
        and question.variable.isidentifier()
        and 0 < question.points < float("inf")
        and all(map(_is_sound, question.parts))
    )


def _sorted_out(
    cells: list[Cell], handout: Handout, questions: dict[str, Question]
) -> tuple[Handout, dict[str, dict[str, str]]]:
    """The handout with its points, givens and notes, and the answers."""
    points = {name: asked.points for name, asked in questions.items()}
    numbered = dict(enumerate(questions, 1))
    givens: dict[str, str] = {}
    answers: defaultdict[str, dict[str, str]] = defaultdict(dict)
    notes: defaultdict[str, list[str]] = defaultdict(list)
    within, unwritten = "", None
    for cell in cells:
        source, label, unwritten = cell["source"].strip("\n"), unwritten, None
        if is_code(cell):
            check = next(reversed([*_CHECK.finditer(source)]), None)
            asked = _checked_by(check, questions)
            within = asked.id if asked else within
            if lines := GIVEN.findall(source):
                givens[within] = "\n".join(lines)
            if check and asked and (code := _answer_in(source, check, asked)):
                # As in marking, the last answer counts.
                notes[within].append(fenced(answers[within].get(check[2], "")))
                answers[within][check[2]] = code
            elif not (asked or STAMP.search(source) or _QUESTION.fullmatch(source)):
                source = source.removeprefix(questions[within].setup if within else "")
                notes[within].append(fenced(STUDENT_ID.sub("", GIVEN.sub("", source))))
        elif (heading := _HEADING.match(source)) and int(heading[1]) in numbered:
            within = numbered[int(heading[1])]
            points[within] = float(heading[2])  # Format 1 has them nowhere else.
            rest = source[heading.end() :].replace(questions[within].markdown, "")
            notes[within].append(rest.strip())
        elif within and (above := TEXT_LABEL.match(source)):
            unwritten = above[1] or ""
            notes[within].append(source.replace(text_label(unwritten), "").strip())
        elif label is None or not (written := questions[within].answers.get(label)):
            notes[within].append(_added_text(source, handout.name))
        elif prose := source.replace(UNWRITTEN, "").strip():
            answers[within][label] = kind_of(written).code_for(written, prose)
    kept = {name: text for name, each in notes.items() if (text := "\n\n".join(filter(None, each)))}
    return replace(handout, points=points, givens=givens, notes=kept), dict(answers)


def _checked_by(check: re.Match[str] | None, questions: dict[str, Question]) -> Question | None:
    """The question or the part that a check is for."""
    if not (check and (whole := questions.get(check[1]))):
        return None
    return whole.answers.get(check[2]) if check[2] else whole


def _answer_in(source: str, check: re.Match[str], asked: Question) -> str:
    """A cell less its set-up and its check, or nothing if it is as it was handed out."""
    checked = check[3].strip()
    in_its_place = "" if checked == asked.variable else f"{asked.variable} = {checked}"
    code = source[: check.start()] + in_its_place + source[check.end() :]
    code = re.sub(rf"\A{MAGIC}.*\n", "", code).replace(REMARK, "", 1).removeprefix(asked.setup)
    code = GIVEN.sub("", code).lstrip("\n").removeprefix(f"# ({check[2]})\n").rstrip()
    return "" if code == asked.starter else code


def _added_text(markdown: str, name: str) -> str:
    """A text cell, less what bayeslib wrote in it."""
    title, _, rest = markdown.partition("\n")
    if title == f"# {name}":
        paragraphs = re.split(r"\n\n|\n(?=- )", rest.strip())
        markdown = "\n\n".join(each for each in paragraphs if not each.startswith(_INSTRUCTIONS))
    return "" if markdown.startswith(FROM_THE_PAGE) else markdown.strip()
