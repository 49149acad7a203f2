"""Who wrote it? Each word multiplies the odds, so on a scale of powers of ten its evidence adds."""

import math
from collections.abc import Sequence

from bayeslib.core.wording import counted
from bayeslib.views.bar_charts import draw_bars
from bayeslib.views.cases import unsure
from bayeslib.views.charts import RIGHT, Chart
from bayeslib.views.colours import HYPOTHESES, INK, POSTERIOR, PRIOR
from bayeslib.views.explorers.model import Button, Choice, Explorer, Frame, Slider, State
from bayeslib.views.lettering import decimal, percent, power_of_ten, scientific
from bayeslib.views.scales import ticks
from bayeslib.views.svg import SMALL, WIDTH, Panel, Picture

from ._authors import AUTHORS, DISPUTED, corpus

HAMILTON, MADISON = HYPOTHESES[:2]
WORDS = 34
PRIORS = (1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 0.999)
ROWS, ROW, NAMES = 8, 22, 88  # the most steps on show, the height of each, and the room for names

Step = tuple[str, float, float]  # a name, and log10 of the odds on Madison before and after it


def draw(state: State) -> Frame:
    """The odds pushed to and fro by each word, beside the working of the latest."""
    paper, counted_so_far = state["paper"], round(state["words"])
    start = math.log10(state["prior"] / (1 - state["prior"]))
    path: list[float] = (start + corpus().evidence(paper)).tolist()
    steps, working = Panel(), Panel()
    _draw_steps(steps, path, counted_so_far)
    _draw_working(working, paper, path, counted_so_far)
    now = path[counted_so_far]
    chance = percent(unsure(1 / (1 + 10**-now)))
    reading = (
        f"After {counted(counted_so_far, 'word')} of {WORDS}, the odds for No. {paper} are "
        f"{_odds(now)}: P(Madison) is {chance}."
    )
    latest = "".join(
        f" “{name}”: {_factor(after - before)}."
        for name, before, after in _steps(path, counted_so_far)[-3:]
    )
    alt = f"Arrows that move the odds on Madison from {_odds(start)}.{latest} {reading}"
    return Frame(Picture(alt, (steps, working)), reading)


def _steps(path: Sequence[float], taken: int) -> list[Step]:
    """A step for each word so far. If they are too many, the earliest are merged."""
    merged = taken - ROWS + 1 if taken > ROWS else 0
    steps = [(corpus().words[i], path[i], path[i + 1]) for i in range(merged, taken)]
    return [(f"the first {merged}", path[0], path[merged]), *steps] if merged else steps


def _draw_steps(panel: Panel, path: Sequence[float], taken: int) -> None:
    low, high = min(*path, 0) - 1, max(*path, 0) + 1
    chart = Chart(panel, 24, low, high, left=NAMES, height=ROW * (ROWS + 1))
    panel.text(NAMES - 14, 14, "◀ Hamilton", size=SMALL, bold=True)
    panel.text(WIDTH, 14, "Madison ▶", "end", size=SMALL, bold=True)
    even = chart.x(0)
    panel.rect(NAMES, chart.top, even - NAMES, chart.height, HAMILTON, 0.1)
    panel.rect(even, chart.top, RIGHT - even, chart.height, MADISON, 0.1)
    powers = {p: power_of_ten(round(p)) for p in ticks(low, high, most=6) if p == round(p)}
    chart.axes({**powers, 0: "1"}, {}, "odds on Madison")

    steps, y = _steps(path, taken), chart.top + ROW / 2
    panel.text(0, y + 4, "prior", size=SMALL)
    panel.dot(chart.x(path[0]), y, 4.5, PRIOR)
    for row, (name, before, after) in enumerate(steps, 1):
        panel.stroke(f"M{chart.x(before):.1f} {y:.1f}v{ROW}", opacity=0.4)
        y += ROW
        panel.text(0, y + 4, name, size=SMALL, bold=row == len(steps))
        _draw_arrow(panel, chart.x(before), chart.x(after), y)
    for row, name in enumerate(corpus().words[taken:ROWS], 1):
        panel.text(0, y + row * ROW + 4, name, size=SMALL, muted=True)
    now = chart.x(path[taken])
    panel.stroke(f"M{now:.1f} {y:.1f}V{chart.y(0):.1f}", POSTERIOR, 2, dashed=True)
    panel.dot(now, chart.y(0), 4.5, POSTERIOR)


def _draw_arrow(panel: Panel, tail: float, tip: float, y: float) -> None:
    neck = tip - math.copysign(min(6, abs(tip - tail)), tip - tail)
    path = (
        f"M{tail:.1f} {y - 6:.1f}H{neck:.1f}L{tip:.1f} {y:.1f} {neck:.1f} {y + 6:.1f}H{tail:.1f}z"
    )
    panel.fill(path, MADISON if tip > tail else HAMILTON)


def _draw_working(panel: Panel, paper: int, path: Sequence[float], taken: int) -> None:
    """How often the latest word is used, beside how often each author would use it."""
    if not taken:
        panel.heading("No words counted yet")
        panel.note("They come in order of how well they tell the two authors apart.")
        return
    place, text = taken - 1, corpus().disputed[paper]
    expected = [text.length * own.uses.item(place) / own.length for own in corpus().known]
    rows = [
        (HAMILTON, f"{AUTHORS[0]} would", expected[0]),
        (MADISON, f"{AUTHORS[1]} would", expected[1]),
        (PRIOR, f"No. {paper} does", text.uses.item(place)),
    ]
    panel.heading(f"Uses of “{corpus().words[place]}” in {text.length:,} words")
    draw_bars(panel, rows, max(uses for _, _, uses in rows), lambda uses: decimal(round(uses, 2)))
    before, after = path[place : taken + 1]
    panel.heading("The odds on Madison", gap=16)
    y = panel.bottom
    for name, value in (
        ("before", _ratio(before)),
        ("this word’s evidence", _factor(after - before)),
        ("after", _ratio(after)),
    ):
        y += 22
        panel.text(0, y, name, bold=name == "after")
        panel.text(WIDTH, y, value, "end", bold=name == "after")
    panel.stroke(f"M0 {y - 15:.1f}H{WIDTH}", INK, opacity=0.25)
    missing = "" if text.uses[place] else " A word that is missing is evidence too."
    panel.note(f"These are rounded to two figures.{missing}", gap=12)


def _size(power: float) -> str:
    """10 to the size of the power, to two figures."""
    size = float(f"{10 ** abs(power):.2g}")
    return decimal(size) if size < 1e7 else scientific(size)


def _factor(power: float) -> str:
    return f"{'÷' if power < 0 else '×'} {_size(power)}"


def _ratio(power: float) -> str:
    return f"1 to {_size(power)}" if power < 0 else f"{_size(power)} to 1"


def _odds(power: float) -> str:
    return "even" if _size(power) == "1" else f"{_size(power)} to 1 on {AUTHORS[power > 0]}"


EXPLORER = Explorer(
    "word-by-word",
    "Hamilton or Madison?",
    {"paper": 55, "words": 1, "prior": 0.5},
    [
        Slider("words", "Words counted", range(WORDS + 1), "{:.0f}".format),
        Slider("prior", "Prior for Madison", PRIORS, colour=PRIOR),
        Choice("paper", "Disputed paper", {paper: f"No. {paper}" for paper in DISPUTED}),
    ],
    draw,
    [
        Button("next", "Next word", lambda state: {"words": min(state["words"] + 1, WORDS)}),
        Button("all", "All words", lambda state: {"words": WORDS}),
    ],
)
