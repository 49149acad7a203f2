"""A question's work: the cells from its heading to the next, and what the student wrote in them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bayeslib.practice.alone import MAGIC, REMARK
from bayeslib.practice.kinds.parts import GATHERING
from bayeslib.practice.kinds.written import PICTURE
from bayeslib.practice.notebooks.cells import FROM_THE_PAGE, UNWRITTEN, fenced, is_text, text_label
from bayeslib.practice.problem import Question, answer_id

TEXT_LABEL = re.compile(r"\*\*Your answer(?: to \(([a-z])\))?\.\*\*")
GIVEN = re.compile(r'^\w+ = (?:handout|paper)\.given\("[\w-]+", "\w+"\)$', re.MULTILINE)

_BLOCK = re.compile(rf"^(?=# \([a-z]\)|{re.escape(GATHERING)})", re.MULTILINE)
_SET = re.compile(r"(?:def|for) +(\w+(?:, *\w+)*)|(\w+(?:, *\w+)*) *[:=\[]")
# It starts at the bracket, which is quick to find among the data of a set-up cell.
_CHECKED = re.compile(r"""\((?:(?<=\bcheck\()|(?<=\bquestion\()) *["']([\w-]+)""")
_ASIDE = re.compile(r"#.*|\bprint\(.*")
_ROW = re.compile(r'"[^"]*": [^#]*')
# The lines that frame any question, in every release, and calls that only ask for help.
_FRAME = re.compile(
    rf"{GIVEN.pattern}|{MAGIC} .*|## Your progress|\*[\d.e+-]+ points?\*|\*[\w-]+\* · `[\w-]+`"
    r"|(?:handout\.|paper\.)?(?:hint|question|progress|solution)\([^()]*\)"
    r"|from bayeslib\.practice import save_files|save_files\(.*"
    rf"|# [\w-]+ has the numbers of draw \d+\.|{re.escape(FROM_THE_PAGE)}.*"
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
    """One question's cells, among the `whole` notebook's work and the cells `above` it all."""

    question: Question
    heading: str
    cells: Sequence[Source]
    has_heading: bool
    whole: Sequence["Work"] = field(repr=False, compare=False)
    above: Sequence[Source]

    def pieces_for(self, label: str) -> list[Source]:
        """All that could hold this answer: everything but the places for the other parts."""
        return [each for each in self._pieces if each.label in ("", label)]

    def added(self, label: str) -> list[str]:
        """The lines that were not handed out: there, and in cells elsewhere that bear on it."""
        cells = (*self.pieces_for(label), *self._elsewhere)
        return [line for each in cells for line in self._added_to(each)]

    @property
    def has_asides(self) -> bool:
        """Whether there is a comment, a printout or a picture, which could answer any part."""
        code = (line for each in self.cells if each.code_cell for line in self._added_to(each))
        asides = (found[0] for line in code if (found := _ASIDE.search(line)))
        pictured = (PICTURE.search(line) for each in self.cells for line in self._added_to(each))
        return any(each not in self.question.starter for each in asides) or any(pictured)

    def beside_rows(self, label: str) -> bool:
        """Whether anything was added but a table's values."""
        return not all(_ROW.fullmatch(line.strip()) for line in self.added(label))

    def setting(self, label: str) -> list[Source]:
        """Where the student assigns to this answer's variable, in code or in text."""
        variable, pieces = self.question.answers[label].variable, self.pieces_for(label)
        return [each for each in pieces if variable in _names("\n".join(self._added_to(each)))]

    def not_run(self, failed: Collection[int]) -> Iterator[str]:
        """What was written here or under no question: text, comments and the `failed` cells."""
        for cell in (*self.above, *self._written_in, *self.whole[-1]._closing):
            for line in self._added_to(cell):
                said = line if cell.code_cell in (0, *failed) else line.partition("#")[2]
                yield PICTURE.sub("", said).strip()

    def prose(self, label: str, *, with_code: bool) -> str:
        """What the student wrote in the place for this answer, as Markdown."""
        own = (each for each in self._pieces if each.label == label and self._added_to(each))
        texts = (fenced(x.text) * with_code if x.code_cell else x.text for x in own)
        text = "\n\n".join(filter(None, texts))
        return text.replace(text_label(label), "").replace(UNWRITTEN, "").strip()

    @property
    def shown(self) -> list[Source]:
        """The cells in which the student wrote something."""
        return [*self._written_in, *self._elsewhere]

    @cached_property
    def _written_in(self) -> list[Source]:
        return [each for each in self.cells if self._added_to(each)]

    def _added_to(self, source: Source) -> list[str]:
        own = (x for x in source.text.splitlines() if _gist(x) not in self._handed_out)
        return [
            line.rstrip() for line in own if line.strip() and not _FRAME.fullmatch(line.strip())
        ]

    @cached_property
    def _elsewhere(self) -> list[Source]:
        """Code that sets a name which this work uses, and any cell that closes the notebook.

        If a place for text is lost, all text.
        """
        code = [each for each in self._written_in if each.code_cell]
        used = {x for each in code for x in re.findall(r"\w+", "\n".join(self._added_to(each)))}
        used -= {name for each in self.cells for name in _names(each.text)}
        is_whole = self.has_heading and all(map(self._has_place, self.question.answers))
        # Code is found by its names, so a question that has none left is not in the notebook.
        is_asked = bool(self.cells) or all(map(is_text, self.question.answers.values()))
        is_lost = is_asked and not is_whole
        own = set(self.cells)
        others = [*self.above, *(cell for work in self.whole for cell in work._written_in)]
        found = [x for x in others if (used & {*_names(x.text)} if x.code_cell else is_lost)]
        found += self.whole[-1]._closing * is_asked
        return [cell for cell in dict.fromkeys(found) if cell not in own]

    @cached_property
    def _closing(self) -> list[Source]:
        """The cells after the last answer's place, which may gather answers to any question."""
        ends = (
            number + (1 if cell.code_cell else 2)
            for number, cell in enumerate(self.cells)
            if TEXT_LABEL.match(cell.text) or self.question.id in _names(cell.text)
        )
        return [each for each in self.cells[max(ends, default=0) :] if self._added_to(each)]

    def _has_place(self, label: str) -> bool:
        own = (each for each in self._pieces if each.label == label)
        return not is_text(self.question.answers[label]) or any(
            each.code_cell or _gist(UNWRITTEN) in each.text or self._added_to(each) for each in own
        )

    @cached_property
    def _pieces(self) -> list[Source]:
        """A part's code runs from its label to its cell's end, and its prose to the next label.

        Text below the cell for that prose may be working for any part.
        """
        pieces, written, below = [], "", 0
        for place, cell in enumerate(self.cells):
            if not cell.code_cell and (found := TEXT_LABEL.match(cell.text)):
                written, below = found[1] or "", place + 2
            elif not cell.code_cell and written and place >= below:
                pieces.append(cell)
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
        return {_gist(line) for text in texts for line in text.splitlines()}


def _gist(line: str) -> str:
    """A line less its pictures and emphasis, which tools may change, and a heading's number."""
    return re.sub(r"\(data:[^)]*\)|^## \d+", "", line.strip()).strip("*_")


def _names(code: str) -> list[str]:
    """The names that it sets, and the exercises that it checks."""
    sets = filter(None, map(_SET.match, code.split("\n")))
    names = (name.strip() for found in sets for name in (found[1] or found[2]).split(","))
    return [*names, *_CHECKED.findall(code)]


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
    for each in (each for each in questions if each.id not in opened):
        unclaimed = (n for n, cell in enumerate(cells) if not (opened[n] or cell.code_cell))
        if place := next((n for n in unclaimed if each.markdown.strip() in cells[n].text), 0):
            opened[place] = each.id
    names = {each.variable: whole.id for whole in questions for each in (whole, *whole.parts)}
    names |= {each.id: each.id for each in questions}
    found: dict[str, list[Source]] = {each.id: [] for each in questions}
    within: list[str] = []
    above: list[Source] = []
    for cell, opens in zip(cells, opened, strict=True):
        named = [names[each] for each in _names(cell.text) if cell.code_cell and each in names]
        # A question that has lost its heading starts where it is first named.
        within = [opens] if opens else [each for each in named if each not in opened] or within
        for exercise_id in dict.fromkeys([*within, *named]):
            found[exercise_id].append(cell)
        above += [] if within else [cell]
    above = [cell for cell in above[1:] if "bayeslib" not in cell.text]  # Not the title or set-up.
    whole: list[Work] = []
    for each, heading in zip(questions, headings, strict=True):
        whole.append(Work(each, heading, found[each.id], each.id in opened, whole, above))
    return whole
