"""What chapter 7's exercises share: answers so exact that a student's own grid will agree."""

import math
from functools import cache

import numpy as np

from bayeslib import Distribution

# Each point is the middle of its step, so that the two ends do not count for too much.
FLAT = Distribution.uniform((np.arange(20_000) + 0.5) / 20_000)
TRIAL = {"yes": lambda b: b, "no": lambda b: 1 - b}
USE_CODE = "You will need a few lines of code, like those in the chapter."


@cache
def rate_after(successes: int, failures: int) -> Distribution:
    """The posterior of a rate, from a flat prior."""
    return FLAT.observe({"yes": successes, "no": failures}, TRIAL)


def succession(successes: float, trials: float) -> float:
    """The probability of one more success, from a flat prior."""
    return (successes + 1) / (trials + 2)


def none_in(more: int, successes: int, trials: int) -> float:
    """The probability of no success in some more trials, from a flat prior.

    The rule of succession gives a fraction for each trial. In their product all but these cancel.
    """
    return math.prod((trials + 1 - k) / (trials + 1 - k + more) for k in range(successes + 1))
