"""Rain and lateness: a joint table whose inside can change while its margins stay put."""

import math

from bayeslib import Joint
from bayeslib.views.areas import mosaic
from bayeslib.views.colours import HYPOTHESES, INK, PALE, SOLID
from bayeslib.views.explorers.model import Button, Explorer, Frame, Slider, State, steps
from bayeslib.views.lettering import decimal, percent
from bayeslib.views.svg import SMALL, Panel, Picture

LEFT, TOP, CELL = 44, 24, 104
MARGIN = LEFT + 2 * CELL + 36


def _possible_overlaps(state: State) -> tuple[float, ...]:
    """Every P(rain and late) that leaves no cell negative."""
    rain, late = state["rain"], state["late"]
    return steps(max(0, rain + late - 1), min(rain, late), 40)


def _keep_possible(state: State) -> State:
    low, *_, high = _possible_overlaps(state)
    return {"both": min(max(state["both"], low), high)}


def table(state: State) -> Joint:
    """The one table with these margins and this overlap."""
    rain, late, both = state["rain"], state["late"], state["both"]
    cells = {
        ("rain", "late"): both,
        ("rain", "on time"): rain - both,
        ("dry", "late"): late - both,
        ("dry", "on time"): 1 - rain - late + both,
    }
    # Subtraction leaves crumbs such as −1e-17 where a cell is empty.
    return Joint({cell: abs(round(float(p), 10)) for cell, p in cells.items()}, ("weather", "bus"))


def draw(state: State) -> Frame:
    """The table with its margins, beside the same numbers as areas."""
    joint = table(state)
    areas = mosaic(joint)
    [square], grid = areas.panels, Panel()
    _draw_table(grid, joint)
    product = decimal(state["rain"] * state["late"])
    grid.note(f"If independent, the top left cell would be {product}.", gap=10)
    return Frame(Picture(f"A joint table. {areas.alt}", (grid, square)), _reading(joint))


def _reading(joint: Joint) -> str:
    weather = joint.marginal("weather")
    if not all(weather.values()):
        never = "It never rains" if weather["dry"] else "It is never dry"
        return f"{never}, so the weather cannot tell you anything about the bus."
    wet, dry = (joint.given(weather=sky)["late"] for sky in weather)
    if joint.independent("weather", "bus"):
        return f"Independent: P(late) is {percent(wet)} whether it rains or not."
    return (
        f"Dependent: P(late | rain) is {percent(wet)} and P(late | dry) is {percent(dry)}; "
        f"weighted by the weather, they give P(late) = {percent(joint.marginal('bus')['late'])}."
    )


def _draw_table(panel: Panel, joint: Joint) -> None:
    """Each cell holds a square whose area is its probability. The sums are in the margins."""
    weather, bus = (joint.marginal(name) for name in joint.names)
    floor = TOP + 2 * CELL
    for j, (when, total) in enumerate(bus.items()):
        panel.text(LEFT + (j + 0.5) * CELL, 14, when, "middle")
        panel.text(LEFT + (j + 0.5) * CELL, floor + 22, decimal(total), "middle", bold=True)
    for i, (sky, total) in enumerate(weather.items()):
        y = TOP + i * CELL
        panel.text(0, y + CELL / 2 + 4, sky)
        panel.text(MARGIN, y + CELL / 2 + 4, decimal(total), "middle", bold=True)
        for j, (when, opacity) in enumerate(zip(bus, (SOLID, PALE), strict=True)):
            x, side = LEFT + (j + 0.5) * CELL, (CELL - 30) * math.sqrt(joint[sky, when])
            panel.rect(x - CELL / 2 + 2, y + 2, CELL - 4, CELL - 4, INK, 0.05, radius=4)
            panel.rect(x - side / 2, y + CELL - 24 - side, side, side, HYPOTHESES[i], opacity)
            panel.text(x, y + CELL - 9, decimal(joint[sky, when]), "middle")
    panel.text(MARGIN, 14, "margin", "middle", size=SMALL, muted=True)
    panel.text(0, floor + 22, "margin", size=SMALL, muted=True)
    panel.text(MARGIN, floor + 22, "1", "middle", bold=True)


EXPLORER = Explorer(
    "joint-table",
    "One set of margins",
    {"both": 0.12, "rain": 0.3, "late": 0.2},
    [
        Slider("both", "P(rain and late)", _possible_overlaps, decimal),
        Slider("rain", "P(rain)", show=decimal, colour=HYPOTHESES[0], then=_keep_possible),
        Slider("late", "P(late)", show=decimal, then=_keep_possible),
    ],
    draw,
    [
        Button("independent", "Make independent", lambda s: {"both": s["rain"] * s["late"]}),
    ],
)
