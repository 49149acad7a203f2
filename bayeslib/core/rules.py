"""The three rules as a beginner first meets them: plain functions of parallel lists."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from bayeslib.core.aliases import Label, Number
from bayeslib.core.distribution import Distribution
from bayeslib.core.errors import ProbabilityError
from bayeslib.core.inputs import frames
from bayeslib.core.inputs.checks import check_lengths
from bayeslib.core.inputs.labels import Labels
from bayeslib.core.mixture import GaussianMixture

Values = Iterable[Any] | Mapping[Label, Any]


def law_of_total_probability(
    partitions: Iterable[Label], p_partition: Values, p_a_given_partition: Values
) -> Number:
    """P(A) = Σ P(B) × P(A | B). Give lists in the order of `partitions`, or mappings by label.

    >>> law_of_total_probability(["A", "B"], [0.6, 0.4], [0.02, 0.05])
    0.032
    """
    prior, likelihood = _by_label(partitions, p_partition, p_a_given_partition)
    return Distribution(prior).total_probability(likelihood)


def bayes_with_total_probability(
    partitions: Iterable[Label], p_partition: Values, p_a_given_partition: Values, target: Label
) -> Number:
    """P(target | A) = P(target) × P(A | target) / P(A), where `target` is one of the labels.

    >>> bayes_with_total_probability(["A", "B"], [0.6, 0.4], [0.02, 0.05], target="A")
    0.375
    """
    prior, likelihood = _by_label(partitions, p_partition, p_a_given_partition)
    return Distribution(prior).update(likelihood)[target]


def gmm_probability(x: Any, means: Any, stds: Any, weights: Any) -> Any:
    """The *density* at `x` of a Gaussian mixture. Unlike a probability, it may exceed 1.

    >>> round(gmm_probability(5, means=[3, 7], stds=[0.5, 1], weights=[0.7, 0.3]), 6)
    0.016385
    """
    return GaussianMixture(weights, means, stds).pdf(x)


def _by_label(partitions: Any, *lists: Any) -> Iterator[dict[Label, Any]]:
    """Each list, mapping or Series as a dict with the partitions as its keys."""
    partitions = frames.one_column(partitions, "partitions")
    labels = Labels(partitions)
    for name, given in zip(("p_partition", "p_a_given_partition"), lists, strict=True):
        values = frames.one_column(given, name)
        is_unordered = isinstance(partitions, set | frozenset) and not hasattr(values, "items")
        if is_unordered or isinstance(values, Set):
            raise ProbabilityError("A set has no order to match by. Use lists, or dicts by label.")
        are_columns = frames.is_series(partitions) and frames.is_series(values)
        if are_columns and values.name is not None and values.index.identical(partitions.index):
            values = list(values)
        values = labels.in_order(values, name)
        check_lengths(partitions=labels, **{name: values})
        yield dict(zip(labels, values, strict=True))
