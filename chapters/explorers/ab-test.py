"""An A/B test: the same two rates say more, the more visitors there are behind them."""

import math

import numpy as np

from bayeslib.views.colours import HYPOTHESES
from bayeslib.views.curve_charts import AXIS_NAME, draw_curves, shade_under
from bayeslib.views.densities import Curve
from bayeslib.views.explorers.model import Explorer, Frame, Slider, State, steps
from bayeslib.views.lettering import decimal, percent
from bayeslib.views.scales import ends
from bayeslib.views.svg import SMALL, WIDTH, Panel, Picture

from ._rates import rate_curve, rate_spread

A, B = HYPOTHESES[:2]
# Any of these rates of any of these crowds is a whole number of sales.
RATES = steps(0, 0.1, 40)
VISITORS = tuple(
    400 * n for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 250)
)
POINTS = 100  # percentage points in a rate of 1
HEIGHT = 150


def lift_curve(a: Curve, b: Curve) -> Curve:
    """The distribution of b − a, in percentage points, for two independent rates."""
    step = max(curve.edges[1] - curve.edges[0] for curve in (a, b)) / 2
    # On one step, the pairs with the same difference lie on a diagonal of the joint table.
    edges = [np.arange(curve.edges[0], curve.edges[-1] + step, step) for curve in (a, b)]
    old, new = (np.diff(c.chance_below(e)) for c, e in zip((a, b), edges, strict=True))
    shares = np.convolve(new, old[::-1])
    least = edges[1][0] - edges[0][-2]
    return Curve(POINTS * (least + step * np.arange(len(shares))), shares)


def draw(state: State) -> Frame:
    """The posterior of each rate, beside that of their difference."""
    visitors, needed = round(state["visitors"]), POINTS * state["needed"]
    rates = state["rate_a"], state["rate_b"]
    sales = [round(rate * visitors) for rate in rates]
    a, b = (rate_curve(sold, visitors - sold) for sold in sales)
    lift = lift_curve(a, b)
    better, enough = (1 - float(lift.chance_below(least)) for least in (0, needed))

    # The axes fit the fewest visitors, and so stand still while the curves narrow.
    reaches = [2.5 * rate_spread(VISITORS[0] * r, VISITORS[0] * (1 - r)) for r in rates]
    pages, difference = Panel(), Panel()
    pages.heading("Each page’s rate")
    tallies = [f"{page}: {sold:,} of {visitors:,}" for page, sold in zip("AB", sales, strict=True)]
    view = max(min(rates) - max(reaches), 0), max(rates) + max(reaches)
    drawn = dict(zip(tallies, (a, b), strict=True))
    draw_curves(pages, drawn, view, "share of visitors who buy", percent=True, height=HEIGHT)
    gap, reach = POINTS * (rates[1] - rates[0]), POINTS * math.hypot(*reaches)
    view = min(gap - reach, -reach / 4), max(gap + reach, needed + reach / 4)
    _draw_lift(difference, lift, view, needed, better)

    span = " to ".join(ends(*lift.between(0.95)))
    reading = (
        f"P(B > A) is {_roughly(better)}. The lift’s 95% interval is {span} points, and its chance "
        f"of passing the {decimal(needed)} needed is {_roughly(enough)}."
    )
    alt = f"The posterior curves of two rates, {' and '.join(tallies)}, and of the lift. {reading}"
    return Frame(Picture(alt, (pages, difference)), reading)


def _roughly(chance: float) -> str:
    """A chance to a tenth of a point. The curves stop short of their far tails."""
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else percent(round(chance, 3))


def _draw_lift(
    panel: Panel, lift: Curve, view: tuple[float, float], needed: float, better: float
) -> None:
    """Each side of 0 has the colour of the page that is better there."""
    panel.heading("The lift: B’s rate less A’s")
    chart = draw_curves(panel, {"": lift}, view, "percentage points", height=HEIGHT)
    line = lift.density(*view)
    shade_under(chart, *line, (view[0], 0), A)
    shade_under(chart, *line, (0, view[1]), B)
    chart.mark(needed, f"needed: {decimal(needed)}", clear=AXIS_NAME)
    y = panel.bottom + 16
    for x, page, colour, chance in ((0, "A", A, 1 - better), (WIDTH / 2, "B", B, better)):
        panel.rect(x, y - 10, 11, 11, colour, 0.45, radius=2)
        panel.text(
            x + 16, y, f"{page} is better: {_roughly(chance)}", size=SMALL, bold=chance > 0.5
        )


EXPLORER = Explorer(
    "ab-test",
    "Is B better than A?",
    {"rate_a": 0.03, "rate_b": 0.0375, "visitors": 4000, "needed": 0.005},
    [
        Slider("rate_a", "A converts", RATES, colour=A),
        Slider("rate_b", "B converts", RATES, colour=B),
        Slider("visitors", "Visitors to each", VISITORS, "{:,.0f}".format),
        Slider("needed", "Lift needed", steps(0, 0.02, 20), lambda lift: decimal(POINTS * lift)),
    ],
    draw,
)
