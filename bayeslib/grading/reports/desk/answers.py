"""The class's answers, one question at a time: written, in doubt, wrong, or in conflict."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bayeslib.grading.marks.decision import Decision
from bayeslib.grading.marks.grades import Grade, Mark
from bayeslib.grading.marks.standing import unreplaced
from bayeslib.grading.reports.desk.state import Desk, alias, alias_of, marks_of

_WRONG = ("mistake", "wrong", "invalid")


@dataclass(frozen=True)
class Asked:
    """An exercise or a part. `written` has this share's authors by alias, in an order of chance.

    `doubts` has the students whose answers failed alike, for this share of such groups. `wrong`
    has the whole class's students for each wrong answer. In both, the commonest come first.
    """

    title: str
    written: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, list[str]] = field(default_factory=dict)
    wrong: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Group:
    """Students who gave one wrong answer, and have the same mark for it for the same reason."""

    name: str
    students: Sequence[str]
    mark: Mark


@dataclass(frozen=True)
class Conflict:
    """The same difference of opinion over the same answer. `views` are on the first student's."""

    what: str
    views: Sequence[Decision]
    students: list[str] = field(default_factory=list)


def questions_of(desk: Desk) -> dict[str, Asked]:
    found: dict[str, Asked] = {}
    for grade in sorted(desk.snapshot.grades, key=alias_of):
        student = grade.student
        for mark in marks_of(grade):
            label = f" ({mark.label})" if mark.label else ""
            asked = found.setdefault(mark.id, Asked(mark.task.title + label))
            if mark.verdict.pending and student in desk.share:
                asked.written[alias_of(grade, mark.id)] = student
            if mark.doubt:
                if (name := likeness(grade, mark)) in desk.share:
                    asked.doubts.setdefault(name, []).append(student)
            elif mark.verdict.status in _WRONG and not (mark.accident or mark.correct):
                asked.wrong.setdefault(likeness(grade, mark), []).append(student)
    return {
        what: Asked(
            a.title, dict(sorted(a.written.items())), _commonest(a.doubts), _commonest(a.wrong)
        )
        for what, a in found.items()
    }


def open_doubts(desk: Desk, what: str, asked: Asked) -> dict[str, list[str]]:
    """The groups that still need a decision, each with the students who wait for it."""
    left = desk.doubted[what]
    groups = {name: [s for s in students if s in left] for name, students in asked.doubts.items()}
    return {name: students for name, students in groups.items() if students}


def last_settled(desk: Desk, what: str, students: Sequence[str]) -> list[str]:
    """Those who were settled together last, so that a change of mind reaches no other."""
    made = {s: row.id if (row := desk.standing(s).rows.get(what)) else "" for s in students}
    latest = max(made.values())
    return [student for student in students if made[student] == latest]


def groups_of(desk: Desk, what: str, answer: str, students: Iterable[str]) -> list[Group]:
    """Split by what was decided, so that a decision on a group replaces none that is not shown."""
    alike: dict[tuple[float, str], list[str]] = defaultdict(list)
    for student in (each for each in students if desk.final[each].marks):
        grade = desk.final[student]
        mark, whole = grade.by_id[what], grade.by_id[what.partition(".")[0]]
        covered = grade.total is not None or (mark is not whole and whole.override)
        if not (covered or mark.dropped or what in desk.conflicts.get(student, ())):
            alike[mark.score, mark.override].append(student)
    return [
        Group(f"{answer}-{alias(decision)}", members, desk.final[members[0]].by_id[what])
        for decision, members in sorted(alike.items(), key=lambda each: -len(each[1]))
    ]


def conflicts_of(desk: Desk) -> dict[str, Conflict]:
    found: dict[str, Conflict] = {}
    for student, own in sorted(desk.conflicts.items()):
        for what, views in own.items():
            mark = desk.judged[student].by_id.get(what) if student in desk.judged else None
            answer = likeness(desk.judged[student], mark) if mark else student
            name = alias(what, answer, [(v.marker, v.meaning, v.reason, v.ticks) for v in views])
            found.setdefault(name, Conflict(what, views)).students.append(student)
    return dict(sorted(found.items()))


def comments_on(desk: Desk, what: str) -> Counter[str]:
    """How often each comment has been made on this question."""
    made = (each for own in desk.decisions.values() for each in own if each.what == what)
    return Counter(line for each in made for line in each.reason.splitlines())


def earlier_views(desk: Desk, student: str, what: str) -> list[Decision]:
    """What was last decided on an answer, even if the rubric or the hand-in has changed since."""
    return [each for each in unreplaced(desk.decisions.get(student, ())) if each.what == what]


def work_on(grade: Grade, mark: Mark) -> Sequence[tuple[str, str]]:
    """The student's cells for the question, or else those that give its variable a value."""
    name = re.escape(mark.problem.question.variable)
    pattern = re.compile(rf"^[ \t]*(def +{name}\b|{name} *[:=\[])", re.M)
    cells = grade.submission.notebook.cells if grade.submission.notebook else ()
    return mark.work or [("code", code) for code in cells if name in code and pattern.search(code)]


def likeness(grade: Grade, mark: Mark) -> str:
    """The same for answers that one decision can settle. A slip is so on anybody's numbers."""
    if mark.doubt or mark.verdict.pending:
        return alias(mark.id, mark.alike) if mark.alike else alias_of(grade, mark.id)
    if mark.verdict.slip:
        return alias(mark.verdict.slip, mark.score)
    code = work_on(grade, mark) if mark.problem.question.calls else ()
    return alias(mark.problem.expected, mark.given, mark.verdict.diagnosis, mark.score, *code)


def _commonest(groups: dict[str, list[str]]) -> dict[str, list[str]]:
    return dict(sorted(groups.items(), key=lambda each: (-len(each[1]), each[0])))
