"""The class report, and the few lines of it that the terminal shows."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from textwrap import shorten

from bayeslib.core.wording import counted
from bayeslib.grading.marks.grades import Grade
from bayeslib.grading.names import printable
from bayeslib.grading.platforms.importing import Parcel
from bayeslib.grading.reports import tallies
from bayeslib.grading.reports.alike import alike_pairs
from bayeslib.grading.reports.pages import render
from bayeslib.grading.reports.study import links_for
from bayeslib.grading.setting.assignment import Assignment

REVIEWS_LISTED = 12


@dataclass(frozen=True)
class Results:
    """All that a run found. `pages` gives each student's file in the feedback folder."""

    assignments: Sequence[Assignment]
    grades: Sequence[Grade]
    pages: Mapping[str, str]
    notices: Sequence[str] = ()
    filled: Parcel | None = None
    parcel: Parcel | None = None

    @property
    def title(self) -> str:
        if len(self.assignments) > 1:
            return f"{len(self.assignments)} chapters, each marked as itself"
        return self.assignments[0].title if self.assignments else "No assignment recognised"

    @property
    def in_review(self) -> list[Grade]:
        return [grade for grade in self.grades if grade.review]

    @property
    def left_to_do(self) -> list[str]:
        """A line for each question that has answers in doubt, or written ones to mark."""
        lines = [
            f"{what}: {counted(sum(map(len, groups)), 'answer')} in doubt, for "
            f"{counted(len(groups), 'decision')}. {'The commonest cause: ' if groups[1:] else ''}"
            f"{groups[0][0].doubt}"
            for what, groups in tallies.doubts(self.grades).items()
        ]
        waiting = tallies.unmarked(self.grades).items()
        return lines + [f"{what} is waiting for a person's mark: {n} to go." for what, n in waiting]

    @property
    def doubt_count(self) -> str:
        """How many answers are in doubt, and how many decisions they need."""
        groups = [group for each in tallies.doubts(self.grades).values() for group in each]
        answers, decisions = sum(map(len, groups)), counted(len(groups), "decision")
        return f"In doubt: {counted(answers, 'answer')}, for {decisions}." if answers else ""

    @property
    def caveat(self) -> str:
        """What the scores' figures leave open."""
        if tallies.unmarked(self.grades):
            return "so far, without the written answers"
        return "so far" if any(grade.marks for grade in self.in_review) else ""


def report_page(results: Results) -> str:
    grades, scores = results.grades, tallies.percentages(results.grades)
    return render(
        "report.html",
        results=results,
        scores=scores,
        median=scores and median(scores),
        histogram=tallies.histogram(scores),
        difficulties=tallies.hardest_first(grades),
        slips=tallies.commonest_slips(grades),
        links_for=links_for,
        pairs=alike_pairs(grades),
    )


def summary(results: Results, out: Path) -> str:
    """What happened, what needs the instructor, and where to look."""
    scores, in_review = tallies.percentages(results.grades), results.in_review
    platform = max(grade.submission.owner.platform for grade in results.grades)
    source = platform and f" from {platform}"
    counts = f"{len(results.grades) - len(in_review)} graded{source}, {len(in_review)} to review"
    middle = f"Median {median(scores or [0]):.0f}% {results.caveat}".rstrip()
    spread = f" {middle}; {scores.count(0)} scored zero." if scores else ""
    lines = [f"{results.title}: {counts}.{spread}"]
    lines += filter(None, [results.doubt_count])
    lines += [f"  {printable(shorten(each, 500, placeholder=' …'))}" for each in results.left_to_do]
    whole = [grade for grade in results.grades if grade.reasons]
    lines += [f"  {g.student}: {' '.join(g.reasons)}" for g in whole[:REVIEWS_LISTED]]
    if others := whole[REVIEWS_LISTED:]:
        lines.append(f"  and {len(others)} more in the report")
    if in_review:
        places = f"with `bayeslib mark {shlex.quote(str(out))}` or in {out / 'overrides.csv'}"
        lines.append(f"Settle these {places}, and write the results again.")
    lines += map(_brief, results.notices)
    if filled := results.filled:
        marks = counted(filled.count, "mark")
        lines.append(f"Import into {filled.platform}: {out / filled.name} ({marks})")
        lines += [f"  {_brief(warning)}" for warning in filled.warnings]
    if parcel := results.parcel:
        action = f"Upload to {parcel.platform}" if parcel.platform else "Feedback"
        lines.append(f"{action}: {out / parcel.name} ({counted(parcel.count, 'page')})")
        lines += [f"  {_brief(warning)}" for warning in parcel.warnings]
    lines.append(f"Marks: {out / 'gradebook.csv'}   Report: {out / 'report.html'}")
    return "\n".join(lines)


def _brief(line: str) -> str:
    return shorten(line, 240, placeholder=" … (the rest are in the report)")
