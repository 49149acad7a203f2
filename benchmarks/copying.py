"""Count the false alarms of the signs of copying in honest classes, and the copies that they find.

Values are planted, so no kernel runs. A key's draws are secret and new, so counts vary a little.
"""

import math
import re
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bayeslib.grading.handins import Submission
from bayeslib.grading.handins.history import Owner
from bayeslib.grading.reports.alike import alike_pairs
from bayeslib.grading.reports.tallies import doubts
from bayeslib.grading.setting.compose import write_assignment
from bayeslib.grading.setting.key import read_key
from bayeslib.practice.answers.plain import rows_of
from bayeslib.practice.kinds import kind_of
from bayeslib.practice.kinds.tracing import worked_through
from benchmarks.timing import duration, print_table
from tests.grading.marking import PROSE, graded_on

CLASS, CLASSES = 150, 10
HOMEWORKS = {
    "One number": "vampire-positive",
    "Four parts": "leaking-jars",
    "Three exercises": "vampire-positive which-die leaking-jars",
    "Eight exercises": "weld-rework shifted-accuracy which-die leaking-jars either-sensor "
    "vampire-positive false-comfort vampire-retest",
}
ESSAYS = Path(__file__).with_name("essays.txt").read_text("utf-8").splitlines()[1:]


def homework(picks):
    with TemporaryDirectory() as folder:
        return read_key(write_assignment("hw", picks.split(), None, Path(folder)).key)


def worked(problem, chance, errs, figures):
    """One student's answer. Each part is worked from what they wrote for the earlier ones."""
    cells, values = {}, {}
    for label, part in problem.answers.items():
        if not kind_of(part.question).numeric:
            continue
        rows = rows_of(part.expected)
        if part.follows:
            steps = worked_through(part.follows.steps, cells)
            rows = {row: steps[place] for row, place in part.follows.places.items()}
        if chance.random() < errs:
            rows |= mistaken(part, rows, chance)
        rows = {row: float(f"{value:.{figures}g}") for row, value in rows.items()}
        cells |= {(label, row): value for row, value in rows.items()}
        values[label] = {"table": [*map(list, rows.items())]} if part.question.labels else rows[""]
    return values if problem.parts else values.get("")


def mistaken(part, rows, chance):
    """A known slip, or an unknown one that others make too, or one of the student's own."""
    if part.slips and chance.random() < 0.5:
        return rows_of(chance.choice(part.slips).value)
    popular = chance.random() < 0.5
    factor = chance.choice([0.1, 0.5, 0.9, 2]) if popular else math.exp(chance.gauss(0, 0.5))
    row = chance.choice(list(rows))
    return {row: rows[row] * factor}


def answers(assignment, name, chance):
    errs, figures = chance.betavariate(1.5, 3.5), chance.choice([3, 3, 4, 15])
    return {t.id: worked(t.problem(name, 0), chance, errs, figures) for t in assignment.tasks}


def graded(assignment, name, given):
    return graded_on(Submission(Owner(name), assignment, student_id=name), given)


def numbers_row(title, picks, chance):
    assignment = homework(picks)
    students = decisions = pairs = found = found_right = 0
    for year in range(CLASSES):
        work = {f"s{year}-{n}": answers(assignment, f"s{year}-{n}", chance) for n in range(CLASS)}
        grades = [graded(assignment, name, given) for name, given in work.items()]
        students += sum(bool(grade.doubted) for grade in grades)
        decisions += sum(map(len, doubts(grades).values()))
        pairs += len(alike_pairs(grades))
    for name, given in work.items():
        found += bool(graded(assignment, f"friend of {name}", given).doubted)
        right = {t.id: worked(t.problem(name, 0), chance, 0, 3) for t in assignment.tasks}
        copy = graded(assignment, f"friend of {name}", right)
        found_right += bool(copy.doubted) or all(mark.correct for mark in copy.marks)
    each_class = (f"{count / CLASSES:.1f}" for count in (students, decisions, pairs))
    return title, *each_class, f"{found_right / CLASS:.0%}", f"{found / CLASS:.0%}"


def honest_essays(assignment, chance):
    """A third of them also quote two sentences of the question or the model answer."""
    problem = assignment.tasks[0].problem("", 0)
    public = re.split(r"(?<=[.?]) ", f"{problem.question.prompt} {problem.expected}")
    quoted = (chance.sample(public, chance.choice([0, 0, 2])) for _ in ESSAYS)
    return [" ".join([*each, essay]) for each, essay in zip(quoted, ESSAYS, strict=True)]


def reworded(essay, share, chance):
    """With its sentences shuffled, and a share of its words swapped for others."""
    sentences = re.split(r"(?<=[.?]) ", essay)
    words = " ".join(chance.sample(sentences, len(sentences))).split()
    for place in chance.sample(range(len(words)), round(share * len(words))):
        words[place] = chance.choice(chance.choice(ESSAYS).split())
    return " ".join(words)


def essays_row(assignment, share, chance):
    found = false = 0
    for year in range(CLASSES):
        essays = honest_essays(assignment, chance)
        copied = range(year, CLASS, CLASSES)
        texts = essays + [reworded(essays[n], share, chance) for n in copied]
        grades = [graded(assignment, str(n), {PROSE: text}) for n, text in enumerate(texts)]
        listed = {tuple(int(each.student) for each in pair.grades) for pair in alike_pairs(grades)}
        planted = {(n, CLASS + place) for place, n in enumerate(copied)}
        found, false = found + len(listed & planted), false + len(listed - planted)
    return f"{share:.0%}", f"{found / CLASS:.0%}", f"{false / CLASSES:.1f}"


def main():
    chance = Random(0)
    header = ["Homework", "Honest students", "Decisions", "Pairs", "Copy of right work", "Of any"]
    rows = (numbers_row(*each, chance) for each in HOMEWORKS.items())
    print_table(f"Numbers, in a class of {CLASS}", header, rows)
    assignment = homework(PROSE)
    rows = (essays_row(assignment, share, chance) for share in (0, 0.1, 0.2, 0.3))
    print_table("Essays", ["Words changed", "Copies found", "Other pairs in a class"], rows)
    texts = (" ".join(chance.sample(ESSAYS, 3)) for _ in range(1000))
    grades = [graded(assignment, str(n), {PROSE: text}) for n, text in enumerate(texts)]
    start = time.process_time()
    alike_pairs(grades)
    print(f"\nComparing 1,000 essays: {duration(time.process_time() - start)} of CPU time")


if __name__ == "__main__":
    main()
