"""Read evidence as a caller gives it, and find its likelihoods.

A hypothesis is one label from each of the `axes`: one axis for a Distribution, more for a Joint.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array, Label
from bayeslib.core.errors import ProbabilityError
from bayeslib.core.inputs import frames
from bayeslib.core.inputs.checks import as_count, checked
from bayeslib.core.inputs.functions import Function, all_at_once, evaluate
from bayeslib.core.inputs.labels import Labels, as_array
from bayeslib.core.inputs.tables import rows_of
from bayeslib.core.numerics.weights import Weights
from bayeslib.core.numerics.zeros import Block

Likelihood = Mapping[Label, Any] | Callable[..., Any]
Tally = list[tuple[Any, int]]  # each outcome, and how often it was seen
MOST_REPEATS = 10**9  # past this, rounding in a power would begin to show
BLOCK = 2**16  # densities worked out at once, so that memory stays small


def either(likelihood: Any, density: Any) -> tuple[Any, str]:
    """Whichever of the two was given, and its name."""
    if (likelihood is None) == (density is None):
        raise ProbabilityError("Give either a likelihood or density=, and not both.")
    return (likelihood, "likelihood") if density is None else (density, "density")


def likelihoods_of(
    given: Likelihood, what: str, axes: list[Labels], *, exact: bool, uses: int = 1
) -> Array:
    """The "likelihood" or the "density" under each hypothesis."""
    if callable(given):
        values: Any = evaluate(given, [axis.array for axis in axes], what, uses=uses)
    else:
        values = axes[0].align(given, what)
    return checked(values, what, axes[0] if len(axes) == 1 else product(*axes), exact=exact)


def blocks(data: Any, given: Any, what: str, axes: list[Labels], *, exact: bool) -> Iterator[Block]:
    """The likelihoods of the data, for an outcome or a block of outcomes at a time."""
    if callable(given):
        seen = _tally(data, readings=what == "density")
        yield from _by_function(seen, given, what, axes, exact=exact)
        return
    table = dict(rows_of(given, axes[0]).items()) if frames.is_frame(given) else given
    table = frames.as_mapping(table, "likelihoods")
    outcomes, each = Labels(table), list(table.values())
    counts = sorted((outcomes.position(x, "outcome"), n) for x, n in _tally(data, outcomes))
    for position, count in counts:
        if hasattr(likelihood := each[position], "_weights"):
            yield weights_of(likelihood, axes[0], what), (count,)
        else:
            yield likelihoods_of(likelihood, what, axes, exact=exact)[None], (count,)


def weights_of(distribution: Any, labels: Labels, what: str) -> Weights:
    """A Distribution that serves as a likelihood, with even what is too small for a float."""
    order = labels.align({label: place for place, label in enumerate(distribution)}, what)
    weights: Weights = distribution._weights[order]
    return weights


def _by_function(
    seen: Tally, function: Function, what: str, axes: list[Labels], *, exact: bool
) -> Iterator[Block]:
    """Floats go to the function many at a time, if it can take them. Other outcomes go alone."""
    hypotheses, size = [axis.array for axis in axes], math.prod(map(len, axes))
    height = max(BLOCK // size, 1)
    for start in range(0, len(seen), height):
        outcomes, counts = zip(*seen[start : start + height], strict=True)
        if len(outcomes) > 1 and (readings := as_array(outcomes)).dtype == float:
            rows = all_at_once(function, [readings, *hypotheses], what)
            if rows is not None:
                rows = checked(rows, what, product(outcomes, *axes), exact=False)
                yield rows.reshape(-1, size), counts
                continue
        for outcome, count in zip(outcomes, counts, strict=True):
            try:
                likelihood = partial(function, outcome)
                row = likelihoods_of(likelihood, what, axes, exact=exact, uses=len(seen))
            except ProbabilityError as error:
                raise type(error)(f"For the outcome {outcome!r:.200}: {error}") from error
            yield row[None], (count,)


def _tally(data: Any, outcomes: Labels | None = None, *, readings: bool = False) -> Tally:
    """Each outcome and how often it was seen, given the outcomes in turn or their counts."""
    if outcomes is None and getattr(data, "ndim", 1) == 2 and data.shape[1] > 1:
        data = data.to_dict("records") if frames.is_frame(data) else data.tolist()
    data = frames.one_column(data, "data")
    if isinstance(data, Mapping) or (
        frames.is_series(data) and frames.holds_counts(data, outcomes, are_numbers=readings)
    ):
        given = frames.as_mapping(data, "data").items()
        seen = [(x, as_count(n, f"count of {x!r}", most=MOST_REPEATS)) for x, n in given]
    else:
        seen = _counted(data)
    if outcomes is None and any(frames.is_missing(x) for x, _ in seen if not np.iterable(x)):
        raise ProbabilityError("Found a missing value (NaN or None) in the data. Drop it first.")
    return [(outcome, count) for outcome, count in seen if count]


def _counted(data: Any) -> Tally:
    if isinstance(data, str):
        counts = np.bincount(np.frombuffer(data.encode("utf-32-le"), "<i4"))
        return [(chr(code), counts.item(code)) for code in counts.nonzero()[0]]
    if not np.iterable(data):
        raise ProbabilityError(
            "Cannot read the data. Give a sequence of outcomes, such as 'HHT' or a list of "
            "rows, or their counts, such as {'H': 2, 'T': 1}."
        )
    outcomes = frames.as_list(data)
    try:
        return list(Counter(outcomes).items())
    except TypeError:  # rows that are lists or dicts
        return [(row, 1) for row in outcomes]
