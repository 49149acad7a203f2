"""Pictures and explorer states, ordinary and awkward, and a way to read what was drawn."""

import json
import random
from functools import cache
from importlib import import_module
from itertools import product
from xml.etree import ElementTree

from bayeslib import Joint
from bayeslib.data import berkeley, penguins
from bayeslib.views import bars, icon_array, mosaic, regions, tree, unit_square
from bayeslib.views.explorers import find, names, respond
from bayeslib.views.explorers.model import Button

EXPLORERS = {name: find(name) for name in names()}


def source_of(name):
    """The module that declares an explorer."""
    return import_module(f"chapters.explorers.{name}")


VAMPIRE = {"vampire": 0.01, "mortal": 0.99}, {"vampire": 0.9, "mortal": 0.08}
SEPSIS = {"high": 0.3, "medium": 0.5, "low": 0.2}, {"high": 0.05, "medium": 0.12, "low": 0.25}
WORDY = [
    "a hairline crack in the weld of the main spar",
    "Pneumonoultramicroscopicsilicovolcanoconiosis",
    "WORN MAIN WHEEL BEARING",
    "nothing wrong at all",
]
AWKWARD = [
    (dict(zip(WORDY, prior, strict=True)), dict(zip(WORDY, likelihood, strict=True)))
    for prior, likelihood in [
        ([0.000123, 0.000234, 0.000643, 0.999], [0.99999, 0.000123, 0.5, 0.0000321]),
        ([0.97, 0.01, 0.02, 0], [1, 0, 0.123, 0.5]),
        ([0.25] * 4, [0, 0, 0, 0]),
    ]
]
DICE = list(product(range(1, 7), repeat=2))


def pictures():
    """Every kind of picture, on plain numbers and on long labels with tiny ones."""
    outcomes = "flagged for a second inspection", "passed"
    for prior, likelihood in (VAMPIRE, SEPSIS, *AWKWARD):
        yield tree(prior, likelihood, outcomes)
        yield tree(prior, likelihood, people=100_000_000)
        yield unit_square(prior, likelihood, evidence=outcomes[0])
        yield icon_array(prior, likelihood, people=777, outcomes=outcomes)
        yield bars({"what the inspector believed before looking at anything at all": prior})
        rows = {label: {outcomes[0]: p, outcomes[1]: 1 - p} for label, p in likelihood.items()}
        yield mosaic(Joint.from_conditionals(prior, rows, names=("fault", "verdict")))
    yield mosaic(Joint.from_records(penguins(), names=("species", "island")))
    yield mosaic(berkeley().marginal("department", "decision"))
    yield mosaic(berkeley().marginal("decision", "department"))
    yield regions({name: DICE[5 * i : 20 + i] for i, name in enumerate(WORDY)})
    yield regions({"same": [("heads", "heads")]}, ("heads", "tails"), ("heads", "tails"))


def use(explorer, state, control, position=None):
    """Use a control as the page does: through JSON, which has no NaN."""
    view = respond(explorer.name, state, control, None if position is None else str(position))
    return json.loads(json.dumps(view, allow_nan=False))


def corners(explorer):
    """A view for every way of putting each slider and choice at one of its ends."""
    for ends in product((0, 1), repeat=len(explorer.inputs)):
        view = {"state": explorer.start()}
        for control, end in zip(explorer.inputs, ends, strict=True):
            last = len(control.values(view["state"])) - 1
            view = use(explorer, view["state"], control.name, end * last)
        yield view


def wander(explorer, moves, seed=0):
    """The views met by a reader who uses the controls at random, and favours their ends."""
    chance, state = random.Random(seed), explorer.start()
    for _ in range(moves):
        control = chance.choice([*explorer.inputs, *explorer.buttons] * 8 + explorer.controls[-1:])
        last = 0 if isinstance(control, Button) else len(control.values(state)) - 1
        position = chance.choice([0, 1, last - 1, last, *chance.choices(range(last + 1), k=6)])
        view = use(explorer, state, control.name, min(max(position, 0), last))
        state = view["state"]
        yield view


@cache
def visited(name):
    """An explorer's corners and then a long wander, worked out once for every test."""
    return *corners(EXPLORERS[name]), *wander(EXPLORERS[name], 300)


def shapes(html, tag, **attributes):
    """The attributes of each such element."""
    found = (element.attrib for element in ElementTree.fromstring(html).iter(tag))
    return [each for each in found if attributes.items() <= each.items()]


def words(html):
    """Each line of text that was drawn."""
    return [element.text for element in ElementTree.fromstring(html).iter("text")]
