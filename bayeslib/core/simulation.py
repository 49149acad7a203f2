"""Check a result by counting: invent many people, and see who shows the evidence."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayeslib.core.aliases import Label, Seed
from bayeslib.core.distribution import Distribution, draw
from bayeslib.core.errors import ProbabilityError
from bayeslib.core.inputs.checks import as_count
from bayeslib.core.inputs.evidence import Likelihood
from bayeslib.core.inputs.labels import Labels

BATCH = 100_000  # people held in memory at once


@dataclass(frozen=True, repr=False)
class Estimate:
    """A simulated proportion and its standard error. ``float(estimate)`` is its value."""

    value: float
    error: float

    @classmethod
    def of(cls, count: int, total: int) -> "Estimate":
        """The share count/total, with the standard error √(p(1 − p)/total)."""
        # Seeing none, or all, is no proof of certainty, so the error never drops to 0.
        p = min(max(count / total, 1 / (total + 1)), total / (total + 1))
        return cls(count / total, math.sqrt(p * (1 - p) / total))

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ± {self.error:{spec}}" if spec else repr(self)

    def __repr__(self) -> str:
        places = 1 - math.floor(math.log10(self.error)) if self.error else 4
        return f"{self:.{places}f}"


@dataclass(frozen=True)
class Simulation:
    """The number of `trials`, and the `hits`: how many of each label showed the evidence."""

    trials: int
    hits: Mapping[Label, int]

    @property
    def evidence(self) -> Estimate:
        """P(evidence): the share of all trials that showed it."""
        return Estimate.of(sum(self.hits.values()), self.trials)

    def posterior(self, label: Label) -> Estimate:
        """P(label | evidence): the label's share of the trials that showed the evidence."""
        Labels(self.hits).position(label)
        if not any(self.hits.values()):
            raise ProbabilityError(
                f"None of the {self.trials:,} trials showed the evidence, so there is nothing to "
                "count. Run more trials, unless the evidence is impossible."
            )
        return Estimate.of(self.hits[label], sum(self.hits.values()))


def simulate(
    prior: Mapping[Label, Any], likelihood: Likelihood, trials: int = 100_000, seed: Seed = 0
) -> Simulation:
    """For each trial, draw a label from the prior and then draw whether the evidence shows.

    >>> run = simulate({"vampire": 0.01, "mortal": 0.99}, {"vampire": 0.9, "mortal": 0.08})
    >>> estimate = run.posterior("vampire")
    >>> abs(estimate.value - 5 / 49) < 3 * estimate.error
    True
    """
    prior = Distribution(prior)
    chances = prior._likelihoods(likelihood, "likelihood").astype(float)
    trials = as_count(trials, "number of trials", least=1)
    random = np.random.default_rng(seed)
    hits = np.zeros(len(prior), dtype=np.int64)
    for start in range(0, trials, BATCH):
        people = draw(prior.probabilities, min(BATCH, trials - start), random)
        shows_evidence = random.random(len(people)) < chances[people]
        hits += np.bincount(people[shows_evidence], minlength=len(prior))
    return Simulation(trials, dict(zip(prior, hits.tolist(), strict=True)))
