"""Exercises that check themselves: the student's verbs, and the author's declarations."""

from bayeslib.practice.answers.verdict import Verdict
from bayeslib.practice.draws.drawing import between
from bayeslib.practice.exercise import Exercise
from bayeslib.practice.kinds.forms import RIGHT, Choice, Function, Number, Table
from bayeslib.practice.kinds.parts import Part, Parts
from bayeslib.practice.kinds.simulation import Simulation
from bayeslib.practice.kinds.written import Written
from bayeslib.practice.slips import Slip
from bayeslib.practice.verbs import check, hint, progress, question, solution

__all__ = [
    "RIGHT",
    "Choice",
    "Exercise",
    "Function",
    "Number",
    "Part",
    "Parts",
    "Simulation",
    "Slip",
    "Table",
    "Verdict",
    "Written",
    "between",
    "check",
    "hint",
    "progress",
    "question",
    "solution",
]
