"""Grids of floats, which stand for decimals that binary cannot hold.

``np.linspace(0, 1, 101)`` holds 0.7000000000000001, which is not 0.7 and is more than 0.7. So
labels are rounded once, when they are made. After that they are ordinary floats.
"""

import math
import warnings

import numpy as np

from bayeslib.core.aliases import Array

EPSILON = 2.0**-52  # the relative gap between neighbouring floats
SLACK = 1e-12  # the most rounding, relative to their size, that a grid's points are taken to carry
CLEARLY = 1000  # a real difference is at least this many times the rounding
# Where a correlation, a size, a rate or a percentage must stop, below and above.
FLOORS, CEILINGS = (-1, 0), (0, 1, 100)


def is_rising(points: Array) -> bool:
    """Whether this is a row of two or more numbers, each above the last."""
    return points.ndim == 1 and len(points) > 1 and bool((points[1:] > points[:-1]).all())


def tidied(points: Array) -> Array:
    """A grid with each point that is a short decimal, but for rounding, set to that decimal."""
    if len(points) < 2 or not np.isfinite(points).all():
        return points
    gap = np.diff(np.sort(points)).min()
    noise = abs(points).max() * min(len(points) * EPSILON, SLACK)  # each step may have added some
    if not max(CLEARLY * noise, 1e-20) < gap < 1e20:  # beyond these, powers of ten are not exact
        return points
    decimals = points.round(2 - math.floor(math.log10(gap))) + 0.0  # which turns -0.0 into 0.0
    crosses_zero = points.min() < -noise < noise < points.max()  # if not, 1e-20 is meant
    is_noise = (abs(decimals - points) <= noise) & ((decimals != 0) | crosses_zero)
    return np.where(is_noise, decimals, points)


def merged(results: Array) -> tuple[Array, Array]:
    """The distinct results, and each one's place among them. Eleven digits tell two apart.

    >>> merged(np.array([0.3 - 0.1, 0.5 - 0.3, 1e-30, 0]))[0].tolist()
    [0.0, 1e-30, 0.2]
    """
    values, places = np.unique(results, return_inverse=True)
    power = np.floor(np.log10(np.maximum(abs(values), 1e-307)) + 1e-10)
    digits = np.round(values / 10**power * 1e10)
    is_first = np.append(True, (np.diff(digits) != 0) | (np.diff(power) != 0))
    values, is_short = values[is_first], digits[is_first] % 1000 == 0
    values[is_short] = [float(f"{value:.8g}") + 0.0 for value in values[is_short]]
    return values, (is_first.cumsum() - 1)[places]


def faults(points: Array, shares: Array, ridge: Array) -> list[str]:
    """What is wrong if a curve is cut off while still high, or has 99% on three neighbours.

    `ridge` is the curve with any other unknowns held at their best, which may be far narrower.
    """
    peak, height = int(ridge.argmax()), shares.max()
    cut = [end for end in (0, -1) if shares[end] > height / 50 and not _must_end(points, end)]
    if cut and shares.min() < height / 2:  # a flat one has simply been given ends
        fault = (
            "may be too narrow for this distribution, which is still high at its end, "
            f"{points[max(cut, key=shares.item)]}. If a value past that is possible, this result "
            "is wrong. Extend the grid."
        )
    elif ridge[max(peak - 1, 0) : peak + 2].sum() >= 0.99 * ridge.sum():
        fault = (
            "is too coarse for this distribution: nearly all of it lies on or beside the point "
            f"{points[peak]}, so this result is only as good as the step. Use a finer grid, "
            "over just the part that matters."
        )
        fault += "" if ridge is shares else " If this is a line, centre its predictor."
    else:
        return []
    is_grid = _is_even(points) or (points.min() > 0 and _is_even(np.log(points)))
    return [f"The grid {fault}"] if is_grid else []


def may_be_grid(labels: Array) -> bool:
    """Whether these could stand for a whole range of numbers. 1, 2, 3 stand for themselves."""
    kind = labels.dtype.kind if len(labels) >= 10 else ""
    return kind == "f" or (kind == "i" and abs(labels[1] - labels[0]) > 1)


def warn(found: list[str], depth: int = 1) -> None:
    """Tell whoever asked a question of a distribution what is wrong with its grids."""
    for fault in found:
        warnings.warn(fault, stacklevel=2 + depth)


def _must_end(points: Array, end: int) -> bool:
    limits = FLOORS if points[end] == points.min() else CEILINGS
    return any(abs(points[end] - limit) < np.ptp(points) / (len(points) - 1) for limit in limits)


def _is_even(points: Array) -> bool:
    return np.allclose(np.diff(points), points[1] - points[0], rtol=1e-3, atol=0)
