"""A question's work: the cells from its heading to the next, and what the student wrote in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bayeslib.practice.alone import MAGIC, REMARK
from bayeslib.practice.kinds.parts import GATHERING
from bayeslib.practice.notebooks.cells import UNWRITTEN, fenced, is_text, text_label
from bayeslib.practice.problem import Question, answer_id

TEXT_LABEL = re.compile(r"\*\*Your answer(?: to \(([a-z])\))?\.\*\*")
GIVEN = re.compile(r'^\w+ = (?:handout|paper)\.given\("[\w-]+", "\w+"\)$', re.MULTILINE)

_BLOCK = re.compile(rf"^(?=# \([a-z]\)|{re.escape(GATHERING)})", re.MULTILINE)
_NAMED = re.compile(
    r"""^(?:def +(\w+)|(\w+) *[:=\[])|\b(?:check|question)\( *["']([\w-]+)""", re.MULTILINE
)
# The lines that frame any question, in every release, and calls that only ask for help.
_FRAME = re.compile(
    rf"{GIVEN.pattern}|{MAGIC} .*|## Your progress|\*[\d.e+-]+ points?\*|\*[\w-]+\* · `[\w-]+`"
    r"|(?:handout\.|paper\.)?(?:hint|question|progress|solution)\([^()]*\)"
    r"|from bayeslib\.practice import save_files|save_files\(.*"
    r"|# [\w-]+ has the numbers of draw \d+\."
)


@dataclass(frozen=True)
class Source:
    """A cell or a piece of one: the number of its code cell, or 0 for text.

    With a `label`, it is the place for that part's answer.
    """

    code_cell: int
    text: str
    label: str = ""


@dataclass(frozen=True)
class Work:
    """One question's cells in one notebook."""

    question: Question
    heading: str
    cells: Sequence[Source]

    def pieces_for(self, label: str) -> list[Source]:
        """All that could hold this answer: everything but the places for the other parts."""
        return [each for each in self._pieces if each.label in ("", label)]

    def added(self, label: str) -> list[str]:
        """The lines there that were not handed out."""
        return [line for each in self.pieces_for(label) for line in self._added_to(each)]

    def prose(self, label: str, *, with_code: bool) -> str:
        """What the student wrote in the place for this answer, as Markdown."""
        own = (each for each in self._pieces if each.label == label and self._added_to(each))
        texts = (fenced(x.text) * with_code if x.code_cell else x.text for x in own)
        text = "\n\n".join(filter(None, texts))
        return text.replace(text_label(label), "").replace(UNWRITTEN, "").strip()

    @property
    def shown(self) -> list[Source]:
        """The cells in which the student wrote something."""
        return [each for each in self.cells if self._added_to(each)]

    def _added_to(self, source: Source) -> list[str]:
        lines = (line.strip() for line in source.text.splitlines())
        own = (line for line in lines if _gist(line) not in self._handed_out)
        return [line for line in own if line and not _FRAME.fullmatch(line)]

    @cached_property
    def _pieces(self) -> list[Source]:
        """A part's code runs from its label to its cell's end, and its prose to the next label."""
        pieces, written = [], ""
        for cell in self.cells:
            if not cell.code_cell and (found := TEXT_LABEL.match(cell.text)):
                written = found[1] or ""
            for text in _BLOCK.split(cell.text) if cell.code_cell else [cell.text]:
                label = text[3:4] if cell.code_cell and text.startswith("# (") else ""
                label = label if label in self.question.answers else ""
                written = "" if label else written
                pieces.append(Source(cell.code_cell, text, label if cell.code_cell else written))
        return pieces

    @cached_property
    def _handed_out(self) -> set[str]:
        whole = self.question
        texts = [self.heading, whole.markdown, whole.setup, whole.starter, REMARK, UNWRITTEN]
        for label, each in {"": whole, **whole.answers}.items():
            texts += [text_label(label), *_checks(whole, label, each)]
        return {_gist(line.strip()) for text in texts for line in text.splitlines()}


def _gist(line: str) -> str:
    """A line less the data of its pictures, which the grader may have shrunk."""
    return re.sub(r"\(data:[^)]*\)", "", line)


def _checks(whole: Question, label: str, asked: Question) -> Iterator[str]:
    name = f'"{answer_id(whole.id, label)}"'
    for given in (f"{name}, {asked.variable}", *[name] * is_text(asked)):
        yield from (f"{owner}check({given})" for owner in ("", "handout.", "paper."))
        yield f"check({given}, draw={whole.draw})"


def work_on(questions: Sequence[Question], cells: Sequence[Source]) -> list[Work]:
    """Each question's work. A cell that sets or checks its answer is part of it, wherever it is."""
    headings = {f"## {number}. {each.title}": each.id for number, each in enumerate(questions, 1)}
    opened = [
        None if c.code_cell else headings.get(c.text.partition("\n")[0].strip()) for c in cells
    ]
    names = {each.variable: whole.id for whole in questions for each in (whole, *whole.parts)}
    names |= {each.id: each.id for each in questions}
    found: dict[str, list[Source]] = {each.id: [] for each in questions}
    within: list[str] = []
    for cell, opens in zip(cells, opened, strict=True):
        mentions = map("".join, _NAMED.findall(cell.text) if cell.code_cell else ())
        named = [names[each] for each in mentions if each in names]
        # A question that has lost its heading starts where it is first named.
        within = [opens] if opens else [each for each in named if each not in opened] or within
        for exercise_id in dict.fromkeys([*within, *named]):
            found[exercise_id].append(cell)
    asked = zip(questions, headings, strict=True)
    return [Work(each, heading, found[each.id]) for each, heading in asked]
