"""Which decisions count. That depends on what each came after, and never on the files' order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bayeslib.grading.handins import Submission
from bayeslib.grading.marks.checking import fault_of
from bayeslib.grading.marks.decision import GROUPS, Decision


@dataclass(frozen=True)
class Standing:
    """`kept` are those that nothing has replaced. The rest is by `what`."""

    kept: Sequence[Decision]
    rows: dict[str, Decision] = field(default_factory=dict)
    conflicts: dict[str, list[Decision]] = field(default_factory=dict)
    lapsed: dict[str, Decision] = field(default_factory=dict)

    def of_kind(self, kind: str) -> Decision | None:
        row = self.rows.get(kind)
        return row if row and row.kind == kind else None


def unreplaced(decisions: Sequence[Decision]) -> list[Decision]:
    replaced = {(each.what, earlier) for each in decisions for earlier in each.after}
    return [each for each in decisions if not (each.withdraws or (each.what, each.id) in replaced)]


def standing(decisions: Sequence[Decision], submission: Submission) -> Standing:
    """A typed row stands over any entry that did not replace it. Comments add up."""
    found = Standing(unreplaced(decisions))
    for what, kept in {
        d.what: [e for e in found.kept if e.what == d.what] for d in found.kept
    }.items():
        live = [each for each in kept if not lapse_of(each, submission)]
        views = [each for each in live if each.typed] or live
        ticked = [each for each in views if each.ticks]
        if not views:
            found.lapsed[what] = kept[-1]
        elif views[0].kind != "comment":
            if len({v.meaning for v in views}) > 1 or any(
                t.ticks != ticked[0].ticks for t in ticked
            ):
                found.conflicts[what] = views
            else:
                remarks = dict.fromkeys(line for each in live for line in each.reason.splitlines())
                found.rows[what] = replace((ticked or views)[-1], reason="\n".join(remarks))
    return found


def lapse_of(decision: Decision, submission: Submission) -> str:
    """Why it is not applied. An extension and a rule for the class hold whatever is handed in."""
    if decision.student in GROUPS or decision.kind == "penalty":
        return ""
    if decision.hand_in not in ("", submission.digest):
        return "it was made on an earlier hand-in"
    return fault_of(decision, [submission])
