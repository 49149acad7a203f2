"""The scenery of the Monty Hall explorer."""

from collections.abc import Mapping

from bayeslib import Distribution
from bayeslib.core.simulation import Simulation
from bayeslib.views.colours import HYPOTHESES, INK, INK_ON_SOLID, PALE
from bayeslib.views.lettering import decimal, percent
from bayeslib.views.svg import SMALL, WIDTH, Panel

LEFT, PITCH, DOOR_WIDTH, DOOR_HEIGHT = 68, 86, 76, 118

# Silhouettes on a 64 × 48 canvas.
PRIZES = {
    "car": (
        "M2 37v-7q0-4 5-5l8-2 7-9q1.5-2 4-2h15q2.5 0 4 2l7 9 6 1.5q4 1 4 5.5v7h-4"
        "a8 8 0 0 0-16 0h-19a8 8 0 0 0-16 0zM20.5 23h11v-7.5h-5.5zM34.5 23h12.5l-6-7.5"
        "h-6.5zM9.5 37.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0"
        "M44.5 37.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0"
    ),
    "goat": (
        "M10 21q-5-2-5-8q5 2 8 5h24q4-1 6-7l-7-1q2-3 8-2q-2-6-10-5q10-6 15 4q3 1 5 4l6 6q0 3-3 3"
        "l-1 8-4-8h-2q0 9-5 14l-1 14h-3l-1-12-2 12h-3v-13q-8 2-15-1l-2 6 1 8h-3l-2-8v-3l-3 4v7h-3"
        "v-9l2-6q-2-7 0-12zM49.5 12.5a1 1 0 1 0 2 0a1 1 0 1 0-2 0"
    ),
}


def draw_doors(
    panel: Panel,
    roles: Mapping[int, str],
    prizes: Mapping[int, str],
    likelihood: Mapping[int, float],
    posterior: Distribution,
) -> None:
    """Three doors, open where there is a prize to show, above their Bayes table."""
    top = 22
    rows = [top + DOOR_HEIGHT + 22 + 21 * i for i in range(3)]
    for y, name in zip(rows, ("prior", "likelihood", "posterior"), strict=True):
        panel.text(0, y, name, size=SMALL, muted=True)
    for door, role in sorted(roles.items()):
        left = LEFT + PITCH * (door - 1)
        middle = left + DOOR_WIDTH / 2
        panel.text(middle, 13, role, "middle", size=SMALL, bold=role == "your pick")
        _draw_door(panel, left, top, door, prizes.get(door))
        panel.text(middle, rows[0], decimal(1 / len(roles)), "middle")
        panel.text(middle, rows[1], decimal(likelihood[door]), "middle")
        panel.text(middle, rows[2], decimal(posterior[door]), "middle", bold=True)


def _draw_door(panel: Panel, left: float, top: float, door: int, prize: str | None) -> None:
    colour, middle = HYPOTHESES[door - 1], left + DOOR_WIDTH / 2
    if prize is None:
        panel.rect(left, top, DOOR_WIDTH, DOOR_HEIGHT, colour, radius=4)
        panel.rect(left + 12, top + 12, DOOR_WIDTH - 24, 44, "#fff", 0.25, radius=2)
        panel.rect(left + 12, top + 74, DOOR_WIDTH - 24, 32, "#fff", 0.25, radius=2)
        panel.dot(left + DOOR_WIDTH - 9, top + 65, 3.5, "#fff")
        panel.text(middle, top + 43, str(door), "middle", size=26, bold=True, colour=INK_ON_SOLID)
        return
    panel.rect(left, top, DOOR_WIDTH, DOOR_HEIGHT, colour, PALE, radius=4)
    panel.fill(f"M{left} {top}l7 6v{DOOR_HEIGHT - 12}l-7 6z", colour)
    panel.text(middle + 3, top + 24, str(door), "middle", size=16, bold=True)
    panel.add(
        f'<path d="{PRIZES[prize]}" transform="translate({left + 9} {top + 42})" '
        f'fill="{INK}" fill-rule="evenodd"/>'
    )
    panel.text(middle + 3, top + 108, prize, "middle", size=SMALL, bold=prize == "car")


def draw_simulation(
    panel: Panel, run: Simulation, scene: str, moves: Mapping[str, int], posterior: Distribution
) -> None:
    """How often each move won in the simulated games that matched the scene."""
    matches = sum(run.hits.values())
    panel.heading(f"{run.trials:,} simulated games")
    panel.paragraph(0, 34, f"In {matches:,} of them the host {scene}. Of those:", WIDTH)
    for move, door in moves.items():
        y = panel.bottom + 24
        share = float(run.posterior(door)) if matches else 0
        panel.text(0, y, f"{move}ing won {run.hits[door]:,}")
        panel.text(WIDTH, y, percent(share) if matches else "–", "end", bold=True)
        panel.rect(0, y + 8, WIDTH, 24, INK, 0.07, radius=2)
        panel.rect(0, y + 8, WIDTH * share, 24, HYPOTHESES[door - 1], radius=2)
        panel.stroke(f"M{WIDTH * float(posterior[door]):.1f} {y + 5}v32", width=1.5, dashed=True)
    panel.note("The dashed lines are the exact posterior.", gap=14)
