"""Whether a student may have seen a better answer than the rerun gave.

Saved output earns nothing. It only sends a mark that would otherwise be lost to a person.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import shorten

from bayeslib.grading.sandbox import limits
from bayeslib.grading.sandbox.failures import Failure
from bayeslib.grading.sandbox.jobs import Answer, Job
from bayeslib.practice.kinds.receipt import as_read
from bayeslib.practice.problem import Question

_CALL = re.compile(r"""^[^#\n]*?\bcheck\(\s*(?:\w+\s*=\s*)?["']([\w -]+)["'](.*)""", re.M)
_DRAW = re.compile(r"(?:\bdraw\s*=|^\s*,[^,()\[{#]*,(?!\s*draw))\s*(\w+)")
_STUDENT_ID = re.compile(r"for the id(?:\* `| )(\S+?)(?:`|\. It is)")
# What must be the same in a rerun. A verdict's advice may be reworded, so only its heading counts.
_GIST = re.compile(
    r"Ready to hand in(?:: .*\nRead as: .*\n)?|◐ Partly right(?:\. .*\n)?|[✓✗?○✎][\w ]*\w"
)
_OF_VALUE = ("Ready", "✓", "◐", "✎")


@dataclass(frozen=True)
class Claim:
    """What a saved cell says of a question."""

    as_asked: bool
    execution_count: int
    cell: int
    text: str

    @property
    def gist(self) -> str:
        found = _GIST.search(f"{self.text}\n")
        return found[0] if found else ""

    @property
    def is_of_value(self) -> bool:
        return self.gist.startswith(_OF_VALUE)

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """As in the rerun, neither fresh numbers nor a blank can take an answer's place."""
        return self.as_asked, not self.gist.startswith("○"), self.execution_count


def claims_of(job: Job) -> dict[str, list[Claim]]:
    """The last word on each question, or each cell's where their order is not known."""
    last: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim, key in sorted(_claims(job), key=lambda found: found[0].rank, reverse=True):
        kept = last[key]
        if claim.gist and (not kept or (claim.rank == kept[0].rank and claim.cell > kept[-1].cell)):
            kept.append(claim)
    return last


def _claims(job: Job) -> Iterator[tuple[Claim, str]]:
    draws = {asked.id: asked.draw for asked in job.questions}
    for (cell, count), saved in groupby(job.shown, key=lambda shown: shown[:2]):
        calls = _CALL.findall(job.cells[cell - 1])
        # A verdict does not name its exercise. The last one shown is that of the cell's last call.
        for _, _, text in reversed(list(saved)):
            if named := re.match(r"Ready to hand in: ([\w-]+)", text):
                yield Claim(True, count, cell, text), named[1]
            elif text.startswith("|"):  # A row of `progress` speaks for a cell that has gone.
                for asked in job.questions:
                    if f". {asked.title} |" in text:
                        yield Claim(False, -1, cell, text), asked.id
            elif calls:
                name, rest = calls.pop()
                key, draw = name.strip().lower().replace("_", "-"), _DRAW.search(rest)
                yield Claim(not draw or draw[1] == str(draws.get(key)), count, cell, text), key


def changed_id(job: Job) -> str:
    """The doubt over every answer, if work was done with another id's numbers."""
    for cell, _, text in job.shown:
        if (found := _STUDENT_ID.search(text)) and found[1] != job.student_id:
            return (
                f"Code cell {cell} was saved with the numbers for the id {found[1]!r}, but the "
                f"id is now {job.student_id!r}."
            )
    return ""


def doubt_over(
    asked: Question,
    answer: Answer,
    claims: Sequence[Claim],
    agrees: Callable[[Claim], bool],
    failures: Sequence[Failure],
    concerns: Callable[[Failure], bool],
) -> str:
    """Why a person should look at this answer if it falls short, or nothing."""
    outside = [failure for failure in failures if failure.outside]
    if claim := next((each for each in claims if each.is_of_value and not agrees(each)), None):
        # The first failure is often the root of the one in the answer's own cell.
        own = [failure for failure in failures if concerns(failure)][-1:]
        causes = dict.fromkeys([*(outside or (failures if own else []))[:1], *own])
        cause = " ".join(failure.message for failure in causes) or (
            "Cells were run in another order, or were changed or deleted afterwards."
        )
        text = re.sub(r"^(Ready to hand in)(?::.*\n|.*)", r"\1. ", claim.text).strip("| ")
        saved = shorten(text, limits.MESSAGE_CHARACTERS)
        return (
            f"{asked.id}: code cell {claim.cell} was saved showing “{saved}”, but from top to "
            f"bottom the notebook gives {as_read(asked, answer.captured) or 'no answer'}. {cause}"
        )
    # Where the student saw the same result on their own machine, this one is not to blame.
    blamed = [*filter(concerns, outside), *([] if any(map(agrees, claims)) else outside)]
    return f"{blamed[0].message} That may not be the student's doing." if blamed else ""
