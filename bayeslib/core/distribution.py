"""A distribution over labelled cases, with total probability and Bayes' theorem."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from bayeslib.core import display
from bayeslib.core.aliases import Array, Label, Number, Seed
from bayeslib.core.errors import ProbabilityError, impossible_event
from bayeslib.core.inputs import checks, evidence
from bayeslib.core.inputs.events import Event, select
from bayeslib.core.inputs.evidence import Likelihood, either, weights_of
from bayeslib.core.inputs.frames import as_mapping
from bayeslib.core.inputs.labels import Labels, are_numbers
from bayeslib.core.numerics import grids, zeros
from bayeslib.core.numerics.weights import Weights
from bayeslib.core.wording import listed

Likelihoods = Mapping[Any, Likelihood] | Callable[[Any, Any], Any]


class Distribution(Mapping[Label, Number]):
    """An immutable mapping from labels to probabilities that sum to 1.

    Fractions, Decimals and ints give exact Fractions; one float among them gives floats.
    A likelihood is a mapping from each label to P(evidence | label), or a function, written for
    one label or for an array of them. Only a likelihood passed as ``density=`` may exceed 1.

    >>> prior = Distribution({"sick": 0.01, "well": 0.99})
    >>> prior.update({"sick": 0.99, "well": 0.05})
    Distribution({'sick': 0.1667, 'well': 0.8333})
    """

    _labels: Labels
    _weights: Weights  # in proportion to the probabilities, and safe from underflow

    def __init__(self, probabilities: Mapping[Label, Any]) -> None:
        if isinstance(probabilities, Distribution):  # keep even what is too small for a float
            self._labels, self._weights = probabilities._labels, probabilities._weights
            self._shares, self._grid_faults = probabilities._shares, probabilities._grid_faults
            return
        self._labels, shares = _read(probabilities, "probability")
        checks.check_total(shares, "probabilities", "For raw counts use Distribution.from_weights.")
        self._weights = Weights.of(shares)
        if not self._weights.is_exact:
            self._shares = shares  # just as they were typed

    @classmethod
    def _of(cls, labels: Labels, weights: Weights) -> Self:
        """A distribution from parts that are already checked."""
        self = object.__new__(cls)
        self._labels, self._weights = labels, weights
        return self

    @classmethod
    def from_weights(cls, weights: Mapping[Label, Any]) -> "Distribution":
        """Probabilities in proportion to counts or other weights.

        >>> Distribution.from_weights({"red": 3, "blue": 1})
        Distribution({'red': 3/4, 'blue': 1/4})
        """
        labels, checked = _read(weights, "weight")
        if not checked.any():
            raise ProbabilityError("Every weight is 0. Give at least one a positive value.")
        return cls._of(labels, Weights.of(checked))

    @classmethod
    def uniform(cls, labels: Iterable[Label]) -> "Distribution":
        """Equal probabilities: exact Fractions, or floats for a NumPy grid of numbers.

        >>> Distribution.uniform([1, 2, 3])[1]
        Fraction(1, 3)
        """
        checked = Labels(labels)
        is_grid = isinstance(labels, np.ndarray) and labels.dtype.kind in "fiu"
        return cls._of(checked, Weights.of(np.ones(len(checked), float if is_grid else object)))

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels, in the order given."""
        return self._labels.items

    @property
    def probabilities(self) -> Array:
        """The probabilities as a read-only array, in the order of the labels."""
        return checks.read_only(self._shares)

    @cached_property
    def _shares(self) -> Array:
        return self._weights.shares()

    @property
    def _floats(self) -> Array:
        return self._weights.float_shares() if self._weights.is_exact else self._shares

    def __getitem__(self, label: Label) -> Number:
        probability: Number = self._shares.item(self._labels.position(label))
        return probability

    def __contains__(self, label: object) -> bool:
        return label in self._labels

    def __iter__(self) -> Iterator[Label]:
        return iter(self._labels)

    def __len__(self) -> int:
        return len(self._labels)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def total_probability(
        self, likelihood: Likelihood | None = None, *, density: Likelihood | None = None
    ) -> Number:
        """P(evidence): the sum of prior × likelihood over every label.

        >>> Distribution({"A": 0.6, "B": 0.4}).total_probability({"A": 0.02, "B": 0.05})
        0.032
        """
        total = self._average(self._likelihoods(*either(likelihood, density)))
        return total if density is not None else min(total, 1.0)

    def update(
        self, likelihood: Likelihood | None = None, *, density: Likelihood | None = None
    ) -> "Distribution":
        """The posterior, by Bayes' theorem: in proportion to prior × likelihood.

        >>> Distribution.uniform([4, 6, 8]).update(lambda sides: 1 / sides if sides >= 5 else 0)
        Distribution({4: 0, 6: 0.5714, 8: 0.4286})
        """
        given, what = either(likelihood, density)
        if isinstance(given, Distribution):
            return self._in_proportion_to(self._weights * weights_of(given, self._labels, what))
        prior, likelihoods = self._weights, Weights.of(self._likelihoods(given, what))
        if callable(given):  # a 0 that was typed is meant, but a function's may be rounded
            zeros.check(prior, likelihoods)
        return self._in_proportion_to(prior * likelihoods)

    def observe(
        self,
        data: Iterable[Any],
        likelihoods: Likelihoods | None = None,
        *,
        density: Likelihoods | None = None,
    ) -> "Distribution":
        """The posterior after outcomes that are independent given the hypothesis.

        `data` is a sequence of outcomes, or their counts. Give a likelihood for each outcome:

        >>> coin = Distribution.uniform(np.linspace(0, 1, 1001))
        >>> after = coin.observe("HHT", {"H": lambda bias: bias, "T": lambda bias: 1 - bias})
        >>> round(after.mean(), 3)
        0.6

        Or give one function of an outcome and a hypothesis, as for a mean from noisy readings:

        >>> from bayeslib import normal_density
        >>> means = Distribution.uniform(np.linspace(0, 10, 1001))
        >>> readings = [4.9, 5.6, 5.2, 4.7]
        >>> after = means.observe(readings, density=lambda x, mean: normal_density(x, mean, 0.5))
        >>> round(after.mean(), 3), after.interval(0.9)
        (5.1, (4.69, 5.51))
        """
        given, what = either(likelihoods, density)
        each = evidence.blocks(data, given, what, [self._labels], exact=self._weights.is_exact)
        return self._in_proportion_to(zeros.product(self._weights, each))

    def table(
        self, likelihood: Likelihood | None = None, *, density: Likelihood | None = None
    ) -> "BayesTable":
        """One update with its working shown."""
        likelihoods = self._likelihoods(*either(likelihood, density))
        return BayesTable(
            prior=self,
            likelihood=dict(zip(self, likelihoods.tolist(), strict=True)),
            joint=dict(zip(self, (self._shares * likelihoods).tolist(), strict=True)),
            posterior=self.update(likelihood, density=density),
            evidence=self._weights.average(likelihoods),
        )

    def _likelihoods(self, given: Likelihood, what: str) -> Array:
        return evidence.likelihoods_of(given, what, [self._labels], exact=self._weights.is_exact)

    def _average(self, values: Array) -> Number:
        """The sum of probability × value, which answers most questions."""
        grids.warn(self._grid_faults, depth=2)
        return self._weights.average(values)

    def _in_proportion_to(self, joint: Weights) -> "Distribution":
        return Distribution._of(self._labels, zeros.possible(joint))

    def probability(self, event: Event) -> Number:
        """P(event). An event is a label, a set or list of labels, a test of one, or a mask.

        >>> Distribution.uniform(range(1, 7)).probability(lambda face: face > 4)
        Fraction(1, 3)
        >>> points = np.linspace(0, 1, 101)
        >>> round(Distribution.uniform(points).probability(points > 0.5), 3)
        0.495
        """
        return min(self._average(self._select(event)), 1.0)

    def given(self, event: Event) -> "Distribution":
        """The distribution once the event is known. Labels outside it get probability 0."""
        inside = self._weights.where(self._select(event))
        if not inside.any():
            raise impossible_event("the event")
        posterior = Distribution._of(self._labels, inside)
        posterior._grid_faults = self._grid_faults  # to pick a few points is no fault of the grid
        return posterior

    def odds(self, event: Event) -> Number:
        """P(event) / P(not event), which is infinite for a certain event."""
        chosen = self._select(event)
        inside, outside = self._average(chosen), self._weights.average(~chosen)
        return inside / outside if outside else math.inf

    def _select(self, event: Event) -> Array:
        return select(self._labels, event, lambda: self._weights.digits > 0)

    def mode(self) -> Label:
        """The most probable label; the first, if several tie."""
        grids.warn(self._grid_faults)
        return self.labels[self._floats.argmax()]

    def mean(self) -> Number:
        """The average of numeric labels, weighted by their probabilities."""
        return self._average(self._values())

    def std(self) -> float:
        """The standard deviation of numeric labels."""
        values = self._values()
        deviations = (values - self._average(values)).astype(float)
        return math.hypot(*deviations * np.sqrt(self._floats))

    def interval(self, mass: Number = 0.9) -> tuple[Label, Label]:
        """The central range of numeric labels that holds at least `mass`, ends included.

        >>> Distribution.uniform(range(1, 101)).interval(0.9)
        (6, 95)
        """
        grids.warn(self._grid_faults)
        tail, rising = (1 - checks.as_probability(mass, "mass")) / 2, np.argsort(self._values())
        low, high = sorted([self._past(tail, rising), self._past(tail, rising[::-1])])
        return low, high

    def quantile(self, share: Number) -> Label:
        """The least numeric label that has at least this share of the probability at or below it.

        >>> Distribution.uniform(range(1, 101)).quantile(0.95)
        95
        """
        grids.warn(self._grid_faults)
        return self._past(
            1 - checks.as_probability(share, "share"), np.argsort(self._values())[::-1]
        )

    def _past(self, tail: Number, order: Array) -> Label:
        """The first possible label, in this order, at which the running total exceeds `tail`."""
        order = order[self._weights.digits[order] > 0]
        totals = self._floats[order[:-1]].cumsum()
        passed = np.count_nonzero(totals <= tail * (1 + 1e-12))  # a tie must survive rounding
        return self.labels[order[passed]]

    def _values(self) -> Array:
        values = self._labels.array
        if values.dtype == object:  # a label that is ruled out, such as None, need not be a number
            values = np.where(self._weights.digits > 0, values, 0)
        if not are_numbers(values):
            raise ProbabilityError(
                f"This needs labels that are numbers, but they are {listed(self)}."
            )
        return checks.as_numbers(values, "labels", exact=self._weights.is_exact)

    @cached_property
    def _grid_faults(self) -> list[str]:
        if not grids.may_be_grid(self._labels.array):
            return []
        return grids.faults(self._labels.array, shares := self._floats, shares)

    def sample(self, n: int, seed: Seed = None) -> Array:
        """An array of `n` labels drawn at random. The same seed gives the same draws.

        Two distributions sampled with one number as the seed move in step. To compare them, sample
        their `Joint.product`, or give both one ``np.random.default_rng(1)`` as the seed.
        """
        grids.warn(self._grid_faults)
        return self._labels.array[draw(self._floats, n, seed)]

    def __repr__(self) -> str:
        return display.one_line(self.labels, self._weights)

    def __str__(self) -> str:
        return display.distribution_table(self.labels, self._weights).text()

    def _repr_html_(self) -> str:
        return display.distribution_table(self.labels, self._weights).html()


@dataclass(frozen=True, repr=False)
class BayesTable:
    """The working of one update: four columns, each a mapping by label, and P(evidence).

    >>> Distribution({"A": 0.6, "B": 0.4}).table({"A": 0.02, "B": 0.05})
    hypothesis  prior  likelihood  prior × likelihood  posterior
    A           0.6    0.02        0.012               0.375
    B           0.4    0.05        0.02                0.625
    total       1                  0.032               1
    """

    prior: Distribution
    likelihood: Mapping[Label, Number]
    joint: Mapping[Label, Number]
    posterior: Distribution
    evidence: Number

    def _table(self) -> display.Table:
        prior, posterior = self.prior._weights, self.posterior._weights
        return display.bayes_table(prior, self.likelihood, self.joint, posterior, self.evidence)

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


def draw(probabilities: Array, n: int, seed: Seed) -> Array:
    """`n` positions, drawn at random with these probabilities."""
    shares, random = probabilities.astype(float), np.random.default_rng(seed)
    return random.choice(len(shares), checks.as_count(n, "sample size"), p=shares / shares.sum())


def _read(values: Any, what: str) -> tuple[Labels, Array]:
    mapping = as_mapping(values, "distribution")
    labels = Labels(mapping)
    return labels, checks.checked(list(mapping.values()), what, labels)
