"""A likelihood of 0 may mean "impossible", or only "too small for a float".

A function gives 0 for a reading 39 standard deviations out. That must not rule out a hypothesis
which the other evidence favours by even more. Its true value is lost, so we can only say so.
"""

from collections.abc import Iterable

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.core.errors import ImpossibleError, ProbabilityError
from bayeslib.core.numerics.weights import Weights

LEAST = 2.0**-1074  # the least float above 0
FADING = -100  # beside a value below 2**FADING, a 0 may be a rounded one


def possible(joint: Weights) -> Weights:
    """Each prior × likelihood, provided that they are not all 0."""
    if not joint.any():
        raise ImpossibleError(
            "The evidence has probability zero: each hypothesis has a prior or a likelihood "
            "of 0. Is a hypothesis missing, or is a reading so far out that its density rounds "
            "to 0? For a long product that rounds to 0, use observe."
        )
    return joint


def check(prior: Weights, likelihoods: list[tuple[Weights, int]], joint: Weights) -> None:
    """Insist that no rounded 0 decided the product of the prior and these repeated likelihoods."""
    exponents = (each.exponents for each, _ in likelihoods if each.exponents is not None)
    if any(each.item(each.argmin()) < FADING for each in exponents) and not joint.digits.all():
        for each, count in likelihoods:
            prior = prior * Weights.of(np.maximum(each.numbers().astype(float), LEAST)) ** count
        _check_harmless(prior, joint.digits == 0)


def product(prior: Weights, blocks: Iterable[tuple[Array, Array]]) -> Weights:
    """The prior × every row of densities × its repeats, as a sum of logs, with the same check."""
    logs, ruled_out, faintest = np.zeros(len(prior.digits)), np.full(len(prior.digits), False), 1.0
    for densities, repeats in blocks:
        if densities.min() == 0:
            ruled_out |= (densities == 0).any(axis=0)
            faintest = densities.min(where=densities > 0, initial=faintest)
            densities = np.maximum(densities, LEAST)
        logs += repeats @ np.log2(densities)
    at_most = prior * Weights.from_logs(logs)
    if faintest < 2.0**FADING:
        _check_harmless(at_most, ruled_out)
    return at_most.where(~ruled_out)


def _check_harmless(at_most: Weights, ruled_out: Array) -> None:
    """What was ruled out must have lost anyway, even with each 0 raised to the least float."""
    if at_most.where(ruled_out).over(at_most).total() > 1e-9:
        raise ProbabilityError(
            "Some evidence is so unlikely under the best hypotheses that its likelihood rounds to "
            "0, which would wrongly rule them out. Look for an outlier, and correct it or allow "
            "for it with a wider spread. For a long product, use observe."
        )
