"""An author's formula as plain data, so that a key can work it on a student's earlier answers.

The formula is called once with stand-ins that note each step of arithmetic done to them. A step
is `["answer", part, row]`, `["constant", value]`, or a NumPy function's name and the places of the
earlier steps that it takes. A lone number counts as a table whose one row is called "".
"""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn, Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

Step = list[Any]
Cell = tuple[str, str]
"""A part's label and a row of its answer."""

_ARITHMETIC = (np.add, np.subtract, np.multiply, np.divide, np.power, np.negative, np.absolute)
_FUNCTIONS = (np.sqrt, np.exp, np.log, np.log2, np.log10, np.ceil, np.floor, np.minimum, np.maximum)
OPERATIONS: dict[str, Callable[..., Any]] = {
    operation.__name__: operation for operation in (*_ARITHMETIC, *_FUNCTIONS)
}
ALLOWED = "+ - * / **, sum, abs, " + ", ".join(f"np.{each.__name__}" for each in _FUNCTIONS)


class Term(NDArrayOperatorsMixin):
    """Stands in for a number that is not known until a student answers."""

    def __init__(self, steps: list[Step], step: Step) -> None:
        self.steps, self.place = steps, len(steps)
        steps.append(step)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Self:
        if ufunc.__name__ not in OPERATIONS or method != "__call__":
            raise TypeError(f"it uses {ufunc.__name__!r}")
        places = [place_of(each, self.steps) for each in inputs]
        return type(self)(self.steps, [ufunc.__name__, *places])

    def __bool__(self) -> NoReturn:
        raise TypeError("it branches on the answer")


def place_of(value: Any, steps: list[Step]) -> int:
    """The step that gives `value`, which is added if it is a plain number."""
    return (value if isinstance(value, Term) else Term(steps, ["constant", float(value)])).place


def worked_through(steps: list[Step], answers: Mapping[Cell, float]) -> list[float]:
    """The value of every step. One that has none, such as 0/0, is NaN or infinite."""
    values: list[float] = []
    with np.errstate(all="ignore"):
        for name, *inputs in steps:
            if name == "answer":
                values.append(answers[inputs[0], inputs[1]])
            elif name == "constant":
                values.append(inputs[0])
            else:
                values.append(float(OPERATIONS[name](*(values[place] for place in inputs))))
    return values
