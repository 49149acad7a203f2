"""One module for each kind of answer: how it is declared, asked, read and judged.

No other code asks which kind an answer is. It asks `kind_of(question)` to do the job.
"""

from bayeslib.practice.kinds.choice import RIGHT, Choice
from bayeslib.practice.kinds.choices import Choices
from bayeslib.practice.kinds.expression import Expression
from bayeslib.practice.kinds.function import Function
from bayeslib.practice.kinds.kind import KINDS, Kind, capture, judge, kind_of, read
from bayeslib.practice.kinds.number import Number
from bayeslib.practice.kinds.parts import Part, Parts
from bayeslib.practice.kinds.simulation import Simulation
from bayeslib.practice.kinds.table import Table
from bayeslib.practice.kinds.written import Written

__all__ = [
    "KINDS",
    "RIGHT",
    "Choice",
    "Choices",
    "Expression",
    "Function",
    "Kind",
    "Number",
    "Part",
    "Parts",
    "Simulation",
    "Table",
    "Written",
    "capture",
    "judge",
    "kind_of",
    "read",
]
