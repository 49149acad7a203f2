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
from bayeslib.grading.marks.applying import decided, own_standing
from bayeslib.grading.marks.checking import fault_of
from bayeslib.grading.marks.decision import EVERYONE, GROUPS, Decision, Decisions, covers, kind_of
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.marks.journal import FORMAT, JOURNALS, Action, append, in_force
from bayeslib.grading.marks.overrides import OVERRIDES
from bayeslib.grading.marks.standing import Standing, standing
from bayeslib.grading.platforms.recognising import read_roster
from bayeslib.grading.remembered import read_options
from bayeslib.grading.reports.desk.snapshot import NAME, read_snapshot, uploads_in
from bayeslib.grading.writing import ResultsFolder, kept_private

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


def marks_of(grade: Grade) -> Iterator[Mark]:
    """The marks that have an answer of their own: an exercise's parts, or else the exercise."""
    return (each for mark in grade.marks for each in mark.parts or [mark])


class Desk:
    """A results folder, as its files now stand. `fault` says why they cannot be read.

    `queue`, `waiting`, `doubted` and `conflicts` hold what is left to do. Only the students whose
    decisions have changed are worked out again, so a large class is as quick as a small one.
    """

    def __init__(self, folder: Path, marker: str, share: Share) -> None:
        self.folder, self.marker, self.share, self.fault = folder, marker, share, ""
        self.journal = folder / JOURNALS / f"{sanitize_filename(marker.lstrip('.'), '_')}.jsonl"
        # `turn` counts the pages shown, and `came` has the turn at which each decision was read.
        self.turn, self.came = 0, dict[tuple[str, str, str], int]()
        self.comment_keys: dict[str, list[str]] = defaultdict(list)
        self.actions: list[Action] = []
        self.notices: Sequence[str] = ()
        self._saved: bytes | None = None
        self._load()

    def refresh(self) -> None:
        """Take in whatever has been graded or decided since, here or anywhere else."""
        self.turn += 1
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
                new_ids = self._new_ids(found.decisions, list(self.judged))
                check_typed(self.folder, found.decisions, self.typed.submissions, new_ids)
            self._decide(found.decisions)
            self._saved, self.notices, self.fault = saved, found.notices, ""
        except (ValueError, OSError) as error:
            self.fault = str(error)

    def reopen(self) -> None:
        """Refresh, with what the folder has recorded since of the marks and the typed rows."""
        self.record, self._saved = read_record(ResultsFolder(self.folder)), None
        self.refresh()

    def standing(self, student: str) -> Standing:
        if student in GROUPS:  # which judge no hand-in, so any will do
            return standing(self.decisions.get(student, ()), self.typed.submissions[0])
        return own_standing(self.judged[student], self.decisions)

    def notebook(self, student: str) -> Notebook | None:
        """The student's notebook, even one that could not be marked."""
        return self._notebooks.get(self.judged[student].submission.digest)

    def entry(self, student: str, what: str, value: str, reason: str, seen: int) -> Decision:
        """A decision of this marker's, after their own and those that had come by turn `seen`."""
        concerned = [self.judged[student].submission] if student in self.judged else []
        kind = kind_of(what, self.snapshot.assignments)
        digest = concerned[0].digest if concerned else ""
        entry = Decision(student, what, value, reason, self.marker, digest, kind)
        if fault := fault_of(entry, concerned or self.typed.submissions):
            raise ValueError(f"{fault[0].upper()}{fault[1:]}.")
        drops = [each for each in self.decisions.get(EVERYONE, ()) if each.drops]
        after = (
            each.id
            for each in (*self.decisions.get(student, ()), *drops)
            if what == each.what or covers(what, each.what) or covers(each.what, what)
            if self.came[each.student, each.what, each.id] <= seen
            or (each.marker == self.marker and not each.typed)
        )
        return entry if kind == "comment" else replace(entry, after=tuple(after))

    def withdrawal(self, decision: Decision) -> Decision:
        what, kind, after = decision.what, decision.kind, (decision.id,)
        made = Decision(decision.student, what, "", marker=self.marker, kind=kind, after=after)
        return replace(made, withdraws=True)

    def save(self, entries: Sequence[Decision], told: str, page: str, undoes: str = "") -> None:
        def gist(made: Sequence[Decision]) -> list[Decision]:
            return [replace(e, id="", after=tuple(set(e.after) - {name})) for e in made]

        name = self.actions[-1].id if self.actions else ""
        if entries and name and gist(entries) == gist(self.actions[-1].entries):
            return  # a second click
        name = f"{max(time.time_ns(), int(name[:16] or '0', 16) + 1):016x}{secrets.token_hex(3)}"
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

    def _load(self) -> None:
        graded_at = (self.folder / NAME).stat().st_mtime_ns if (self.folder / NAME).exists() else 0
        record, options = read_record(ResultsFolder(self.folder)), read_options(self.folder)
        self.snapshot = read_snapshot(self.folder, record)
        self.roster = read_roster(self.folder / options.roster) if options.roster else None
        self._notebooks = {upload.digest: upload.notebook for upload in uploads_in(record)}
        self.record, self.options, self.graded_at = record, options, graded_at
        self._saved = None
        self.judged: dict[str, Grade] = {}
        self.final: dict[str, Grade] = {}
        self.decisions: Decisions = {}
        self.queue: set[str] = set()
        self.unsettled: set[str] = set()
        self.waiting: dict[str, set[str]] = defaultdict(set)
        self.doubted: dict[str, set[str]] = defaultdict(set)
        self.conflicts: dict[str, dict[str, list[Decision]]] = {}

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
        self.mine = {student for student in self.judged if student in self.share}

    def _new_ids(self, decisions: Decisions, students: Sequence[str]) -> set[str]:
        """Those whose notebooks must be run with other numbers before more can be said."""
        submissions = [self.judged[student].submission for student in students]
        given = given_ids(decisions, submissions)
        return {
            each.owner.student
            for each in submissions
            if given.get(each.owner.student)
            not in (self.snapshot.ids.get(each.owner.student), each.student_id)
        }

    def _decide(self, decisions: Decisions) -> None:
        changed = {
            each
            for each in {*decisions, *self.decisions}
            if decisions.get(each) != self.decisions.get(each)
        }
        changed |= self.judged.keys() ^ self.final.keys()
        self.decisions = decisions
        for each in changed:
            for decision in decisions.get(each, ()):
                self.came.setdefault((decision.student, decision.what, decision.id), self.turn)
            self.conflicts.pop(each, None)
            if each in decisions and (found := self.standing(each).conflicts):
                self.conflicts[each] = found
        if changed.intersection(GROUPS):
            changed |= self.judged.keys()
        for todo in (self.queue, self.unsettled, *self.waiting.values(), *self.doubted.values()):
            todo -= changed
        self.final = {name: grade for name, grade in self.final.items() if name not in changed}
        students = [each for each in changed if each in self.judged]
        new_ids = self._new_ids(decisions, students)
        for student in students:
            self._note(decided(self.judged[student], decisions), student in new_ids)

    def _note(self, grade: Grade, has_new_id: bool) -> None:
        student, disputed = grade.student, self.conflicts.get(grade.student, {})
        if has_new_id and grade.total is None:
            grade = replace(grade, reasons=(NEW_ID,), marks=(), decisions=())
        self.final[student] = grade
        if grade.review:
            self.unsettled.add(student)
        for mark in (each for each in grade.doubted if each.id not in disputed):
            self.doubted[mark.id].add(student)
        if student not in self.mine:
            return
        for mark in (each for each in grade.awaited if each.id not in disputed):
            self.waiting[mark.id].add(student)
        # Each conflict is one reason, and has a page of its own.
        groups = GROUPS if grade.submission.late else GROUPS[:1]
        elsewhere = sum(len(self.conflicts.get(each, ())) for each in (student, *groups))
        if len(grade.reasons) > elsewhere and NEW_ID not in grade.reasons:
            self.queue.add(student)
