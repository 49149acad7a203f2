"""Read evidence as a caller gives it, and multiply its likelihoods together.

A hypothesis is one label from each of the `axes`: one axis for a Distribution, more for a Joint.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array, Label
from bayeslib.core.errors import ProbabilityError
from bayeslib.core.inputs import frames
from bayeslib.core.inputs.checks import as_count, as_numbers, check_range
from bayeslib.core.inputs.functions import Function, evaluate
from bayeslib.core.inputs.labels import Labels, are_numbers, as_array
from bayeslib.core.inputs.tables import rows_of
from bayeslib.core.numerics import zeros
from bayeslib.core.numerics.weights import Weights

Likelihood = Mapping[Label, Any] | Callable[..., Any]
MOST_REPEATS = 10**9  # past this, rounding in a power would begin to show
BLOCK = 2**16  # densities worked out at once, so that memory stays small


def either(likelihood: Any, density: Any) -> tuple[Any, str]:
    """Whichever of the two was given, and its name."""
    if (likelihood is None) == (density is None):
        raise ProbabilityError("Give either a likelihood or density=, and not both.")
    return (likelihood, "likelihood") if density is None else (density, "density")


def checked(values: Any, what: str, labels: Iterable[Label], *, exact: bool = True) -> Array:
    """Valid numbers for these labels, in one row. Only a weight or a density may exceed 1."""
    array = as_numbers(values, what, exact=exact)
    if array.ndim > 1 and isinstance(values, list):
        raise ProbabilityError(f"Give one {what} for each label, and not a list of them.")
    check_range(array, what, labels, capped=what not in ("weight", "density"))
    return array.ravel()


def likelihoods_of(given: Likelihood, what: str, axes: list[Labels], *, exact: bool) -> Weights:
    """The "likelihood" or the "density" under each hypothesis."""
    if callable(given):
        values: Any = evaluate(given, [axis.array for axis in axes], what)
    else:
        values = axes[0].align(given, what)
    hypotheses = axes[0] if len(axes) == 1 else product(*axes)
    return Weights.of(checked(values, what, hypotheses, exact=exact))


def times_likelihoods(
    prior: Weights, data: Any, given: Any, what: str, axes: list[Labels]
) -> Weights:
    """The prior × each outcome's likelihood, as often as that outcome was seen."""
    if callable(given) and what == "density":
        return zeros.product(prior, _densities(_tally(data, readings=True), given, axes))
    factors = [
        (likelihoods_of(each, what, axes, exact=prior.is_exact), count)
        for each, count in _seen(data, given, axes[0])
    ]
    joint = math.prod((each**count for each, count in factors), start=prior)
    zeros.check(prior, factors, joint)
    return joint


def _seen(data: Any, given: Any, labels: Labels) -> list[tuple[Likelihood, int]]:
    if callable(given):
        return [(partial(given, x), count) for x, count in _tally(data).items()]
    if frames.is_frame(given):
        given = dict(rows_of(given, labels).items())
    by_outcome = frames.as_mapping(given, "likelihoods")
    outcomes, each = Labels(by_outcome), list(by_outcome.values())
    counts = sorted((outcomes.position(x, "outcome"), n) for x, n in _tally(data, outcomes).items())
    return [(each[position], count) for position, count in counts]


def _tally(data: Any, outcomes: Labels | None = None, *, readings: bool = False) -> dict[Any, int]:
    """How often each outcome was seen, given the outcomes in turn or their counts."""
    data = frames.one_column(data, "data")
    if isinstance(data, Mapping) or (
        frames.is_series(data) and frames.holds_counts(data, outcomes, are_numbers=readings)
    ):
        given = frames.as_mapping(data, "data").items()
        counts = {x: as_count(n, f"count of {x!r}", most=MOST_REPEATS) for x, n in given}
    else:
        counts = _counted(data)
    if outcomes is None and any(map(frames.is_missing, counts)):
        raise ProbabilityError("Found a missing value (NaN or None) in the data. Drop it first.")
    return {outcome: count for outcome, count in counts.items() if count}


def _counted(data: Any) -> dict[Any, int]:
    if isinstance(data, str):
        return {letter: data.count(letter) for letter in sorted(set(data))}
    try:
        return Counter(frames.as_list(data))
    except (TypeError, ProbabilityError) as error:
        raise ProbabilityError(
            "Cannot read the data. Give a sequence of outcomes, such as 'HHT' or a list of "
            "tuples, or their counts, such as {'H': 2, 'T': 1}."
        ) from error


def _densities(
    counts: dict[Any, int], density: Function, axes: list[Labels]
) -> Iterator[tuple[Array, Array]]:
    """Blocks of density(reading, *hypothesis), with a row for each reading, and the rows' counts.

    Numbers go to the function many at a time. Anything else, such as a table's row, goes alone.
    """
    readings, repeats = as_array(list(counts)), np.array(list(counts.values()), dtype=float)
    hypotheses, size = [axis.array for axis in axes], math.prod(map(len, axes))
    is_numeric = are_numbers(readings)
    height = max(BLOCK // size, 1) if is_numeric else 1
    for start in range(0, len(readings), height):
        block = readings[start : start + height]
        if not is_numeric:
            values = evaluate(partial(density, block.item()), hypotheses, "density")
        else:
            values = evaluate(density, [block, *hypotheses], "density")
        values = checked(values, "density", product(block.tolist(), *axes), exact=False)
        yield values.astype(float, copy=False).reshape(-1, size), repeats[start : start + height]
