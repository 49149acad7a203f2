"""Light bulbs: prior, likelihood and posterior, as bars and as a Bayes table."""

from bayeslib import Distribution
from bayeslib.views.cases import split
from bayeslib.views.colours import HYPOTHESES
from bayeslib.views.explorers.model import LOG_SCALE, Choice, Explorer, Frame, Slider, State
from bayeslib.views.lettering import decimal, percent
from bayeslib.views.svg import Panel, Picture

from ._updates import draw_bayes_table, draw_update


def draw(state: State) -> Frame:
    """The update on finding that the bulb is defective, or that it works."""
    bulb = state["bulb"]
    prior = Distribution({"A": state["share_a"], "B": 1 - state["share_a"]})
    defects = {"A": state["defects_a"], "B": state["defects_b"]}
    likelihood = {maker: d if bulb == "defective" else 1 - d for maker, d in defects.items()}
    cases, evidence = split(prior, likelihood)
    posterior = [float(p) for p in prior.update(likelihood).values()] if evidence else None

    flow, table = Panel(), Panel()
    draw_update(flow, cases, posterior, f"Keep the {bulb} bulbs")
    draw_bayes_table(table, cases, evidence, posterior)
    reading = (
        f"A {bulb} bulb takes the chance of factory A from {percent(prior['A'])} to "
        f"{percent(posterior[0])}: that is {decimal(cases[0].joint)} out of {decimal(evidence)}."
        if posterior
        else f"With these numbers no bulb is ever {bulb}, so there is no posterior to find."
    )
    rows = " ".join(
        f"Factory {c.label}: prior {decimal(c.prior)}, likelihood {decimal(c.likelihood)}, "
        f"product {decimal(c.joint)}."
        for c in cases
    )
    return Frame(Picture(f"A Bayes table with bars. {rows} {reading}", (flow, table)), reading)


EXPLORER = Explorer(
    "bayes-table",
    "Which factory made it?",
    {"share_a": 0.6, "defects_a": 0.02, "defects_b": 0.05, "bulb": "defective"},
    [
        Slider("share_a", "A’s share", colour=HYPOTHESES[0]),
        Choice("bulb", "The bulb is", {"defective": "defective", "working": "working"}),
        Slider("defects_a", "A’s defects", LOG_SCALE, colour=HYPOTHESES[0]),
        Slider("defects_b", "B’s defects", LOG_SCALE, colour=HYPOTHESES[1]),
    ],
    draw,
)
