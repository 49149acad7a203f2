"""A lab value from two groups: the mixture's density, and who is responsible for each value."""

import numpy as np

from bayeslib import GaussianMixture, normal_density
from bayeslib.views.cases import unsure
from bayeslib.views.charts import PERCENT_TICKS, Chart, draw_legend
from bayeslib.views.colours import HYPOTHESES, INK, PALE, POSTERIOR
from bayeslib.views.explorers.model import Explorer, Frame, Slider, State, steps
from bayeslib.views.lettering import decimal, percent
from bayeslib.views.scales import ticks
from bayeslib.views.svg import Panel, Picture

LOW, HIGH = -3, 12
VALUES = np.linspace(LOW, HIGH, 151)
TICKS = {value: decimal(value) for value in range(LOW, HIGH + 1, 3)}
SICK, HEALTHY = HYPOTHESES[:2]
MEANS, STDS = steps(0, 10, 100), steps(0.3, 3, 27)


def draw(state: State) -> Frame:
    """The weighted curves and their sum, beside P(sick | x) for every x."""
    lab = GaussianMixture(
        weights=[state["sick_share"], 1 - state["sick_share"]],
        means=[state["sick_mean"], state["healthy_mean"]],
        stds=[state["sick_std"], state["healthy_std"]],
    )
    x = state["x"]
    density, sick = lab.pdf(x), float(lab.responsibilities(x)[0])
    curves, shares = _densities(lab), _responsibilities(lab)
    curves.mark(x, f"x = {decimal(x)}", density)
    shares.mark(x, f"x = {decimal(x)}", sick)
    # A normal curve never reaches 0, so a certainty here is a float that has run out of digits.
    both_exist = 0 < state["sick_share"] < 1
    chance = percent(unsure(sick) if both_exist else sick)
    reading = (
        f"At x = {decimal(x)} the density is {decimal(density, 5)}, and the sick group’s share of "
        f"it, P(sick | x), is {chance}."
    )
    alt = f"Two weighted normal curves and their sum, and P(sick | x) from {LOW} to {HIGH}."
    return Frame(Picture(f"{alt} {reading}", (curves.panel, shares.panel)), reading)


def _densities(lab: GaussianMixture) -> Chart:
    panel, total = Panel(), lab.pdf(VALUES)
    parts = lab.weights * normal_density(VALUES[:, None], lab.means, lab.stds)
    panel.heading("Density: each curve × its group’s share")
    chart = Chart(panel, 44, LOW, HIGH, 1.08 * total.max())
    chart.axes(TICKS, ticks(0, chart.ceiling, most=5), "lab value, x")
    for part, colour in zip(parts.T, (SICK, HEALTHY), strict=True):
        path = chart.path(VALUES, part)
        chart.shade(path, VALUES, colour, PALE)
        panel.stroke(path, colour, 2.5)
    panel.stroke(chart.path(VALUES, total), INK, 1.2, dashed=True)
    sick, healthy = f"sick at {decimal(lab.means[0])}", f"healthy at {decimal(lab.means[1])}"
    draw_legend(panel, (sick, SICK, "line"), (healthy, HEALTHY, "line"), ("sum", INK, "dashed"))
    return chart


def _responsibilities(lab: GaussianMixture) -> Chart:
    panel = Panel()
    panel.heading("Responsibility: P(sick | x)")
    chart = Chart(panel, 44, LOW, HIGH)
    chart.axes(TICKS, PERCENT_TICKS, "lab value, x")
    path = chart.path(VALUES, lab.responsibilities(VALUES)[:, 0])
    chart.shade(path, VALUES, SICK, PALE)
    chart.shade(path, VALUES, HEALTHY, PALE, to=1)
    panel.stroke(path, POSTERIOR, 2.5)
    draw_legend(panel, ("sick: below the curve", SICK, "line"), ("healthy: above", HEALTHY, "line"))
    return chart


EXPLORER = Explorer(
    "mixture",
    "Sick or healthy?",
    {
        "x": 5,
        "sick_share": 0.3,
        "sick_mean": 7,
        "sick_std": 1,
        "healthy_mean": 3,
        "healthy_std": 0.5,
    },
    [
        Slider("x", "Lab value, x", steps(LOW, HIGH, 150), decimal),
        Slider("sick_share", "Share sick", colour=SICK),
        Slider("sick_mean", "Sick mean", MEANS, decimal, SICK),
        Slider("sick_std", "Sick std dev", STDS, decimal, SICK),
        Slider("healthy_mean", "Healthy mean", MEANS, decimal, HEALTHY),
        Slider("healthy_std", "Healthy std dev", STDS, decimal, HEALTHY),
    ],
    draw,
)
