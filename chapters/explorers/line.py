"""A line through the Gentoos, beside its posterior: each line in one is a point in the other."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.data import penguins
from bayeslib.views.charts import draw_legend, framed
from bayeslib.views.colours import HYPOTHESES, INK, POSTERIOR
from bayeslib.views.explorers.model import Explorer, Frame, Slider, State, steps
from bayeslib.views.svg import Panel, Picture

SPREAD, MIDDLE = 360, 217
YOURS = HYPOTHESES[0]
FLIPPERS, SLOPES, LEVELS = np.array([202, 232]), (20, 90), (4700, 5400)
HEIGHT = 170
# The oval that holds a share q of a bell in two dimensions has a radius of √(−2 ln(1 − q)).
RADII = [math.sqrt(-2 * math.log(1 - share)) for share in (0.95, 0.5)]
CIRCLE = np.array([f(np.linspace(0, 2 * math.pi, 41)) for f in (np.cos, np.sin)])
# Every frame has the same draws, so that the lines move smoothly.
DRAWS = np.random.default_rng(1).normal(size=(2, 15))


@cache
def gentoos() -> Array:
    """A row of flipper lengths, and a row of masses."""
    weighed = (b for b in penguins() if b["species"] == "Gentoo" and b["body_mass_g"])
    return np.array([(b["flipper_length_mm"], b["body_mass_g"]) for b in weighed], dtype=float).T


@dataclass(frozen=True)
class Posterior:
    """With flat priors, the slope and the height at the birds' average are independent bells."""

    pivot: float
    height: float
    slope: float
    height_std: float
    slope_std: float

    def lines(self, places: Array, centre: float) -> tuple[Array, Array]:
        """The slopes, and the levels at the centre, that lie so many deviations from the best."""
        slopes = self.slope + self.slope_std * places[0]
        return slopes, self.height + self.height_std * places[1] + slopes * (centre - self.pivot)

    def radius(self, slope: float, level: float) -> float:
        """How many deviations from the best a line is, given its level at MIDDLE."""
        height = level + slope * (self.pivot - MIDDLE)
        return math.hypot(
            (slope - self.slope) / self.slope_std, (height - self.height) / self.height_std
        )


def posterior(birds: int) -> Posterior:
    """What the first so many birds say."""
    flippers, masses = gentoos()[:, :birds]
    gaps = flippers - flippers.mean()
    width = gaps @ gaps
    stds = SPREAD / math.sqrt(birds), SPREAD / math.sqrt(width)
    return Posterior(flippers.mean(), masses.mean(), gaps @ masses / width, *stds)


def draw(state: State) -> Frame:
    """The birds with some probable lines, beside the posterior with those lines as points."""
    birds, centre = round(state["birds"]), state["centre"]
    learnt = posterior(birds)
    level = learnt.height + learnt.slope * (centre - learnt.pivot)
    low, high = (learnt.slope + side * 1.96 * learnt.slope_std for side in (-1, 1))
    where = "inside" if learnt.radius(state["slope"], state["level"]) <= RADII[0] else "outside"
    reading = (
        f"From {birds} birds, the slope is {learnt.slope:.1f} g a mm, with a 95% interval of "
        f"{low:.1f} to {high:.1f}. The level at {centre:g} mm is {level:,.0f}\N{NO-BREAK SPACE}g. "
        f"Your line is {where} the 95% oval."
    ).replace("-", "−")
    panels = _draw_lines(state, learnt), _draw_posterior(state, learnt)
    alt = f"Lines through the penguins, and the posterior over their slope and level. {reading}"
    return Frame(Picture(alt, panels), reading)


def _draw_lines(state: State, learnt: Posterior) -> Panel:
    panel = Panel()
    names = "flipper (mm)", "mass (g)"
    chart = framed(panel, (FLIPPERS[0], FLIPPERS[1]), (3700, 6500), names, height=HEIGHT)
    flippers, masses = gentoos()[:, : round(state["birds"])]
    panel.dot(chart.x(flippers), chart.y(masses), 2, INK, 0.55)
    with chart.clipped():
        for slope, level in zip(*learnt.lines(DRAWS, MIDDLE), strict=True):
            line = chart.path(FLIPPERS, level + slope * (FLIPPERS - MIDDLE))
            panel.stroke(line, POSTERIOR, 1, 0.6)
        yours = state["level"] + state["slope"] * (FLIPPERS - MIDDLE)
        panel.stroke(chart.path(FLIPPERS, yours), YOURS, 3)
    draw_legend(panel, ("your line", YOURS, "line"), ("probable lines", POSTERIOR, "thin"))
    return panel


def _draw_posterior(state: State, learnt: Posterior) -> Panel:
    """The view holds every line that the sliders can make, wherever the centre is."""
    panel, centre = Panel(), state["centre"]
    corners = [level + slope * (centre - MIDDLE) for level in LEVELS for slope in SLOPES]
    names = "slope (g a mm)", f"level at {centre:g} mm (g)"
    chart = framed(panel, SLOPES, (min(corners), max(corners)), names, height=HEIGHT)
    with chart.clipped():
        for radius in RADII:
            oval = chart.path(*learnt.lines(radius * CIRCLE, centre))
            panel.fill(oval, POSTERIOR, 0.3)
            panel.stroke(oval, POSTERIOR)
        slopes, levels = learnt.lines(DRAWS, centre)
        panel.dot(chart.x(slopes), chart.y(levels), 1.75, POSTERIOR)
    yours = state["level"] + state["slope"] * (centre - MIDDLE)
    panel.dot(chart.x(state["slope"]), chart.y(yours), 5, YOURS)
    ovals = "50% and 95% of the posterior", POSTERIOR, "band"
    draw_legend(panel, ("your line", YOURS, "dot"), ovals)
    return panel


EXPLORER = Explorer(
    "line",
    "Each line is a point",
    {"slope": 30, "level": 5000, "centre": MIDDLE, "birds": 123},
    [
        Slider("slope", "Your slope", steps(*SLOPES, 70), "{:g} g a mm".format, YOURS),
        Slider("level", "Yours at 217 mm", steps(*LEVELS, 70), "{:,.0f} g".format, YOURS),
        Slider(
            "centre", "Centre", (0, 100, 150, 180, 200, 210, MIDDLE, 225, 235), "{:g} mm".format
        ),
        Slider("birds", "Birds", (5, 10, 15, 20, 30, 40, 60, 80, 100, 123), "{:g}".format),
    ],
    draw,
)
