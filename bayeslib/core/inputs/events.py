"""Read an event: a label, a collection of labels, a mask or a test."""

from collections.abc import Callable, Collection, Set
from typing import Any

import numpy as np

from bayeslib.core.aliases import Array, Label
from bayeslib.core.errors import ProbabilityError, two_readings
from bayeslib.core.inputs import frames
from bayeslib.core.inputs.functions import Function, Possible, evaluate
from bayeslib.core.inputs.labels import Labels

Event = Label | Collection[Label] | Callable[..., Any]


def is_one_label(labels: Labels, event: Event) -> bool:
    """Whether the event names a single label, known or not."""
    is_many = np.iterable(event) and not isinstance(event, str | bytes | tuple)
    return not (is_many or callable(event)) or (labels.array.dtype == object and event in labels)


def select(labels: Labels, event: Event, possible: Possible) -> Array:
    """True for each label in the event."""
    if is_one_label(labels, event):
        if _is_truth(event) and labels.array.dtype != object and not set(labels) <= {0, 1}:
            raise ProbabilityError(f"The event is just {event}. Give a test, like lambda x: x > 1.")
        return _members(labels, [event])
    if callable(event):
        return passes(event, [labels.array], possible)
    event = frames.one_column(event, "event")
    items = frames.as_list(event.values() if isinstance(event, dict) else event)
    is_truths = bool(items) and all(map(_is_truth, items)) and not isinstance(event, Set)
    if is_truths and (hasattr(event, "items") or not any(map(_is_truth, labels))):
        mask = labels.in_order(event, "mask") if hasattr(event, "items") else items
        if len(mask) != len(labels):
            raise ProbabilityError(
                f"A mask needs True or False for each of the {len(labels):,} labels, and this has "
                f"{len(mask):,}. Make it from the same grid, or give a test."
            )
        return np.array(mask)
    chosen = _members(labels, items)
    # np.where(test, 1, 0) is meant as a mask, but 0 and 1 may be labels too.
    is_like_mask = is_truths or (len(items) > 2 and set(items) <= {0, 1})
    if is_like_mask and len(items) == len(labels) and chosen.tolist() != items:
        raise two_readings("event", "as labels (pass a set of them)", "as a mask (pass a test)")
    return chosen


def passes(test: Function, axes: list[Array], possible: Possible) -> Array:
    """True for each combination of labels that passes the test."""
    results = evaluate(test, axes, "event", possible)
    for result in set(results.ravel().tolist()) if results.dtype != bool else ():
        is_count = isinstance(result, float | int) and result >= 0 and result % 1 == 0
        if isinstance(result, float | int | str) and not is_count:
            raise ProbabilityError(
                f"An event's test must give True or False, but this gave {result!r}. "
                "Use `not` to negate, and total_probability for a likelihood."
            )
    return results.astype(bool, copy=False)


def _is_truth(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def _members(labels: Labels, members: list[Label]) -> Array:
    chosen = np.zeros(len(labels), dtype=bool)
    chosen[[labels.position(label) for label in members]] = True
    return chosen
