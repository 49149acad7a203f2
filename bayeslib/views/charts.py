"""Axes and curves that can be drawn where matplotlib is not."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayeslib.views.colours import INK, PALE
from bayeslib.views.inputs import Range, for_both_axes
from bayeslib.views.lettering import spread, width_of
from bayeslib.views.scales import ticks
from bayeslib.views.svg import SMALL, WIDTH, Panel

LEFT, RIGHT = 36, WIDTH - 10
HEIGHT = 170
PERCENT_TICKS = {0: "0%", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1: "100%"}
# The thickness and opacity of each look of line in a key.
SAMPLES = {"line": (3, 1), "dashed": (2, 1), "thin": (1, 0.8), "band": (10, PALE)}

Entry = tuple[str, str, str]  # a label in a key, its colour, and "dot" or one of those looks


@dataclass(frozen=True)
class Chart:
    """A part of a panel on which x runs from low to high, and y from floor to ceiling."""

    panel: Panel
    top: float
    low: float
    high: float
    ceiling: float = 1
    left: float = LEFT
    height: float = HEIGHT
    floor: float = 0

    def x(self, value: Any) -> Any:
        """How far across the panel a value, or each of an array, lies."""
        return self.left + (value - self.low) * ((RIGHT - self.left) / (self.high - self.low))

    def y(self, value: Any) -> Any:
        """How far down the panel a value, or each of an array, lies."""
        return self.top + (self.ceiling - value) * (self.height / (self.ceiling - self.floor))

    def axes(self, across: Mapping[Any, str], up: Mapping[Any, str], name: str) -> None:
        """Ticks and their labels, a faint line at each height, and the name of the x axis."""
        floor, left = self.y(self.floor), self.left
        self.panel.stroke("".join(f"M{left:.0f} {self.y(v):.1f}H{RIGHT}" for v in up), opacity=0.12)
        notches = "".join(f"M{self.x(v):.1f} {floor:.1f}v4" for v in across)
        self.panel.stroke(f"M{left:.0f} {floor:.1f}H{RIGHT}{notches}", opacity=0.5)
        for value, text in up.items():
            self.panel.text(left - 5, self.y(value) + 4, text, "end", size=SMALL, muted=True)
        for value, text in across.items():
            half = width_of(text, SMALL) / 2
            x = min(max(self.x(value), half), WIDTH + 2 - half)
            self.panel.text(x, floor + 18, text, "middle", size=SMALL, muted=True)
        if name:
            middle, room = (left + RIGHT) / 2, RIGHT - left
            self.panel.paragraph(middle, floor + 35, name, room, "middle", size=SMALL, muted=True)

    def path(self, xs: Any, ys: Any) -> str:
        """The path through the points of two arrays."""
        across, down = self.x(np.asarray(xs)), self.y(np.asarray(ys)).round(1)
        # Writing numbers is most of a frame's cost, and a level stretch needs only its ends.
        needed = np.ones(len(down), dtype=bool)
        needed[1:-1] = (down[1:-1] != down[:-2]) | (down[1:-1] != down[2:])
        points = np.stack((across, down), axis=1)[needed]
        return "M" + " ".join(["%.1f %.1f"] * len(points)) % tuple(points.ravel().tolist())

    def shade(self, path: str, xs: Any, colour: str, opacity: float, to: float = 0) -> None:
        """Fill between a path over xs and a level, which is the x axis unless told otherwise."""
        self.panel.fill(f"{path}V{self.y(to):.1f}H{self.x(xs[0]):.1f}z", colour, opacity)

    def highlight(self, left: float, right: float, colour: str) -> None:
        """Tint the chart's whole height, between two places on the panel."""
        self.panel.rect(left, self.top, right - left, self.height, colour, PALE, radius=2)

    @contextmanager
    def clipped(self) -> Iterator[None]:
        """Whatever is drawn meanwhile stops at the edges of the chart."""
        top, bottom = self.top, self.top + self.height
        corners = (self.left, top), (RIGHT, top), (RIGHT, bottom), (self.left, bottom)
        outline = ",".join(f"{x:.0f}px {y:.0f}px" for x, y in corners)
        self.panel.add(f'<g style="clip-path:polygon({outline}) view-box">')
        yield
        self.panel.add("</g>")

    def mark(self, value: float, label: str, height: float | None = None, clear: float = 0) -> None:
        """An upright line, named to the right of `clear`, with a dot on it if there is a height."""
        panel, x = self.panel, self.x(value)
        panel.stroke(f"M{x:.1f} {self.top - 4:.1f}v{self.height + 4}", INK, 1.2)
        [centre] = spread([x], [width_of(label, SMALL, bold=True)], clear, WIDTH)
        panel.text(centre, self.top - 9, label, "middle", size=SMALL, bold=True)
        if height is not None:
            panel.dot(x, self.y(height), 4.5, INK)


def framed(
    panel: Panel,
    across: Range,
    up: Range,
    names: tuple[str, str],
    *,
    percent: bool = False,
    whole: bool = False,
    height: float = HEIGHT,
) -> Chart:
    """A chart below whatever the panel holds, with round ticks and a name on each axis."""
    names = for_both_axes(names, "labels")
    heights = ticks(*up, most=6)
    left = max(LEFT, *(5 + width_of(text, SMALL) for text in heights.values()))
    panel.note(str(names[1]), gap=2)
    chart = Chart(panel, panel.bottom + 8, *across, up[1], left, height, up[0])
    most = min(7, round(across[1] - across[0])) if whole else 7
    chart.axes(ticks(*across, RIGHT - left, most, percent), heights, str(names[0]))
    return chart


def draw_notes(panel: Panel, in_view: Mapping[str, float], shading: str) -> list[str]:
    """Say what is shaded of the last titled thing, and which have too small a share in view."""
    whose = f" for “{[*in_view][-1]}”" if len(in_view) > 1 else ""
    notes = [f"Shaded{whose}: the {shading}."] if shading else []
    if cut := [title for title, share in in_view.items() if share < 0.98]:
        notes.append(f"Partly off the chart: {', '.join(cut)}.")
    for note in notes:
        panel.note(note)
    return notes


def draw_legend(panel: Panel, *entries: Entry) -> None:
    """A key below whatever the panel holds. An entry with no label is left out."""
    x, y = 0.0, panel.bottom + 16
    for label, colour, look in (entry for entry in entries if entry[0]):
        width = 23 + width_of(label, SMALL)
        if x and x + width > WIDTH:
            x, y = 0, panel.bottom + 14
        if look == "dot":
            panel.dot(x + 14, y - 4, 3.5, colour, 0.7)
        else:
            panel.stroke(f"M{x:.1f} {y - 4:.1f}h18", colour, *SAMPLES[look], look == "dashed")
        panel.paragraph(x + 23, y, label, WIDTH - 23, size=SMALL)
        x += width + 11
