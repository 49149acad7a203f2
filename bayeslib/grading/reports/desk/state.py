"""The class as the desk sees it: the judged grades, and the final ones as the decisions change."""

import hashlib
import secrets
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pathvalidate import sanitize_filename

from bayeslib.grading.gathering import check_typed, gathered, given_ids, typed_in
from bayeslib.grading.handins import Notebook
from bayeslib.grading.handins.saved_class import read_record
from bayeslib.grading.marks.applying import decided
from bayeslib.grading.marks.checking import fault_of
from bayeslib.grading.marks.decision import EVERYONE, GROUPS, Decision, Decisions, covers, kind_of
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.marks.journal import FORMAT, JOURNALS, Action, append, in_force
from bayeslib.grading.marks.overrides import OVERRIDES
from bayeslib.grading.platforms.recognising import read_roster
from bayeslib.grading.reports.desk.snapshot import NAME, read_snapshot, uploads_in
from bayeslib.grading.request import remembered
from bayeslib.grading.writing import kept_private

NEW_ID = "The id has changed, so the next `bayeslib grade` must run the notebook again."


@dataclass(frozen=True)
class Share:
    """One of `of` parts of the class. A student's never changes, whoever else joins."""

    number: int = 1
    of: int = 1

    def __contains__(self, student: str) -> bool:
        return int(alias(student), 16) % self.of == self.number - 1


def alias(*names: object) -> str:
    """What stands for a student in an address or an order, and says nothing about them."""
    return hashlib.sha256(ascii(names).encode()).hexdigest()[:16]


def alias_of(grade: Grade, question: str = "") -> str:
    """It changes with the hand-in, so that no decision lands on one that has come in since."""
    return alias(question, grade.student, grade.submission.digest)


class Desk:
    """A results folder, as its files now stand. `fault` says why they cannot be read.

    Only the students whose decisions have changed are worked out again, so a large class is quick.
    """

    def __init__(self, folder: Path, marker: str, share: Share) -> None:
        self.folder, self.marker, self.share, self.fault = folder, marker, share, ""
        self.journal = folder / JOURNALS / f"{sanitize_filename(marker.lstrip('.'), '_')}.jsonl"
        self.comment_keys: dict[str, list[str]] = defaultdict(list)
        self.actions: list[Action] = []
        self.notices: Sequence[str] = ()
        self._saved: bytes | None = None
        self._load()

    def refresh(self) -> None:
        """Take in whatever has been graded or decided since, here or anywhere else."""
        try:
            if (self.folder / NAME).stat().st_mtime_ns != self.graded_at:
                self._load()
            path = self.folder / OVERRIDES
            saved = path.read_bytes() if path.exists() else b""
            if edited := self.fault or saved != self._saved:
                self._read_rows()
            found = gathered(self.folder, self.typed, self.snapshot.assignments)
            self.actions = [each for each in found.journals.get(self.journal, ()) if each]
            if edited:
                new_ids = {each for each in self.judged if self._has_new_id(each, found.decisions)}
                check_typed(self.folder, found.decisions, self.typed.submissions, new_ids)
            self._decide(found.decisions)
            self._saved, self.notices, self.fault = saved, found.notices, ""
        except (ValueError, OSError) as error:
            self.fault = str(error)

    def reopen(self) -> None:
        """Refresh, with what the folder has recorded since of the marks and the typed rows."""
        self.record, self._saved = read_record(self.folder), None
        self.refresh()

    @property
    def queue(self) -> list[str]:
        """This share's students whose whole hand-in is in question. A conflict has its own page."""
        left = (each for each in self.final.values() if len(each.reasons) > len(each.conflicts))
        students = (each.student for each in left if NEW_ID not in each.reasons)
        return sorted((each for each in students if each in self.share), key=str.casefold)

    def mark(self, student: str, what: str) -> Mark:
        """As it now stands, or as it was judged if the notebook must be run again."""
        return self.final[student].by_id.get(what) or self.judged[student].by_id[what]

    def notebook(self, student: str) -> Notebook | None:
        """The student's notebook, even one that could not be marked."""
        return self._notebooks.get(self.judged[student].submission.digest)

    def version(self, students: Sequence[str], what: str = "total") -> str:
        """It changes with any decision on this, and with the students or the rubric."""
        known = [each.id for student in students for each in self._bearing_on(student, what)]
        marks = (self.judged[each].by_id.get(what) for each in students[:1] if each in self.judged)
        return alias(students, known, [mark.rubric for mark in marks if mark])

    def entry(self, student: str, what: str, value: str, reason: str) -> Decision:
        """A decision of this marker's, which comes after all that bear on it."""
        concerned = [self.judged[student].submission] if student in self.judged else []
        kind = kind_of(what, self.snapshot.assignments)
        digest = concerned[0].digest if concerned else ""
        entry = Decision(student, what, value, reason, self.marker, digest, kind)
        if fault := fault_of(entry, concerned or self.typed.submissions):
            raise ValueError(f"{fault[0].upper()}{fault[1:]}.")
        earlier = () if kind == "comment" else self._bearing_on(student, what)
        return replace(entry, after=tuple(each.id for each in earlier))

    def withdrawal(self, decision: Decision) -> Decision:
        what, kind, after = decision.what, decision.kind, (decision.id,)
        made = Decision(decision.student, what, "", marker=self.marker, kind=kind, after=after)
        return replace(made, withdraws=True)

    def save(self, entries: Sequence[Decision], told: str, page: str, undoes: str = "") -> None:
        last = int(self.actions[-1].id[:16], 16) if self.actions else 0
        name = f"{max(time.time_ns(), last + 1):016x}{secrets.token_hex(3)}"
        action = Action(
            format=FORMAT,
            id=name,
            assignments=tuple(each.name for each in self.snapshot.assignments),
            told=told,
            page=page,
            entries=tuple(replace(each, id=name) for each in entries),
            undoes=undoes,
        )
        with kept_private(self.folder):
            append(self.journal, action)

    @property
    def last_action(self) -> Action | None:
        """This marker's latest that can be undone."""
        return next(reversed(in_force([*self.actions])), None)

    def _bearing_on(self, student: str, what: str) -> Iterator[Decision]:
        drops = (each for each in self.decisions.get(EVERYONE, ()) if each.drops)
        for each in (*self.decisions.get(student, ()), *drops):
            if what == each.what or covers(what, each.what) or covers(each.what, what):
                yield each

    def _load(self) -> None:
        graded_at = (self.folder / NAME).stat().st_mtime_ns if (self.folder / NAME).exists() else 0
        record, options = read_record(self.folder), remembered(self.folder)
        self.snapshot = read_snapshot(self.folder, record)
        self.roster = read_roster(options.roster) if options.roster else None
        self._notebooks = {upload.digest: upload.notebook for upload in uploads_in(record)}
        self.record, self.options, self.graded_at = record, options, graded_at
        self._saved = None
        self.judged: dict[str, Grade] = {}
        self.final: dict[str, Grade] = {}
        self.decisions: Decisions = {}

    def _read_rows(self) -> None:
        """A row may name somebody on the roster who has handed in nothing."""
        grades = {each.student: each for each in self.snapshot.grades}
        submissions = [each.submission for each in grades.values()]
        assignments = self.snapshot.assignments
        self.typed = typed_in(self.folder, submissions, assignments, self.roster, self.record)
        self.judged = {
            each.owner.student: grades.get(each.owner.student) or Grade(each, reasons=each.review)
            for each in self.typed.submissions
        }
        self.by_alias = {alias_of(grade): student for student, grade in self.judged.items()}

    def _has_new_id(self, student: str, decisions: Decisions) -> bool:
        """Whether the notebook must be run with other numbers before more can be said."""
        submission = self.judged[student].submission
        given = given_ids(decisions, [submission]).get(student)
        return given not in (self.snapshot.ids.get(student), submission.student_id)

    def _decide(self, decisions: Decisions) -> None:
        def is_current(student: str) -> bool:
            return decisions.get(student) == self.decisions.get(student)

        def afresh(student: str) -> Grade:
            grade = decided(self.judged[student], decisions)
            if grade.total is None and self._has_new_id(student, decisions):
                return replace(grade, reasons=(NEW_ID,), marks=(), decisions=())
            return grade

        kept = self.final if all(map(is_current, GROUPS)) else {}
        self.final = {s: kept[s] if s in kept and is_current(s) else afresh(s) for s in self.judged}
        self.decisions = decisions
