"""Sepsis readmission: total probability as the solid area of a unit square."""

from functools import partial

from bayeslib import Distribution
from bayeslib.views.areas import unit_square
from bayeslib.views.colours import HYPOTHESES
from bayeslib.views.explorers.model import Explorer, Frame, Slider, State
from bayeslib.views.lettering import percent

QUALITIES = ("high", "medium", "low")


def draw(state: State) -> Frame:
    """The square, and the weighted average that it shows."""
    shares = Distribution({f"{q} quality": state[f"{q}_share"] for q in QUALITIES})
    rates = {f"{q} quality": state[f"{q}_rate"] for q in QUALITIES}
    used = [rate for hospital, rate in rates.items() if shares[hospital]]
    why = (
        f"a weighted average, so it lies between {percent(min(used))} and {percent(max(used))}"
        if min(used) < max(used)
        else "every hospital that has patients has that rate"
    )
    reading = f"Overall, {percent(shares.total_probability(rates))} are readmitted: {why}."
    return Frame(unit_square(shares, rates, "readmitted"), reading)


def _share_out_the_rest(moved: str, state: State) -> State:
    """Keep the shares a partition: the other two take what is left, in their old proportion."""
    others = {name: state[name] for q in QUALITIES if (name := f"{q}_share") != moved}
    rest = Distribution.from_weights(others if any(others.values()) else dict.fromkeys(others, 1))
    return {name: round((1 - state[moved]) * float(share), 12) for name, share in rest.items()}


def _sliders(quality: str, colour: str) -> tuple[Slider, Slider]:
    share, name = f"{quality}_share", quality.title()
    return (
        Slider(share, f"{name}: share", colour=colour, then=partial(_share_out_the_rest, share)),
        Slider(f"{quality}_rate", f"{name}: rate", colour=colour),
    )


EXPLORER = Explorer(
    "partition",
    "Three hospitals, one rate",
    {
        "high_share": 0.3,
        "medium_share": 0.5,
        "low_share": 0.2,
        "high_rate": 0.05,
        "medium_rate": 0.12,
        "low_rate": 0.25,
    },
    [
        slider
        for quality, colour in zip(QUALITIES, HYPOTHESES, strict=False)
        for slider in _sliders(quality, colour)
    ],
    draw,
)
