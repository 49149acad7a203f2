"""`bayeslib preview`: picking the exercises, and writing their page."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from bayeslib.grading.reports.pages import render
from bayeslib.grading.setting.picks import on_offer, picked
from bayeslib.grading.writing import write_whole
from bayeslib.practice.authoring.preview import answer_line, answers_listed, previews, summary
from bayeslib.practice.authoring.validation import findings
from bayeslib.practice.bank import bank, declared


def preview(picks: Sequence[str], private: Path | None, page: Path | None) -> tuple[str, bool]:
    """What to tell the author, and whether there is a fault. With no page, it only checks."""
    own = declared(private) if private else {}
    everything = chain(*own.values()) if own else bank()
    exercises = list(picked(picks, own) if picks else everything)
    if not exercises:
        raise ValueError("No exercise was picked. Leave out the picks to see them all.")
    found = findings(exercises, beside=on_offer(own))
    told = [*map(str, found), ending := summary(exercises, found)]
    if page:
        shown = previews(exercises, found)
        text = render("preview.html", exercises=shown, summary=ending, answer_line=answer_line)
        write_whole(page, text, private=True)
        address = f"Prompts, slips and more draws: {page.resolve().as_uri()}"
        told = [answers_listed(shown), address, *told]
    return "\n\n".join(told), any(finding.is_fault for finding in found)
