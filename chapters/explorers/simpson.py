"""Kidney stones: the same success rates, weighted by two different mixes of cases."""

from bayeslib.data import kidney_stones
from bayeslib.views.areas import draw_square
from bayeslib.views.cases import split
from bayeslib.views.colours import HYPOTHESES
from bayeslib.views.explorers.model import Button, Explorer, Frame, Slider, State
from bayeslib.views.lettering import percent
from bayeslib.views.svg import Panel, Picture

STONES = kidney_stones()
TREATMENTS = {"open": "Open surgery", "percutaneous": "Percutaneous"}
SUCCESS = {
    treatment: {
        f"{size} stones": float(STONES.given(treatment=treatment, stone=size)["success"])
        for size in ("small", "large")
    }
    for treatment in TREATMENTS
}


def draw(state: State) -> Frame:
    """A unit square for each treatment, and which of them looks better overall."""
    panels, overall, described = [], {}, []
    for treatment, title in TREATMENTS.items():
        mix = {"small stones": 1 - state[treatment], "large stones": state[treatment]}
        cases, overall[treatment] = split(mix, SUCCESS[treatment])
        panels.append(Panel())
        panels[-1].heading(f"{title}: solid is success")
        panels[-1].bottom += 6
        draw_square(panels[-1], cases, overall[treatment])
        parts = (
            f"{percent(c.prior)} {c.label} with {percent(c.likelihood)} success" for c in cases
        )
        described.append(f"{title}: {' and '.join(parts)}.")
    scores = f"{percent(overall['open'])} against {percent(overall['percutaneous'])}"
    reading = (
        f"Open surgery does better on each size of stone, yet worse overall: {scores}."
        if overall["open"] < overall["percutaneous"]
        else f"Open surgery does better on each size of stone, and overall too: {scores}."
    )
    return Frame(Picture(f"Two unit squares. {' '.join(described)}", tuple(panels)), reading)


def _same_mix(state: State) -> State:
    return dict.fromkeys(TREATMENTS, float(STONES.marginal("stone")["large"]))


def _swap(state: State) -> State:
    return {"open": state["percutaneous"], "percutaneous": state["open"]}


EXPLORER = Explorer(
    "simpson",
    "Who gets the hard cases?",
    {t: float(STONES.given(treatment=t).marginal("stone")["large"]) for t in TREATMENTS},
    [Slider(t, f"{title}: large stones", colour=HYPOTHESES[1]) for t, title in TREATMENTS.items()],
    draw,
    [
        Button("same", "Same mix for both", _same_mix),
        Button("swap", "Swap the mixes", _swap),
    ],
)
