"""The vampire test, by counting a town."""

from collections.abc import Sequence
from dataclasses import replace

from bayeslib import Distribution
from bayeslib.views.cases import Case, head_counts, is_rounded, split
from bayeslib.views.colours import HYPOTHESES
from bayeslib.views.explorers.model import LOG_SCALE, Explorer, Frame, Slider, State
from bayeslib.views.icons import Group, draw_crowd, grouped
from bayeslib.views.lettering import percent
from bayeslib.views.svg import Panel, Picture
from bayeslib.views.trees import tree

TOWNS = tuple(10**power for power in range(4, 10))
MARKS = 1000
ENOUGH = 10  # people, for a count to be rounded without changing the story


def draw(state: State) -> Frame:
    """The whole town, a close-up of those who test positive, and the tree of counts."""
    prior = Distribution({"vampire": state["base_rate"], "mortal": 1 - state["base_rate"]})
    positive = {"vampire": state["sensitivity"], "mortal": state["false_alarm_rate"]}
    cases, evidence = split(prior, positive)
    people = next((size for size in TOWNS if _can_count(cases, size)), TOWNS[-1])
    groups = grouped(cases, MARKS, ("positive", "negative"))
    town = Panel()
    town.heading(f"Each mark is {people // MARKS:,} people; solid is positive")
    draw_crowd(town, groups)
    reading = "With these numbers nobody tests positive, so there is no posterior to find."
    if evidence:
        chance = float(prior.update(positive)["vampire"])
        _draw_close_up(town, groups[0], groups[1], chance)
        reading = _reading(cases, people, chance)
    counts = tree(prior, positive, people=people)
    return Frame(Picture(f"An icon array. {counts.alt}", (town, *counts.panels)), reading)


def _can_count(cases: Sequence[Case], people: int) -> bool:
    """Whether the town is big enough for its whole people to stand for each kind of positive."""
    return all(
        not case.joint
        or case.joint * people >= ENOUGH
        or (case.joint * people > 0.5 and not is_rounded([case], people))
        for case in cases
    )


def _draw_close_up(panel: Panel, vampires: Group, mortals: Group, chance: float) -> None:
    in_100 = round(100 * chance)
    panel.heading("Of every 100 who test positive", gap=10)
    draw_crowd(panel, [replace(vampires, count=in_100), replace(mortals, count=100 - in_100)])
    y = panel.bottom + 18
    panel.rect(2, y - 10, 11, 11, vampires.colour)
    panel.text(19, y, f"vampires: {percent(chance)}")
    panel.dot(183.5, y - 4.5, 5.5, mortals.colour)
    panel.text(195, y, f"mortals: {percent(1 - chance)}")


def _reading(cases: Sequence[Case], people: int, chance: float) -> str:
    answer = f"P(vampire | positive) is {percent(chance)}."
    if not _can_count(cases, people):
        return f"Some of these positives are too rare to count, but {answer}"
    (caught, _), (false_alarms, _) = head_counts(cases, people)
    about = "about " if is_rounded(cases, people) else ""
    return (
        f"The test flags {about}{caught + false_alarms:,} in {people:,}, and vampires account for "
        f"{about}{caught:,} of them: {answer}"
    )


EXPLORER = Explorer(
    "vampire-test",
    "Test the whole town",
    {"base_rate": 0.01, "sensitivity": 0.9, "false_alarm_rate": 0.08},
    [
        Slider("base_rate", "Base rate", LOG_SCALE),
        Slider("sensitivity", "Sensitivity", colour=HYPOTHESES[0]),
        Slider("false_alarm_rate", "False alarms", LOG_SCALE, colour=HYPOTHESES[1]),
    ],
    draw,
)
