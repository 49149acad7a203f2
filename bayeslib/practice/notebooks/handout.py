"""The notebook that a whole class is given, or one student's copy. It holds questions alone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bayeslib.practice.answers.running import IMPORTS, workspace
from bayeslib.practice.files import at_hand, require_small
from bayeslib.practice.notebooks.cells import (
    Cell,
    Sources,
    answer_cells,
    code_cell,
    folded,
    is_text,
    markdown_cell,
    notebook_of,
)
from bayeslib.practice.notebooks.portable import portable_code
from bayeslib.practice.paper import own_variant, pack, unpack
from bayeslib.practice.problem import ROUNDING_RULE, Question, answer_id, in_points

Variants = Mapping[str, Sequence[Question]]

PAGE = "Do an assignment"

_INTRODUCTION = f"""\
**No Jupyter?** Open this file on the page “{PAGE}” of the course's book. It needs only a
browser, and gives you the notebook to hand in.

Type your student id in the first cell, then **run all cells** to see your questions. Your numbers
follow from your id, so keep to the same one.

- Put each answer in place of the three dots, and keep its name. It can be a number, a sum such as
  `0.3 * 0.5`, or text such as `"15%"`. {ROUNDING_RULE}
- `handout.check` shows how your answer was read. It does not say whether it is right.
- When you have finished, run all cells once more, save, and hand in this `.ipynb` file."""

_ID_CELL = "student_id = {}  # type your student id between the quotes"


@dataclass(frozen=True)
class Handout:
    """Plain data. `givens` has the code that fetches a set-up which differs by student.

    `notes` has Markdown that someone added under an exercise, or under "" at the top.
    """

    stamp: str
    packed: str
    points: Mapping[str, float]
    givens: Mapping[str, str]
    notes: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.stamp.rpartition("#")[0]

    def questions(self, student_id: str) -> dict[str, Question]:
        """What a tidied id is asked, by exercise."""
        return {
            exercise_id: Question.from_data(own_variant(variants, exercise_id, student_id))
            for exercise_id, variants in self._variants.items()
        }

    def setup(self, question: Question) -> str:
        """The code that comes before the answer in its cell."""
        return self.givens.get(question.id, question.setup)

    def notebook(
        self, student_id: str = "", answers: Mapping[str, Sources] | None = None, remark: str = ""
    ) -> dict[str, Any]:
        """The blank notebook, or one with the answers that were typed in the page."""
        questions = self.questions(student_id).values()
        answers = answers or {}
        code = f"{IMPORTS}\nfrom bayeslib.practice import Paper, add_magic, save_files\n\n"
        # The cells say `handout`, since a student may well want `paper` for a name of their own.
        code += f'handout = paper = Paper("{self.stamp}", lambda: student_id, "{self.packed}")'
        code += "\nadd_magic()"
        code += "\nsave_files(handout.files)" * any(each.files for each in questions)
        cells = [
            markdown_cell("title", f"# {self.name}\n\n{_INTRODUCTION}"),
            *_if_any("notes", self.notes.get("", "")),
            *_if_any("from-the-page", remark),
            code_cell("student-id", _ID_CELL.format(json.dumps(student_id, ensure_ascii=False))),
            folded(code_cell("set-up", portable_code(code))),
        ]
        for number, asked in enumerate(questions, 1):
            cells.extend(self._cells(number, asked, answers.get(asked.id, {})))
        return notebook_of(cells)

    def _cells(self, number: int, asked: Question, sources: Sources) -> Iterator[Cell]:
        def check(label: str, each: Question) -> str:
            name = answer_id(asked.id, label)
            return "" if is_text(each) else f'handout.check("{name}", {each.variable})'

        heading = f"## {number}. {asked.title}\n\n*{in_points(self.points[asked.id])}*"
        if len(self._variants[asked.id]) == 1:
            yield markdown_cell(f"prompt-{number}", f"{heading}\n\n{asked.markdown}")
        else:
            yield markdown_cell(f"prompt-{number}", heading)
            yield code_cell(f"question-{number}", f'handout.question("{asked.id}")')
        yield from answer_cells(str(number), asked, self.setup(asked), sources, check, alone=True)
        yield from _if_any(f"notes-{number}", self.notes.get(asked.id, ""))

    @cached_property
    def _variants(self) -> dict[str, list[dict[str, Any]]]:
        return unpack(self.packed)


def handout(stamp: str, points: Mapping[str, float], variants: Variants) -> dict[str, Any]:
    """A new assignment's notebook."""
    files = {data for each in variants.values() for data in each[0].files.values()}
    require_small([len(data) for data in files])
    varied = (each for each in variants.values() if len({asked.setup for asked in each}) > 1)
    givens = {each[0].id: _givens(each[0]) for each in varied}
    return Handout(stamp, pack(variants), points, givens).notebook()


def _givens(asked: Question) -> str:
    standard = workspace()
    with at_hand(asked.files):
        names = [name for name in workspace(asked.setup) if name not in standard]
    return "\n".join(f'{name} = handout.given("{asked.id}", "{name}")' for name in names)


def _if_any(cell_id: str, text: str) -> list[Cell]:
    return [markdown_cell(cell_id, text)] if text else []
