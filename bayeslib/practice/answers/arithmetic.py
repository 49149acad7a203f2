"""Sums as they are written on paper: "0.9(0.01)/0.0882", "√(0.3*0.7)", "ln 2".

Each token is respelt and Python's parser builds the tree. Nothing is run as code. So that the
tree keeps what was written, a bracket becomes a list, and a product without a sign becomes `@`.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping

from bayeslib.practice.answers.verdict import FormError

_TOKEN = re.compile(r"\d*\.\d*(?:e[+-]?\d+)?|log10|log2|[a-z]+|\S")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SIGNS = {"+": "+", "-": "-", "*": "*", "/": "/", "^": "**", "%": ".percent", "!": ".factorial"}
_CONSTANTS = {"e": math.e, "pi": math.pi}

Functions = Mapping[str, Callable[[float], float]]
_FUNCTIONS: Functions = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "percent": lambda value: value / 100,
    "factorial": lambda value: math.gamma(value + 1 if value.is_integer() else 0),
}
_OPERATIONS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_NO_NUMBER = "is not a number.", "Write it like 0.25, 1/4 or 25%."
_TWO_WAYS = (
    "can be read in two ways.",
    "Put brackets round all that is divided by, or in a function.",
)


class SumError(FormError):
    """The sum has no one value. The message follows the quoted text, as in "divides by zero"."""


class NotASumError(SumError):
    """The text is not a sum at all."""


def evaluate(text: str) -> float:
    """The value of a sum in lower case, in which every numeral has a decimal point."""
    tokens = _TOKEN.findall(text)
    _match_brackets(tokens)
    try:
        tree = ast.parse(" ".join(_as_python(tokens)), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise NotASumError(*_NO_NUMBER) from None
    try:
        value = _value(tree, _FUNCTIONS)
        if not math.isfinite(value):
            raise OverflowError
        # log is natural in Python, and to base 10 on a calculator. A ratio of logs is the same.
        if not math.isclose(value, _value(tree, {**_FUNCTIONS, "log": math.log10})):
            raise SumError("does not say which logarithm.", "Write ln, log10 or log2.")
    except ZeroDivisionError:
        raise SumError("divides by zero.") from None
    except OverflowError:
        raise SumError("is too large to be the answer.") from None
    except SumError:
        raise
    except ValueError:
        raise SumError(
            "has no value: it takes a root, logarithm or factorial that does not exist."
        ) from None
    return value


def _match_brackets(tokens: list[str]) -> None:
    opened = []
    for token in tokens:
        if token in _CLOSERS:
            opened.append(token)
        elif token in _CLOSERS.values() and not (opened and _CLOSERS[opened.pop()] == token):
            raise NotASumError(f"closes a bracket, {token}, that was not opened.")
    if opened:
        raise NotASumError(f"opens a bracket, {opened[-1]}, that is never closed.")


def _as_python(tokens: list[str]) -> Iterator[str]:
    for before, token in zip(["", *tokens], tokens, strict=False):
        is_numeral = "." in token
        if before in _FUNCTIONS and (is_numeral or token in _CONSTANTS):
            yield f"({token})"
            continue
        starts = token in _CLOSERS or token in _CONSTANTS or token in _FUNCTIONS
        closed = before in (*_CLOSERS.values(), "!")
        ended = closed or "." in before or before in (*_CONSTANTS, "%")
        if (ended and starts) or (closed and is_numeral):
            yield "@"
        if token in _CLOSERS or token in _CLOSERS.values():
            yield "[" if token in _CLOSERS else "]"
        elif is_numeral or starts:
            yield token
        elif token in _SIGNS:
            yield _SIGNS[token]
        else:
            raise NotASumError(*_NO_NUMBER)


def _value(node: ast.expr, functions: Functions) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.Attribute(ast.Call()) | ast.BinOp(ast.Call(), ast.Pow()):
            raise SumError(*_TWO_WAYS)
        case ast.BinOp(left, ast.MatMult()) if _may_reach_further(left):
            raise SumError(*_TWO_WAYS)
        case ast.List([inner]):
            return _value(inner, functions)
        case (
            ast.Subscript(ast.Name(name), inner)
            | ast.Call(ast.Name(name), [inner])
            | ast.Attribute(inner, name)
        ) if name in functions:
            return functions[name](_value(inner, functions))
        case ast.UnaryOp(op, operand):
            return _OPERATIONS[type(op)](_value(operand, functions))
        case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_value(left, functions), _value(right, functions))
    raise NotASumError(*_NO_NUMBER)


def _may_reach_further(node: ast.expr) -> bool:
    """Whether a factor written next might belong inside this, as in 1/2(3) or √2π."""
    match node:
        case ast.BinOp(_, ast.Div()) | ast.Call():
            return True
        case ast.BinOp(_, ast.Mult() | ast.MatMult(), last) | ast.UnaryOp(_, last):
            return _may_reach_further(last)
    return False
