"""The rule: an answer gets its value's mark, or 0 if it is blank, or else a person.

Why there is no value does not matter. A value that was only saved never earns a mark by itself.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

from bayeslib.grading.handins import Submission
from bayeslib.grading.sandbox import Failure, Run
from bayeslib.grading.setting.assignment import Task
from bayeslib.practice.answers.output import Checked
from bayeslib.practice.answers.plain import rows_of
from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.draws.luck import numbers_in
from bayeslib.practice.kinds import kind_of, read
from bayeslib.practice.kinds.follow_through import followed_from
from bayeslib.practice.kinds.kind import Reading
from bayeslib.practice.kinds.parts import judge_all, readings_of
from bayeslib.practice.kinds.receipt import as_read
from bayeslib.practice.notebooks.cells import is_text
from bayeslib.practice.notebooks.work import Work
from bayeslib.practice.problem import Problem, answer_id

_AT_THE_END = "At the end its variable holds"
_SAVED = "Its check saved"
_GIVEN = "Its check was given"
_PERCENTAGE = "If it lacks a % sign, it means"
_OTHER_NUMBERS = "It may be worked on other numbers, so it gets no follow-through."


@dataclass(frozen=True)
class Doubt:
    """Why a person must see an answer. Those that are `alike` can be settled together."""

    reason: str = ""
    alike: str = ""


@dataclass(frozen=True)
class Judged:
    """One exercise of one student. The mappings are by the label of each answer."""

    problem: Problem
    values: Mapping[str, Any]
    verdict: Verdict
    failures: Mapping[str, str]
    doubts: Mapping[str, Doubt]


def judged(
    task: Task,
    submission: Submission,
    work: Work,
    run: Run,
    saved: Sequence[Checked],
    *,
    on_other_numbers: bool = False,
) -> Judged:
    """Judge the values of a run, and find the answers that a person must see.

    If the work is `on_other_numbers`, or was checked for another id, nothing follows through,
    and they are all those that are not right.
    """
    checked, variables, saved = (
        [each for each in found if each.exercise == work.question.id]
        for found in (run.checked, run.variables, saved)
    )
    ids = _ids_seen(submission, [*checked, *variables, *saved])
    on_other_numbers |= any(each.student in ids[1:] and each.value for each in saved)
    on_other_numbers &= task.varies
    task = _without_follow_through(task) if on_other_numbers else task
    draw = _draw_answered(work.question.draw, checked, variables)
    problem = task.problem(submission.student_id, draw)
    checked = [each for each in checked if each.draw == draw]
    variables = [replace(each, draw=draw) for each in variables]
    values = {label: _value(work, label, [*variables, *checked]) for label in problem.answers}
    readings = readings_of(problem.question, values)
    failures = dict(_failures(work, run.failures))
    for label, message in failures.items():
        if readings[label].is_blank and work.added(label):
            values[label] = {"stopped": message}
    verdict = judge_all(problem, values)
    doubts: dict[str, Doubt] = {}
    found = Judged(problem, values, verdict, failures, doubts)
    others = {_GIVEN: checked, _AT_THE_END: variables, _SAVED: saved}
    for label, reading in readings.items():
        if verdict.part(label).credit == 1 or verdict.part(label).pending:
            continue
        unread = sorted(followed_from(problem.answers[label]) & doubts.keys())
        if better := _better_value(task, ids, found, label, others):
            doubts[label] = better
        elif _is_partly_unread(reading, work, label, checked):
            doubts[label] = _no_value(found, label, work.added(label))
        elif better := _better_value(task, ids, found, label, _meant(found, work, run, label)):
            doubts[label] = better
        elif on_other_numbers and not reading.is_blank:
            doubts[label] = Doubt(_OTHER_NUMBERS)
        elif unread and not reading.is_blank:
            doubts[label] = Doubt(f"It may be worked from ({unread[0]}), which is in doubt.")
    return found


def _is_partly_unread(reading: Reading, work: Work, label: str, checked: list[Checked]) -> bool:
    """Whether the student wrote something for this answer that gave no value."""
    if reading.is_blank:
        return bool(work.added(label)) or work.has_asides
    beside_a_gap = reading.has_empty_rows and work.beside_rows(label)
    places = work.setting(label)
    in_text = any(not each.code_cell for each in places)
    overwritten_unchecked = len(places) > 1 and all(each.part != label for each in checked)
    return not reading.whole or beside_a_gap or in_text or overwritten_unchecked


def _meant(found: Judged, work: Work, run: Run, label: str) -> dict[str, list[Checked]]:
    """The right values that the student has written in some other place or way."""
    part, whole = found.problem.answers[label], found.problem.question
    reading, kind = readings_of(whole, found.values)[label], kind_of(part.question)
    lines = list(work.not_run([each.cell for each in run.failures]))
    if reading.is_blank:  # Then it may be in code that ran, or under another heading.
        lines += work.not_run([each.code_cell for each in work.cells])
        lines += (line for other in work.whole for line in other.not_run([]))
    written = {
        f"“{shorten(x, 80, placeholder=' …')}” may mean": numbers_in(f"{x} {x.replace(',', '.')}")
        for x in dict.fromkeys(lines)
    }
    if part.question.scale == "probability" and kind.numeric and reading.answer is not None:
        written[_PERCENTAGE] = {each / 100 for each in rows_of(reading.answer).values()}
    return {
        source: [Checked(whole.id, label, whole.draw, value=kind.mended(part, reading, numbers))]
        for source, numbers in written.items()
    }


def _without_follow_through(task: Task) -> Task:
    def problem(student_id: str, draw: int) -> Problem:
        whole = task.problem(student_id, draw)
        return replace(whole, parts=tuple(replace(part, follows=None) for part in whole.parts))

    return replace(task, problem=problem)


def _ids_seen(submission: Submission, given: Sequence[Checked]) -> list[str]:
    """The student's id, and then any other whose numbers they were shown."""
    seen = {each.student for each in given} - {"", submission.student_id}
    # An instructor who gives another id than the one typed has decided whose numbers count.
    typed = submission.notebook.student_ids if seen and submission.notebook else ()
    return [submission.student_id, *sorted(seen.difference(typed))]


def _draw_answered(asked: int, checked: Sequence[Checked], variables: Sequence[Checked]) -> int:
    """The numbers that were asked, unless the answer was only ever checked on fresh ones."""
    held = [(each.part, each.value) for each in variables]
    fresh = [each.draw for each in checked if each.draw and (each.part, each.value) in held]
    return fresh[-1] if fresh and all(each.draw != asked for each in checked) else asked


def _value(work: Work, label: str, given: Sequence[Checked]) -> Any:
    """The last that is not blank. A written answer also has what is in its text cells."""
    asked = work.question.answers[label]
    own = [each.value for each in given if each.part == label]
    value = ([None, *own] + [each for each in own if not read(asked, each).is_blank])[-1]
    if not is_text(asked):
        return value
    # An essay in code that did not run is still there to be read.
    in_code = read(asked, value).answer
    return "\n\n".join(filter(None, [in_code, work.prose(label, with_code=not in_code)])) or value


def _failures(work: Work, failures: Sequence[Failure]) -> Iterator[tuple[str, str]]:
    """For each answer, what stopped the first of its cells that did not run to the end."""
    for label in work.question.answers if failures else ():
        places = {piece.code_cell for piece in work.pieces_for(label)}
        name = answer_id(work.question.id, label)
        if own := [each for each in failures if each.cell in places or each.answer == name]:
            yield label, own[0].message


def _better_value(
    task: Task, ids: list[str], found: Judged, label: str, others: Mapping[str, Sequence[Checked]]
) -> Doubt | None:
    """Whether any other value would earn more, or any value on the numbers of another id."""
    asked, credit = found.problem.question.answers[label], found.verdict.part(label).credit
    rerun = f"The rerun gives {as_read(asked, found.values[label]) or 'no value'}."
    rerun = f"{rerun} {found.failures.get(label, '')}".strip()
    for source, given in others.items():
        for each in (each for each in given if each.part == label and each.value is not None):
            for whose in ids:
                if (earns := _credit(task, whose, found, label, each)) > credit:
                    held = f"{source} {as_read(asked, each.value)}"
                    worth = "is right" if earns == 1 else "would earn more"
                    where = "" if whose == ids[0] else f" for the id {whose!r}"
                    alike = f"{source}, {earns:.3f}, {credit:.3f}, {bool(where)}"
                    return Doubt(f"{held}, which {worth}{where}. {rerun}", alike)
    if any(each.earned > credit for each in others.get(_SAVED, ()) if each.part in ("", label)):
        return Doubt(f"The saved notebook shows it as right. {rerun}", "shown as right")
    return None


def _credit(task: Task, student_id: str, found: Judged, label: str, given: Checked) -> float:
    with suppress(ValueError):  # A saved draw may be one that does not exist.
        problem = task.problem(student_id, given.draw)
        return judge_all(problem, {**found.values, label: given.value}).part(label).credit
    return 0


def _no_value(found: Judged, label: str, added: Sequence[str]) -> Doubt:
    """Those who wrote the same are alike, if it means the same on their numbers."""
    part, verdict = found.problem.answers[label], found.verdict.part(label)
    why = "It has no value." if verdict.status == "unanswered" else verdict.diagnosis
    text = re.sub(r"(?<=\S) +", " ", "\n".join(added))  # Indentation has a meaning.
    numbers = part.expected if re.search(r"\d", text) or part.question.options else ""
    alike = hashlib.sha256(ascii((text, numbers, verdict.credit)).encode()).hexdigest()[:16]
    return Doubt(f"Something is written here that could not be marked. {why}", text and alike)
