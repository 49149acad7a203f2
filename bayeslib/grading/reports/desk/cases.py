"""The class's answers as cases, each of which one decision settles."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bayeslib.grading.handins import Notebook
from bayeslib.grading.marks.decision import Decision
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.reports.desk.snapshot import Snapshot
from bayeslib.grading.reports.desk.state import Desk, Share, alias, alias_of
from bayeslib.practice.notebooks.work import Work, work_on
from bayeslib.practice.problem import Question

_WRONG = ("mistake", "wrong", "invalid")


@dataclass(frozen=True)
class Case:
    """The students with one answer to `what`, which is "written", in "doubts" or "wrong".

    They are also `decided` alike, so a decision on them replaces none that is not shown.
    In "conflicts", the markers have the same `views` on it.
    """

    kind: str
    what: str
    title: str
    likeness: str
    waits: bool
    disputed: bool = False
    decided: tuple[str, ...] = ()
    views: Sequence[Decision] = field(default=(), compare=False)
    students: list[str] = field(default_factory=list, compare=False)

    @property
    def names(self) -> Iterator[str]:
        """Each answer's name leads to whichever case it is in by then. None tells its author."""
        return (alias(self.what, self.likeness, student) for student in self.students)


def queues(desk: Desk, kind: str) -> dict[str, list[Case]]:
    """The cases of one kind, by question. The commonest come first, and the rest by chance."""
    cases: dict[str, dict[Case, Case]] = defaultdict(dict)
    for case, student in _conflicts(desk) if kind == "conflicts" else _answers(desk, kind):
        cases[case.what].setdefault(case, case).students.append(student)
    return {
        what: sorted(own, key=lambda case: (-len(case.students), case.likeness))
        for what, own in cases.items()
    }


def commonest_comments(desk: Desk, what: str) -> list[str]:
    made = (each for own in desk.decisions.values() for each in own if each.what == what)
    counts = Counter(line for each in made for line in each.reason.splitlines())
    return [text for text, _ in counts.most_common(50)]


def work_for(grade: Grade, mark: Mark) -> Work:
    """The student's cells for the question that this is a mark on."""
    questions = tuple(each.problem.question for each in grade.marks)
    return _work(grade.submission.notebook or Notebook(()), questions)[mark.task.id]


@lru_cache(maxsize=2048)
def _work(notebook: Notebook, questions: tuple[Question, ...]) -> dict[str, Work]:
    return {each.question.id: each for each in work_on(questions, notebook.sources)}


def _answers(desk: Desk, kind: str) -> Iterator[tuple[Case, str]]:
    """Each student's case, as their decisions now stand."""
    for student, what, likeness in _as_judged(desk.snapshot, desk.share)[kind]:
        grade, mark = desk.final[student], desk.mark(student, what)
        disputed = any(views[0].what == what for views in grade.conflicts)
        if kind == "wrong" and (disputed or not _can_be_raised(grade, mark)):
            continue
        waiting = grade.awaited if kind == "written" else grade.doubted
        waits = not disputed and any(each.id == what for each in waiting)
        decided = (mark.decision.id, mark.override) if mark.decision else ()
        yield Case(kind, what, mark.title, likeness, waits, disputed, decided), student


def _can_be_raised(grade: Grade, mark: Mark) -> bool:
    """Whether marks for method would count, and not be hidden by a wider decision."""
    if not grade.marks or grade.total is not None or mark.dropped:
        return False
    return not (mark.label and grade.by_id[mark.task.id].decision)


@lru_cache(maxsize=1)
def _as_judged(snapshot: Snapshot, share: Share) -> dict[str, list[tuple[str, str, str]]]:
    """Written answers and those in doubt are this share's. Wrong ones are the whole class's."""
    found = defaultdict(list)
    grades = sorted(snapshot.grades, key=alias_of)
    for what in dict.fromkeys(mark.id for grade in grades for mark in grade.answers):
        for grade, mark in ((each, each.by_id[what]) for each in grades if what in each.by_id):
            for kind, likeness in _places(grade, mark, share):
                found[kind].append((grade.student, what, likeness))
    return found


def _places(grade: Grade, mark: Mark, share: Share) -> Iterator[tuple[str, str]]:
    """The kind and the likeness of each case that an answer belongs to."""
    if mark.verdict.pending and grade.student in share:
        yield "written", alias_of(grade, mark.id)
    if mark.doubt and _likeness(grade, mark) in share:
        yield "doubts", _likeness(grade, mark)
    if mark.verdict.status in _WRONG and not (mark.doubt or mark.accident or mark.correct):
        yield "wrong", _likeness(grade, mark)


def _conflicts(desk: Desk) -> Iterator[tuple[Case, str]]:
    """A conflict over a group, such as the late, is one case however many it touches."""
    disputes = {(v[0].student, v[0].what): v for g in desk.final.values() for v in g.conflicts}
    for (student, what), views in sorted(disputes.items()):
        mark = desk.judged[student].by_id.get(what) if student in desk.judged else None
        answer = _likeness(desk.judged[student], mark) if mark else student
        name = alias(what, answer, [(v.marker, v.meaning, v.reason, v.ticks) for v in views])
        title = mark.title if mark else what.capitalize()
        yield Case("conflicts", what, title, name, waits=True, views=views), student


def _likeness(grade: Grade, mark: Mark) -> str:
    """The same for answers that one decision can settle. A slip is so on anybody's numbers."""
    if mark.doubt or mark.verdict.pending:
        return alias(mark.id, mark.alike) if mark.alike else alias_of(grade, mark.id)
    if mark.verdict.slip:
        return alias(mark.verdict.slip, mark.score)
    code = work_for(grade, mark).added(mark.label) if mark.problem.question.calls else ()
    return alias(mark.problem.expected, mark.given, mark.verdict.diagnosis, mark.score, *code)
