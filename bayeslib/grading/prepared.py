"""A class whose files have all been read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bayeslib.grading.handins import Submission
from bayeslib.grading.handins.saved_class import Record, Score, write_record
from bayeslib.grading.marks.decision import Decisions
from bayeslib.grading.platforms.importing import column_for
from bayeslib.grading.platforms.roster import Column, Roster
from bayeslib.grading.setting.assignment import Assignment
from bayeslib.grading.writing import ResultsFolder


@dataclass(frozen=True)
class Prepared:
    """`notices` say how the class differs from the one in the folder."""

    assignments: Sequence[Assignment]
    submissions: Sequence[Submission]
    strays: Sequence[str]
    decisions: Decisions
    destination: tuple[Roster, Column] | None
    notices: Sequence[str]
    folder: ResultsFolder
    record: Record

    def begin(self) -> None:
        write_record(self.folder, self.record)

    def after(self, scores: Mapping[str, Score]) -> Record:
        """The record once these scores have been written."""
        marked = {each.owner.student: each.digest for each in self.submissions}
        return replace(self.record, marked=marked, scores=scores)

    def finish(self, scores: Mapping[str, Score]) -> None:
        write_record(self.folder, self.after(scores))


def destination_in(
    roster: Roster, assignments: Sequence[Assignment], column: str | None, out_of: float | None
) -> tuple[Roster, Column]:
    titles = [name for each in assignments for name in (each.name, each.title)]
    return roster, column_for(roster, column, titles, out_of)
