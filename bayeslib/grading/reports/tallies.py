"""What a class found hard, from every mark that is known so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bayeslib.grading.marks.grades import ROUNDING, Grade, Mark


@dataclass(frozen=True)
class Difficulty:
    """How many students had each outcome on one exercise or part."""

    id: str
    outcomes: Counter[str]

    @property
    def share_correct(self) -> float:
        """Of those that have been marked. With none, it is not known to be hard."""
        marked = self.outcomes.total() - self.outcomes["pending"] - self.outcomes["dropped"]
        return self.outcomes["correct"] / marked if marked else 1


@dataclass(frozen=True)
class SlipCount:
    """How many students made one slip on one exercise or part, and what one of them was told."""

    id: str
    slip: str
    students: int
    message: str


def unmarked(grades: Sequence[Grade]) -> Counter[str]:
    """How many answers wait for a person, for each written question."""
    return Counter(mark.id for grade in grades for mark in grade.awaited)


def doubts(grades: Sequence[Grade]) -> dict[str, list[list[Mark]]]:
    """For each question, the answers in doubt in the groups that one decision settles."""
    found: dict[str, dict[object, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for grade in grades:
        for mark in grade.doubted:
            found[mark.id][mark.alike or (grade.student,)].append(mark)
    return {what: sorted(each.values(), key=len, reverse=True) for what, each in found.items()}


def percentages(grades: Sequence[Grade]) -> list[float]:
    """Each score, provisional or not. A question that is still being marked counts for nobody."""
    left, found = unmarked(grades), []
    for grade in (each for each in grades if each.marks or not each.review):
        aside = [mark for what, mark in grade.by_id.items() if what in left and grade.total is None]
        if (most := grade.max_score - sum(mark.points for mark in aside)) > ROUNDING:
            found.append(100 * max(0, grade.earned - sum(mark.score for mark in aside)) / most)
    return found


def hardest_first(grades: Sequence[Grade]) -> list[Difficulty]:
    """An exercise whose written part is still being marked is told part by part."""
    found: dict[str, Difficulty] = {}
    split = {what.partition(".")[0] for what in unmarked(grades)}
    for whole in (mark for grade in grades for mark in grade.marks):
        for mark in whole.parts if whole.parts and whole.id in split else [whole]:
            found.setdefault(mark.id, Difficulty(mark.id, Counter())).outcomes[mark.outcome] += 1
    return sorted(found.values(), key=lambda d: ("dropped" in d.outcomes, d.share_correct))


def commonest_slips(grades: Sequence[Grade], most: int = 10) -> list[SlipCount]:
    marks = (mark for grade in grades for mark in grade.marks if mark.slip)
    slipped = [each for mark in marks for each in mark.parts or [mark] if each.slip]
    told = {(mark.id, slip.name): slip.message for mark in slipped for slip in mark.problem.slips}
    counts = Counter((mark.id, mark.slip) for mark in slipped)
    return [SlipCount(*key, count, told[key]) for key, count in counts.most_common(most)]
