"""Panels to draw on, and the Picture that shows them.

A panel is as wide as a phone. A picture's panels sit side by side where there is room and stack
where there is not. They use no ids and no style sheet, so they can be put on any page.
"""

from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

import numpy as np

from bayeslib.views.colours import INK, SOLID
from bayeslib.views.lettering import FONT, wrap

WIDTH = 320
TEXT = 13
SMALL = 12
LINE = 16

Anchor = Literal["start", "middle", "end"]


class PictureError(ValueError):
    """Something that cannot be drawn."""


@dataclass
class Panel:
    """A drawing that grows downwards to hold its text and rectangles."""

    width: float = WIDTH
    bottom: float = 0
    parts: list[str] = field(default_factory=list)
    wide: bool = False  # whether the book may stretch it across the column, all but its text

    def add(self, markup: str, bottom: float = 0) -> None:
        """Add trusted markup that reaches down to bottom."""
        self.parts.append(markup)
        self.bottom = max(self.bottom, bottom)

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: str,
        opacity: float = SOLID,
        radius: float = 0,
    ) -> None:
        """A filled rectangle."""
        self.add(
            f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
            f'rx="{radius:g}" fill="{colour}" opacity="{opacity:g}"/>',
            y + height,
        )

    def dot(self, x: Any, y: Any, radius: float, colour: str, opacity: float = SOLID) -> None:
        """A filled circle at a place, or at each place of two arrays.

        It is drawn as a very short line with round ends, which stays round if it is stretched.
        """
        places = zip(np.ravel(x).tolist(), np.ravel(y).tolist(), strict=True)
        path = "".join(f"M{across:.1f} {down:.1f}h.01" for across, down in places)
        self.stroke(path, colour, 2 * radius, opacity, rounded=True)

    def fill(self, path: str, colour: str, opacity: float = SOLID) -> None:
        """The inside of a path."""
        self.add(f'<path d="{path}" fill="{colour}" opacity="{opacity:g}"/>')

    def stroke(
        self,
        path: str,
        colour: str = INK,
        width: float = 1,
        opacity: float = SOLID,
        dashed: bool = False,
        rounded: bool = False,
    ) -> None:
        """A line along a path."""
        dashes = ' stroke-dasharray="4 3"' if dashed else ""
        ends = ' stroke-linecap="round"' if rounded else ""
        self.add(
            f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2f}" '
            f'opacity="{opacity:g}"{dashes}{ends}/>'
        )

    def text(
        self,
        x: float,
        y: float,
        words: str,
        anchor: Anchor = "start",
        *,
        size: float = TEXT,
        bold: bool = False,
        muted: bool = False,
        colour: str = INK,
    ) -> None:
        """One line of text with its baseline at y."""
        if not words:
            return
        style = (' font-weight="700"' if bold else "") + (' opacity="0.78"' if muted else "")
        self.add(
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size:g}" '
            f'transform-origin="{x:.1f} 0" fill="{colour}"{style}>{escape(words)}</text>',
            y + size / 3,
        )

    def paragraph(
        self, x: float, y: float, words: str, room: float, anchor: Anchor = "start", **style: Any
    ) -> float:
        """Text wrapped to fit the room. Returns the baseline of its last line."""
        lines = wrap(words, room, style.get("size", TEXT), style.get("bold", False))
        for i, line in enumerate(lines):
            self.text(x, y + i * LINE, line, anchor, **style)
        return y + (len(lines) - 1) * LINE

    def heading(self, words: str, gap: float = 0) -> None:
        """A bold line below all that is drawn so far."""
        self.paragraph(0, self.bottom + gap + 14, words, self.width, bold=True)

    def note(self, words: str, gap: float = 4) -> None:
        """A quiet line below all that is drawn so far."""
        self.paragraph(0, self.bottom + gap + 12, words, self.width, size=SMALL, muted=True)


@dataclass(frozen=True, repr=False)
class Picture:
    """Panels and the words that stand for them. A terminal prints only the words."""

    alt: str
    panels: tuple[Panel, ...]

    @property
    def html(self) -> str:
        """The picture as inline SVG."""
        described = f'role="img" aria-label="{escape(self.alt)}"'
        growth = 1.3 if len(self.panels) == 1 else 1.2
        drawings = [
            _svg(panel, 'aria-hidden="true"' if i else described, growth)
            for i, panel in enumerate(self.panels)
        ]
        return (
            '<div class="bl-picture" style="display:flex;flex-wrap:wrap;gap:18px 32px;width:100%;'
            f'justify-content:center;align-items:flex-start">{"".join(drawings)}</div>'
        )

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.alt


def _svg(panel: Panel, role: str, growth: float) -> str:
    width, height = panel.width + 4, round(panel.bottom + 4)
    wide = 'class="bl-wide" preserveAspectRatio="none" ' if panel.wide else ""
    return (
        f'<svg {role} {wide}viewBox="-2 -2 {width:g} {height}" font-family="{FONT}" '
        f'stroke-linejoin="round" style="flex:1 1 300px;min-width:0;height:auto;'
        f'max-width:{panel.width * growth:.0f}px;--bl-shape:{width / height:.4f}">'
        f"{''.join(panel.parts)}</svg>"
    )
