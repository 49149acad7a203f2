"""The normal curve."""

import math
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.core.errors import ProbabilityError
from bayeslib.core.inputs.checks import as_floats, as_stds
from bayeslib.core.inputs.frames import aligned


def normal_density(x: Any, mean: Any, std: Any) -> Any:
    """The height of the normal curve at `x`. Any argument may be an array.

    >>> round(normal_density(0, mean=0, std=1), 4)
    0.3989
    """
    x, mean, std = aligned(x=x, mean=mean, std=std)
    x, mean, std = as_floats(x, "value x"), as_floats(mean, "mean"), as_stds(std)
    try:
        density = height(x, mean, std)
    except ValueError:
        raise ProbabilityError(
            f"The shapes differ: x is {x.shape}, mean {mean.shape} and std {std.shape}. "
            "For many readings and many hypotheses, use observe with density=."
        ) from None
    return density if density.ndim else float(density)


@np.errstate(over="ignore", under="ignore", divide="ignore")
def height(x: Array, mean: Array, std: Array, weight: Array | float = 1) -> Array:
    """weight × exp(−z²/2) / (std √(2π)), in one step, so that no part underflows alone."""
    log_peak = np.log(weight / (std * math.sqrt(2 * math.pi)))
    work = np.empty(np.broadcast(x, mean, std).shape)  # one array, reused for speed
    np.subtract(x, mean, out=work)
    work *= math.sqrt(0.5) / std
    np.square(work, out=work)
    np.subtract(log_peak, work, out=work)
    return np.exp(work, out=work)


def area_below(x: Array, mean: Array, std: Array) -> Array:
    """The probability of `x` or less."""
    area: Array = np.vectorize(math.erfc, otypes=[float])((mean - x) / (std * math.sqrt(2))) / 2
    return area
