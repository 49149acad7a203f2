"""What counts say of an unknown rate, from a flat prior, on a grid that is never too coarse."""

import math
from typing import Any

import numpy as np

from bayeslib.views.densities import FINEST, Curve

MIDDLES = (np.arange(FINEST) + 0.5) / FINEST
REACH = 8  # standard deviations, beyond which there is too little to see


def mean_rate(yes: Any, no: Any) -> Any:
    """The posterior mean, by the rule of succession, for counts or arrays of them."""
    return (yes + 1) / (yes + no + 2)


def rate_spread(yes: float, no: float) -> float:
    """The posterior's standard deviation."""
    mean = mean_rate(yes, no)
    return math.sqrt(mean * (1 - mean) / (yes + no + 3))


def rate_curve(yes: float, no: float) -> Curve:
    """The posterior, in proportion to rate ** yes × (1 − rate) ** no."""
    mean, reach = mean_rate(yes, no), REACH * rate_spread(yes, no)
    low, high = max(mean - reach, 0), min(mean + reach, 1)
    rates = low + (high - low) * MIDDLES
    logs = yes * np.log(rates) + no * np.log(1 - rates)
    weights = np.exp(logs - logs.max())
    return Curve(rates, weights / weights.sum())
