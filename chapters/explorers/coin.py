"""A coin's bias on a grid, flip by flip."""

from functools import partial

import numpy as np

from bayeslib import Distribution
from bayeslib.core.wording import counted
from bayeslib.views.colours import INK
from bayeslib.views.curve_charts import AXIS_NAME, draw_curves
from bayeslib.views.densities import Curve
from bayeslib.views.explorers.model import Button, Choice, Explorer, Frame, Slider, State
from bayeslib.views.lettering import decimal
from bayeslib.views.scales import ends
from bayeslib.views.svg import WIDTH, Panel, Picture, PictureError

GRID = np.linspace(0, 1, 1001)
FLIP = {"H": lambda bias: bias, "T": lambda bias: 1 - bias}
UNIFORM = Distribution.uniform(GRID)
PRIORS = {
    "uniform": UNIFORM,
    "fair": UNIFORM.observe({"H": 20, "T": 20}, FLIP),
    "closed": UNIFORM.update(lambda bias: 1.0 * (bias <= 0.5)),
}
MOST_FLIPS = 1000
PER_ROW, ROWS = 10, 4
# Paths from a coin's centre. A few long paths are much quicker to show than 80 shapes and letters.
DISC = "m-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0"
FACES = {"H": (0.34, "m-3.5-5v10m0-5h7m0-5v10"), "T": (0.12, "m-4-4.2h8m-4 0v9.2"), " ": (0.05, "")}


def draw(state: State) -> Frame:
    """The prior and posterior over the bias, and the flips that led there."""
    flips, bias = state["flips"], state["bias"]
    if not isinstance(flips, str) or set(flips) - set(FLIP) or len(flips) > MOST_FLIPS:
        raise PictureError(f'flips must be up to {MOST_FLIPS:,} of H and T, such as "HHT".')
    prior, heads, tails = PRIORS[state["prior"]], flips.count("H"), flips.count("T")
    posterior = prior.observe({"H": heads, "T": tails}, FLIP)
    low, high = _range_of(posterior, prior) if flips else prior.interval(0.95)
    curves, coins = Panel(), Panel()
    drawn = {
        "prior": Curve(GRID, prior.probabilities),
        "posterior, 95% shaded": Curve(GRID, posterior.probabilities),
    }
    chart = draw_curves(curves, drawn, (0, 1), "bias: the chance of heads", (low, high))
    chart.mark(bias, f"true bias {decimal(bias)}", clear=AXIS_NAME)
    tally = f"{counted(heads, 'head')} and {counted(tails, 'tail')}"
    coins.heading(tally)
    _draw_coins(coins, flips)
    reading = (
        f"{f'After {tally}' if flips else 'Before any flip'}, the bias has a mean of "
        f"{decimal(posterior.mean())} and a 95% chance of lying between "
        f"{' and '.join(ends(low, high))}"
        f"{' (that is as many flips as fit)' if len(flips) == MOST_FLIPS else ''}."
    )
    alt = f"The prior and posterior curves of a coin whose true bias is {decimal(bias)}."
    return Frame(Picture(f"{alt} {reading}", (curves, coins)), reading)


def _range_of(posterior: Distribution, prior: Distribution) -> tuple[float, float]:
    """95% of the posterior: central, or one-sided if the mode is at an end of what was possible."""
    lowest, highest = GRID[prior.probabilities > 0][[0, -1]]
    mode, (above, below) = GRID[posterior.probabilities.argmax()], posterior.interval(0.9)
    if mode == highest:
        return above, highest
    return (lowest, below) if mode == lowest else posterior.interval(0.95)


def _draw_coins(panel: Panel, flips: str) -> None:
    """The latest flips in reading order, and empty places for those to come."""
    pitch, top, places = WIDTH / PER_ROW, panel.bottom + 10, PER_ROW * ROWS
    centres: dict[str, list[str]] = {side: [] for side in FACES}
    for place, side in enumerate(flips[-places:].ljust(places)):
        row, column = divmod(place, PER_ROW)
        centres[side].append(f"M{(column + 0.5) * pitch:g} {top + (row + 0.5) * pitch:.0f}")
    for side, (opacity, letter) in FACES.items():
        panel.fill("".join(centre + DISC for centre in centres[side]), INK, opacity)
        panel.stroke("".join(centre + letter for centre in centres[side]), INK, 1.6)
    panel.bottom = top + ROWS * pitch
    if len(flips) > places:
        panel.note(f"These are the last {places} of {len(flips):,} flips.", gap=8)
    panel.note("The Flip buttons toss a coin with the true bias. The posterior sees only flips.", 8)


def _add(sides: str, state: State) -> State:
    return {"flips": (state["flips"] + sides)[:MOST_FLIPS]}


def _flip(times: int, state: State) -> State:
    coin = Distribution({"H": state["bias"], "T": 1 - state["bias"]})
    sides = "".join(coin.sample(times, seed=state["seed"]))
    return {**_add(sides, state), "seed": state["seed"] + 1}


EXPLORER = Explorer(
    "coin",
    "Learn a coin’s bias",
    {"bias": 0.7, "prior": "uniform", "flips": "HHT", "seed": 0},
    [
        Slider("bias", "True bias", show=decimal),
        Choice(
            "prior",
            "Prior",
            {"uniform": "Uniform", "fair": "Probably fair", "closed": "Rules out bias above 0.5"},
        ),
    ],
    draw,
    [
        Button("heads", "Add heads", partial(_add, "H")),
        Button("tails", "Add tails", partial(_add, "T")),
        *(Button(f"flip_{n}", f"Flip {n}", partial(_flip, n)) for n in (1, 10, 100)),
        Button("clear", "Clear", lambda state: {"flips": ""}),
    ],
)
