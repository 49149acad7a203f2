"""Chapter 6 on plain arrays: a mixture's density, Bayes' theorem at a point, and a round of EM."""

from typing import NamedTuple

import numpy as np

from bayeslib.core.aliases import Array
from bayeslib.core.errors import ProbabilityError
from bayeslib.core.normal import height
from bayeslib.core.numerics import tails


class Components(NamedTuple):
    """Each component's share of the population, mean and standard deviation."""

    weights: Array
    means: Array
    stds: Array


def total_density(mixture: Components, x: Array) -> Array:
    """Total probability: the sum of weight × density at each point."""
    density: Array = mixture.weights @ height(x, mixture.means[:, None], mixture.stds[:, None])
    return density


def weighted_densities(mixture: Components, x: Array) -> Array:
    """weight × density, with a row for each component and a column for each point."""
    weights, means, stds = (each[:, None] for each in mixture)
    return height(x, means, stds, weights)


@np.errstate(all="ignore")
def responsibilities(mixture: Components, x: Array) -> Array:
    """Bayes' theorem: each component's share of the density at each point."""
    joint = weighted_densities(mixture, x)
    density = joint.sum(axis=0)
    shares: Array = joint / density
    if (far := tails.is_extreme(density)).any():
        shares[:, far], _ = tails.bayes_in_logs(*mixture, x[far])
    return shares


@np.errstate(all="ignore")
def log_likelihood(mixture: Components, data: Array) -> float:
    """The sum of the logs of the densities."""
    density = weighted_densities(mixture, data).sum(axis=0)
    logs = np.log(density)
    if (far := tails.is_extreme(density)).any():
        _, logs[far] = tails.bayes_in_logs(*mixture, data[far])
    return float(logs.sum())


@np.errstate(all="ignore")
def em_round(mixture: Components, data: Array) -> Components:
    """Share the points out among the components, and refit each to its share."""
    shares = responsibilities(mixture, data)
    members = shares.sum(axis=1)
    weights = members / len(data)
    means = shares @ data / members
    stds = np.sqrt(np.einsum("kn,kn->k", shares, (data - means[:, None]) ** 2) / members)
    if not np.all((stds > 1e-14 * abs(means)) & (stds < np.inf)):  # any less is only rounding
        raise ProbabilityError(
            "A component was left with no data, or shrank on to a single value, so its "
            "standard deviation would be zero. Use fewer components, start them nearer the "
            "data, or look for an outlier or a much repeated value."
        )
    return Components(weights, means, stds)
