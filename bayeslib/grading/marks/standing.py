"""Which decisions count. That depends on what each came after, and never on the files' order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bayeslib.grading.handins import Submission
from bayeslib.grading.marks.checking import fault_of
from bayeslib.grading.marks.decision import GROUPS, Decision


@dataclass(frozen=True)
class Standing:
    """Nothing has replaced those `kept`, and the `live` ones among them have not lapsed."""

    live: Sequence[Decision]
    kept: Sequence[Decision]
    rows: dict[str, Decision] = field(default_factory=dict)
    conflicts: dict[str, list[Decision]] = field(default_factory=dict)

    def of_kind(self, kind: str) -> Decision | None:
        row = self.rows.get(kind)
        return row if row and row.kind == kind else None


def unreplaced(decisions: Sequence[Decision]) -> list[Decision]:
    replaced = {(each.what, earlier) for each in decisions for earlier in each.after}
    return [each for each in decisions if not (each.withdraws or (each.what, each.id) in replaced)]


def standing(decisions: Sequence[Decision], submission: Submission) -> Standing:
    """A typed row stands over any entry that did not replace it. Comments add up."""
    kept = unreplaced(decisions)
    found = Standing([each for each in kept if not lapse_of(each, submission)], kept)
    for what in dict.fromkeys(each.what for each in found.live if each.kind != "comment"):
        live = [each for each in found.live if each.what == what]
        views = [each for each in live if each.typed] or live
        model = max(reversed(views), key=lambda each: bool(each.ticks))
        if all(v.meaning == model.meaning and v.ticks in ({}, model.ticks) for v in views):
            remarks = dict.fromkeys(line for each in live for line in each.reason.splitlines())
            found.rows[what] = replace(model, reason="\n".join(remarks))
        else:
            found.conflicts[what] = views
    return found


def lapse_of(decision: Decision, submission: Submission) -> str:
    """Why it is not applied. An extension and a rule for the class hold whatever is handed in."""
    if decision.student in GROUPS:
        return ""
    is_old = decision.kind != "penalty" and decision.hand_in not in ("", submission.digest)
    return "it was made on an earlier hand-in" if is_old else fault_of(decision, [submission])
