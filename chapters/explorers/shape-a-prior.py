"""A shop's rate of returns: a prior counts as so many orders, and real orders wear it down."""

from typing import Any

import numpy as np

from bayeslib.views.charts import RIGHT, Chart, draw_legend
from bayeslib.views.colours import INK, LIKELIHOOD, POSTERIOR, PRIOR
from bayeslib.views.curve_charts import shade_under
from bayeslib.views.explorers.model import Button, Explorer, Frame, Slider, State, steps
from bayeslib.views.lettering import decimal, percent
from bayeslib.views.scales import ends, ticks
from bayeslib.views.svg import SMALL, Panel, Picture

from ._rates import mean_rate, rate_curve

Counts = tuple[float, float]  # orders that came back, and orders that were kept

LIMIT = 0.2  # the offer pays if the posterior mean is below this
WORTH = (0, 2, 4, 6, 8, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1000)
ORDERS = (0, 20, 40, 60, 80, 100, 140, 200, 300, 400, 500, 700, 1000, 1400, 2000)
ROW, RIDGE = 74, 46
# The axis of orders is logarithmic, but for a shift that makes room for none.
SHIFT = 10
PLACES = np.linspace(np.log(SHIFT), np.log(ORDERS[-1] + SHIFT), 40)
ORDER_TICKS = {float(np.log(n + SHIFT)): f"{n:,}" for n in (0, 20, 60, 200, 600, 2000)}


def draw(state: State) -> Frame:
    """Prior × likelihood = posterior, beside the posterior mean as the orders come in."""
    imagined = _split(state["worth"], state["guess"])
    seen = _split(state["orders"], state["returned"])
    both = imagined[0] + seen[0], imagined[1] + seen[1]
    low, high = rate_curve(*both).between(0.95)
    span = " to ".join(ends(low, high, percent=True))
    rows = [
        ("Prior", f"as if {_tally(imagined)}" if state["worth"] else "flat", imagined, PRIOR),
        ("× Likelihood", _tally(seen) if state["orders"] else "no orders yet", seen, LIKELIHOOD),
        ("∝ Posterior", f"95% from {span}", both, POSTERIOR),
    ]
    ridges, trend = Panel(), Panel()
    _draw_ridges(ridges, rows, (low, high))
    mean, flat = mean_rate(*both), mean_rate(*seen)
    _draw_trend(trend, state, imagined, mean)

    reading = f"The posterior mean is {percent(mean)}, so {_advice(mean)}."
    if state["worth"]:
        verb = "agrees" if _advice(flat) == _advice(mean) else f"says {_advice(flat)}"
        reading += f" A flat prior gives {percent(flat)}, and {verb}."
    described = " ".join(f"{name.split()[-1]}: {words}." for name, words, _, _ in rows)
    alt = f"Three curves over the rate of returns, and the mean as orders come in. {described}"
    return Frame(Picture(alt, (ridges, trend)), reading)


def _split(orders: Any, share: float) -> tuple[Any, Any]:
    return orders * share, orders * (1 - share)


def _tally(counts: Counts) -> str:
    return f"{decimal(counts[0], 4)} in {decimal(sum(counts), 4)} came back"


def _advice(mean: float) -> str:
    return "carry on" if round(mean, 10) < LIMIT else "stop"


def _draw_ridges(
    panel: Panel, rows: list[tuple[str, str, Counts, str]], interval: tuple[float, float]
) -> None:
    """A curve to a row, each as tall as the others, since only its shape matters."""
    for row, (name, words, counts, colour) in enumerate(rows):
        top, curve = ROW * row + 22, rate_curve(*counts)
        chart = Chart(panel, top, 0, 1, curve.shares.max(), left=8, height=RIDGE)
        panel.text(0, top - 8, name, bold=True)
        panel.text(RIGHT, top - 8, words, "end", size=SMALL)
        part = interval if colour == POSTERIOR else (0, 0)
        shade_under(chart, curve.points, curve.shares, part, colour)
        panel.stroke(f"M{chart.x(LIMIT):.1f} {top - 2}v{RIDGE + 2}", INK, 1.2, dashed=True)
        places = np.concatenate(([0], curve.points, [1]))
        panel.stroke(f"M{chart.left} {chart.y(0):.1f}H{RIGHT}", opacity=0.25)
        panel.stroke(chart.path(places, np.interp(places, curve.points, curve.shares)), colour, 2.5)
    chart.axes(ticks(0, 1, percent=True), {}, "rate of returns; the offer pays below 20%")


def _draw_trend(panel: Panel, state: State, imagined: Counts, mean: float) -> None:
    """The mean starts at the prior's, and ends at the share that came back."""
    yes, no = _split(np.exp(PLACES) - SHIFT, state["returned"])
    yours, flat = mean_rate(imagined[0] + yes, imagined[1] + no), mean_rate(yes, no)
    panel.heading("The posterior mean, as orders come in")
    ceiling = 0.55 if max(state["guess"], state["returned"]) <= 0.5 else 1
    chart = Chart(panel, 44, PLACES[0], PLACES[-1], ceiling, height=150)
    chart.axes(ORDER_TICKS, ticks(0, ceiling, percent=True), "new orders")
    panel.stroke(f"M{chart.left} {chart.y(LIMIT):.1f}H{RIGHT}", INK, 1.2, dashed=True)
    panel.text(RIGHT, chart.y(LIMIT) - 6, "stop", "end", size=SMALL)
    panel.text(RIGHT, chart.y(LIMIT) + 14, "carry on", "end", size=SMALL)
    panel.stroke(chart.path(PLACES, flat), LIKELIHOOD, 2)
    panel.stroke(chart.path(PLACES, yours), POSTERIOR, 2.5)
    chart.mark(float(np.log(state["orders"] + SHIFT)), percent(mean), mean)
    draw_legend(
        panel, ("with your prior", POSTERIOR, "line"), ("with a flat one", LIKELIHOOD, "line")
    )


EXPLORER = Explorer(
    "shape-a-prior",
    "Does the prior decide it?",
    {"guess": 0.3, "worth": 40, "returned": 0.1, "orders": 20},
    [
        Slider("guess", "Prior’s best guess", colour=PRIOR),
        Slider("worth", "Prior is worth", WORTH, "{:,.0f}".format, PRIOR),
        Slider("returned", "Came back", steps(0, 1, 20), colour=LIKELIHOOD),
        Slider("orders", "New orders", ORDERS, "{:,.0f}".format, LIKELIHOOD),
    ],
    draw,
    [
        Button("last_year", "Last year", lambda state: {"guess": 0.3, "worth": 40}),
        Button("scaled_down", "Scaled down", lambda state: {"guess": 0.3, "worth": 10}),
        Button("flat", "Flat", lambda state: {"worth": 0}),
    ],
)
