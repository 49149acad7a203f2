"""A run of test results, in which a retest may only repeat the result before it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bayeslib import Distribution, ImpossibleError
from bayeslib.views.cases import chance_of, split
from bayeslib.views.charts import PERCENT_TICKS, Chart, draw_legend
from bayeslib.views.colours import HYPOTHESES, INK, POSTERIOR, PRIOR
from bayeslib.views.explorers.model import LOG_SCALE, Button, Explorer, Frame, Slider, State
from bayeslib.views.lettering import decimal, percent, spread, width_of
from bayeslib.views.svg import SMALL, WIDTH, Panel, Picture, PictureError

from ._updates import draw_update

MOST_RESULTS = 10
NAMES = {"+": "positive", "-": "negative"}


def likelihoods(state: State, correlation: float) -> list[dict[str, float]]:
    """P(each result | the truth and the result before): a copy of that one, or a fresh test."""
    fresh = {
        "+": {"sick": state["sensitivity"], "well": 1 - state["specificity"]},
        "-": {"sick": 1 - state["sensitivity"], "well": state["specificity"]},
    }
    results = state["results"]
    return [
        {
            truth: correlation * (result == results[i - 1]) + (1 - correlation) * p if i else p
            for truth, p in fresh[result].items()
        }
        for i, result in enumerate(results)
    ]


def beliefs(state: State, correlation: float) -> list[Distribution]:
    """The prior and the posterior after each result, stopping short of an impossible one."""
    path = [Distribution({"sick": state["base_rate"], "well": 1 - state["base_rate"]})]
    with suppress(ImpossibleError):
        for likelihood in likelihoods(state, correlation):
            path.append(path[-1].update(likelihood))
    return path


def draw(state: State) -> Frame:
    """P(sick) after each result, and the working of the latest step."""
    results, correlation = state["results"], state["correlation"]
    if not isinstance(results, str) or set(results) - set(NAMES) or len(results) > MOST_RESULTS:
        raise PictureError(
            f'results must be up to {MOST_RESULTS} signs such as "++-": {results!r}.'
        )
    path = beliefs(state, correlation)
    chances = [chance_of("sick", belief) for belief in path]
    naive = [chance_of("sick", b) for b in beliefs(state, 0)] if correlation and results[1:] else []
    history, step = Panel(), Panel()
    _draw_history(history, results, chances, naive)
    if results:
        latest = min(len(path), len(results)) - 1
        cases, possible = split(path[latest], likelihoods(state, correlation)[latest])
        posterior = [chance_of(truth, path[-1]) for truth in path[-1]] if possible else None
        step.heading(f"Result {latest + 1}: {NAMES[results[latest]]}")
        draw_update(step, cases, posterior, "Keep what fits")
        rates = " and ".join(f"{decimal(case.likelihood)} if {case.label}" for case in cases)
        step.note(f"Likelihood: {rates}.", gap=10)
    else:
        step.heading("No results yet")
        step.note("Add one to see how it changes the prior.")
    trail = ", then ".join(map(percent, chances))
    picture = Picture(f"A chart of P(sick) as the results come in: {trail}.", (history, step))
    return Frame(picture, _reading(results, chances, naive))


def _reading(results: str, chances: Sequence[float], naive: Sequence[float]) -> str:
    if not results:
        return f"Before any test, P(sick) is the base rate, {percent(chances[0])}."
    if len(chances) <= len(results):
        return f"With these numbers result {len(chances)} cannot happen, so there is no posterior."
    signs = " ".join(results.replace("-", "−")) if results[1:] else f"one {NAMES[results]}"
    reading = (
        f"After {signs}, P(sick) has gone from {percent(chances[0])} to {percent(chances[-1])}"
    )
    if len(naive) == len(chances):
        reading += f"; independent tests would give {percent(naive[-1])}"
    return reading + (" (the chart is full)." if len(results) == MOST_RESULTS else ".")


def _draw_history(
    panel: Panel, results: str, chances: Sequence[float], naive: Sequence[float]
) -> None:
    panel.heading("P(sick) as the results come in")
    slots = max(len(results), 4)
    chart = Chart(panel, 44, -0.06 * slots, 1.03 * slots)
    signs = dict(enumerate(["prior", *results.replace("-", "−")]))
    chart.axes(signs, PERCENT_TICKS, "result")
    if naive:
        panel.stroke(chart.path(range(len(naive)), naive), INK, 1.5, dashed=True)
        draw_legend(panel, ("correlated", POSTERIOR, "line"), ("if independent", INK, "dashed"))
    panel.stroke(chart.path(range(len(chances)), chances), POSTERIOR, 2.5)
    for i, chance in enumerate(chances):
        panel.dot(chart.x(i), chart.y(chance), 4.5, POSTERIOR if i else PRIOR)
    label = percent(chances[-1])
    [x] = spread([chart.x(len(chances) - 1)], [width_of(label, SMALL, bold=True)], 36, WIDTH)
    panel.text(x, chart.y(chances[-1]) - 11, label, "middle", size=SMALL, bold=True)


def _add(result: str, state: State) -> State:
    return {"results": (state["results"] + result)[:MOST_RESULTS]}


EXPLORER = Explorer(
    "test-run",
    "One result after another",
    {"base_rate": 0.01, "sensitivity": 0.99, "specificity": 0.95, "correlation": 0, "results": "+"},
    [
        Slider("base_rate", "Base rate", LOG_SCALE),
        Slider("correlation", "Correlation"),
        Slider("sensitivity", "Sensitivity", colour=HYPOTHESES[0]),
        Slider("specificity", "Specificity", colour=HYPOTHESES[1]),
    ],
    draw,
    [
        *(Button(name, f"Add a {name}", partial(_add, sign)) for sign, name in NAMES.items()),
        Button("undo", "Undo", lambda state: {"results": state["results"][:-1]}),
    ],
)
