"""A likelihood of 0 may mean "impossible", or only "too small for a float".

A function gives 0 for a reading 39 standard deviations out. That must not rule out a hypothesis
which the other evidence favours by even more. Its true value is lost, so we can only say so.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.core.errors import ImpossibleError, ProbabilityError
from bayeslib.core.numerics.weights import Weights

# A row of likelihoods for each outcome, or one outcome's weights, and how often each came.
Block = tuple[Array | Weights, Sequence[int]]
LEAST = 1e-307  # a function may round anything less to 0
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


def check(prior: Weights, likelihoods: Weights) -> None:
    """Insist that no rounded 0 would decide one update."""
    exponents = likelihoods.exponents
    if exponents is not None and exponents.item(exponents.argmin()) < FADING:
        product(prior, [(np.ldexp(likelihoods.digits, exponents)[None], (1,))])


def product(prior: Weights, blocks: Iterable[Block]) -> Weights:
    """The prior × every likelihood, provided that no rounded 0 decides it. Floats go as logs."""
    logs, ruled_out = np.zeros(len(prior.digits)), np.full(len(prior.digits), False)
    is_exact, is_fading = True, False
    for rows, counts in blocks:
        if isinstance(rows, Weights) or rows.dtype == object:
            each = [rows] if isinstance(rows, Weights) else map(Weights.of, rows)
            prior = math.prod(map(pow, each, counts), start=prior)
            continue
        is_exact, is_zero = False, rows == 0
        if is_zero.any():
            ruled_out |= is_zero.any(axis=0)
            is_fading = is_fading or bool(((rows < 2.0**FADING) & ~is_zero).any())
            rows = is_zero * LEAST + rows
        row_logs = np.log2(rows)
        logs += (
            row_logs[0] if counts == (1,) else np.einsum("i,ij", np.array(counts, float), row_logs)
        )
    if is_exact:
        return prior
    # What was ruled out must have lost anyway, even with each 0 raised to the most that it can be.
    at_most = prior * Weights.from_logs(logs)
    if is_fading and at_most.average(ruled_out) > 1e-9:
        raise ProbabilityError(
            "Some evidence is so unlikely under the best hypotheses that its likelihood rounds to "
            "0, which would wrongly rule them out. Look for an outlier, and correct it or allow "
            "for it with a wider spread. For a long product, use observe."
        )
    return at_most.where(~ruled_out)
