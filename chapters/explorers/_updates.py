"""One update by Bayes' theorem: as bars that shrink and stretch, and as a table."""

from collections.abc import Sequence
from itertools import accumulate

from bayeslib.views.bar_charts import draw_bars
from bayeslib.views.cases import Case
from bayeslib.views.colours import INK, PALE
from bayeslib.views.lettering import decimal
from bayeslib.views.svg import SMALL, WIDTH, Panel
from bayeslib.views.tables import draw_table

THICKNESS = 26


def draw_update(
    panel: Panel, cases: Sequence[Case], posterior: Sequence[float] | None, keep: str
) -> None:
    """Two hypotheses: their prior, the part of it that fits the evidence, and that stretched."""
    lefts = _lefts([case.prior for case in cases])
    top = _captions(panel, "Prior", cases, [case.prior for case in cases])
    for case, left in zip(cases, lefts, strict=True):
        panel.rect(left, top, WIDTH * case.prior, THICKNESS, case.colour, 0.62)

    panel.bottom += 14
    top = _captions(panel, keep, cases, [case.joint for case in cases])
    # The solid parts meet in the middle, so that together they show P(evidence).
    kept = [lefts[1] - WIDTH * cases[0].joint, lefts[1]]
    for case, left, start in zip(cases, lefts, kept, strict=True):
        panel.rect(left, top, WIDTH * case.prior, THICKNESS, case.colour, PALE)
        panel.rect(start, top, WIDTH * case.joint, THICKNESS, case.colour)

    y0, y1 = panel.bottom, panel.bottom + 56
    if posterior is None:
        panel.rect(0, y1, WIDTH, THICKNESS, INK, 0.07)
        panel.text(WIDTH / 2, y1 + 17, "nothing is left to stretch", "middle", muted=True)
    else:
        for case, start, end, share in zip(cases, kept, _lefts(posterior), posterior, strict=True):
            spans = (start, start + WIDTH * case.joint), (end, end + WIDTH * share)
            panel.fill(_ribbon(*spans, y0, y1), case.colour, 0.45)
            panel.rect(end, y1, WIDTH * share, THICKNESS, case.colour)
    _captions(panel, "Stretch: posterior", cases, posterior)


def _lefts(shares: Sequence[float]) -> list[float]:
    return [WIDTH * x for x in accumulate(shares[:-1], initial=0.0)]


def _captions(
    panel: Panel, title: str, cases: Sequence[Case], values: Sequence[float] | None
) -> float:
    """A stage's name between its two numbers. Returns where a bar beneath them would start."""
    y = panel.bottom + 16
    panel.text(WIDTH / 2, y, title, "middle", size=SMALL, bold=True)
    if values:
        panel.text(0, y, f"{cases[0].label} {decimal(values[0])}", size=SMALL)
        panel.text(WIDTH, y, f"{cases[1].label} {decimal(values[1])}", "end", size=SMALL)
    return y + 7


def _ribbon(start: tuple[float, float], end: tuple[float, float], y0: float, y1: float) -> str:
    (a, b), (c, d), mid = start, end, (y0 + y1) / 2
    return (
        f"M{a:.2f} {y0}C{a:.2f} {mid} {c:.2f} {mid} {c:.2f} {y1}H{d:.2f}"
        f"C{d:.2f} {mid} {b:.2f} {mid} {b:.2f} {y0}z"
    )


def draw_bayes_table(
    panel: Panel, cases: Sequence[Case], evidence: float, posterior: Sequence[float] | None
) -> None:
    """The table, and its likelihoods as bars."""
    results = [decimal(p) for p in posterior] if posterior else ["–"] * len(cases)
    rows = [
        (c.colour, c.label, [decimal(c.prior), decimal(c.likelihood), decimal(c.joint), result])
        for c, result in zip(cases, results, strict=True)
    ]
    total = ("total", ("1", "", decimal(evidence), "1" if posterior else "–"))
    draw_table(panel, ("prior", "likelihood", "product", "posterior"), rows, total)
    panel.heading("Likelihood: only the ratio matters", gap=18)
    largest = max(case.likelihood for case in cases)
    draw_bars(panel, [(c.colour, c.label, c.likelihood) for c in cases], full=largest or 1)
