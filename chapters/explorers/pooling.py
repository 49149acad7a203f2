"""Partial pooling: the narrower the league, the further each batter is pulled to its mean."""

from functools import cache

import numpy as np

from bayeslib import binomial_probability, normal_density
from bayeslib.core.aliases import Array
from bayeslib.data import batting
from bayeslib.views.charts import Chart, draw_legend, framed
from bayeslib.views.colours import HYPOTHESES, INK, POSTERIOR, PRIOR
from bayeslib.views.explorers.model import Choice, Explorer, Frame, Slider, State, steps
from bayeslib.views.scales import ticks
from bayeslib.views.svg import Panel, Picture

PLAYERS = batting()
NAMES = [player["player"] for player in PLAYERS]
HITS, AT_BATS, LATER = (
    np.array([player[column] for player in PLAYERS])
    for column in ("hits", "at_bats", "later_average")
)
OWN = HITS / AT_BATS
MEAN = OWN.mean()
SPREADS = steps(0, 0.15, 30)
RATES = MEAN + np.arange(-100, 290) / 400  # with the mean on it, for the narrowest leagues
LIKELIHOODS = binomial_probability(HITS[:, None], AT_BATS[:, None], RATES)
CHOSEN = HYPOTHESES[0]
HEIGHT = 170


@cache
def estimates(spread: float) -> Array:
    """Each player's posterior mean, in a league with this spread."""
    league = normal_density(RATES, MEAN, spread) if spread else RATES == MEAN
    means: Array = LIKELIHOODS @ (league * RATES) / (LIKELIHOODS @ league)
    return means


@cache
def error(spread: float) -> float:
    """The root mean square error of those estimates, against the rest of the season."""
    return _error_of(estimates(spread))


def _error_of(guesses: Array) -> float:
    return float(np.sqrt(np.mean((guesses - LATER) ** 2)))


def draw(state: State) -> Frame:
    """Each player from his start to his estimate to his season, beside the error of each spread."""
    spread, name = state["spread"], state["player"]
    player = NAMES.index(name)
    reading = (
        f"{name} goes from {OWN[player]:.3f} to {estimates(spread)[player]:.3f}, and later "
        f"averaged {LATER[player]:.3f}. Over all 18 the error is {error(spread):.3f}, against "
        f"{_error_of(OWN):.3f} for their own averages."
    )
    alt = f"Each batter’s average, pooled estimate and later average, and the error. {reading}"
    return Frame(Picture(alt, (_draw_players(spread, player), _draw_errors(spread))), reading)


def _draw_players(spread: float, player: int) -> Panel:
    panel, view = Panel(), (0.14, 0.42)
    panel.note("batting average", gap=2)
    chart = Chart(panel, panel.bottom + 8, -0.2, 2.2, view[1], height=HEIGHT, floor=view[0])
    chart.axes({0: "first 45", 1: "estimate", 2: "later"}, ticks(*view), "")
    stages = np.stack((OWN, estimates(spread), LATER), axis=1)
    for start, colour in ((0, POSTERIOR), (1, PRIOR)):
        legs = (chart.path((start, start + 1), each[start : start + 2]) for each in stages)
        panel.stroke("".join(legs), colour, 1.2, 0.8)
    panel.stroke(chart.path(range(3), stages[player]), CHOSEN, 3)
    panel.dot(chart.x(np.arange(3)), chart.y(stages[player]), 4, CHOSEN)
    others = ("pooling", POSTERIOR, "thin"), ("what came next", PRIOR, "thin")
    draw_legend(panel, (NAMES[player], CHOSEN, "line"), *others)
    return panel


def _draw_errors(spread: float) -> Panel:
    panel, names = Panel(), ("the league’s spread", "root mean square error")
    chart = framed(panel, (0, SPREADS[-1]), (0, 0.07), names, height=HEIGHT)
    panel.stroke(chart.path((0, SPREADS[-1]), [_error_of(OWN)] * 2), PRIOR, 2, dashed=True)
    panel.stroke(chart.path(SPREADS, [*map(error, SPREADS)]), POSTERIOR, 2.5)
    panel.dot(chart.x(spread), chart.y(error(spread)), 4.5, INK)
    draw_legend(panel, ("pooled", POSTERIOR, "line"), ("own averages", PRIOR, "dashed"))
    return panel


EXPLORER = Explorer(
    "pooling",
    "How far should each batter be shrunk?",
    {"spread": 0.03, "player": NAMES[0]},
    [
        Slider("spread", "League’s spread", SPREADS, "{:.3f}".format, POSTERIOR),
        Choice("player", "Player", {name: name for name in NAMES}),
    ],
    draw,
)
