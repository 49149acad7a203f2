"""Sums as they are written on paper: "0.9(0.01)/0.0882", "1/6 ÷ 1/2", "ln 2".

Each token is respelt and Python's parser builds the tree. Nothing is run as code. So that the
tree keeps what was written, a bracket becomes a list, ÷ is `//`, and a product with no sign is `@`.
"""

import ast
import math
import re
from ast import Add, BinOp, Call, Constant, Div, FloorDiv, MatMult, Mult, Pow, Sub, UnaryOp
from collections.abc import Callable, Iterator, Mapping
from operator import add, mul, sub, truediv

from bayeslib.practice.answers.verdict import UnreadableError

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SIGNS = {"^": "**", "÷": "//", "%": ".percent", "!": ".factorial"}
_SIGNS |= dict.fromkeys(_BRACKETS, "[") | dict.fromkeys(_BRACKETS.values(), "]")
_OPERATIONS = {Add: add, Sub: sub, Mult: mul, MatMult: mul, Div: truediv, FloorDiv: truediv}
_CONSTANTS = {"e": math.e, "pi": math.pi}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    **{name: getattr(math, name) for name in ("sqrt", "exp", "log", "log2", "log10")},
    "ln": math.log,
    "percent": lambda value: value / 100,
    "factorial": lambda value: math.gamma(value + 1 if value.is_integer() else 0),
}
_NO_NUMBER = "is not a number.", "Write it like 0.25, 1/4 or 25%."
_TWO_WAYS = "can be read in two ways.", "Add brackets, as in (1/6)/(1/2), 1/(2×3) or √(2π)."


class NotASumError(UnreadableError):
    """The text is not a sum at all. Each message follows the quoted text."""


class NoValueError(UnreadableError):
    """The text is a sum, but it cannot be worked out."""


def evaluate(text: str, letters: Mapping[str, float] | None = None) -> float:
    """The value of a sum in lower case, whose numerals are as `float` reads them."""
    unclosed = [text.count(opener) - text.count(closer) for opener, closer in _BRACKETS.items()]
    if min(unclosed) < 0:
        raise NotASumError("closes a bracket that was not opened.")
    if max(unclosed) > 0:
        raise NotASumError("opens a bracket that is never closed.")
    try:
        tree = ast.parse(" ".join(_as_python(text, letters or {})), mode="eval").body
        if any(map(_is_ambiguous, ast.walk(tree))):
            raise UnreadableError(*_TWO_WAYS)
        if not math.isfinite(value := _value(tree, _FUNCTIONS)):
            raise OverflowError
        # log is natural in Python, and to base 10 on a calculator. A ratio of logs is the same.
        if not math.isclose(value, _value(tree, {**_FUNCTIONS, "log": math.log10})):
            raise UnreadableError("does not say which logarithm.", "Write ln, log10 or log2.")
    except (SyntaxError, RecursionError, MemoryError):
        raise NotASumError(*_NO_NUMBER) from None
    except ZeroDivisionError:
        raise NoValueError("divides by zero.") from None
    except OverflowError:
        raise NoValueError("is too large to be the answer.") from None
    except UnreadableError:
        raise
    except ValueError:
        raise NoValueError("takes a root, logarithm or factorial that does not exist.") from None
    return value


def _as_python(text: str, letters: Mapping[str, float]) -> Iterator[str]:
    """Each letter becomes its value, and letters side by side are multiplied."""
    names = sorted([*letters, *_CONSTANTS, *_FUNCTIONS], key=len, reverse=True)
    words = "|".join(names) if letters else r"log10\b|log2\b|[a-z]+"
    power = "" if "e" in letters else r"(?:e[+-]?\d+)?"
    before, after_numeral = "", False
    for numeral, word in re.findall(rf"(\.?\d[\d.]*{power})|({words}|\S)", text):
        if not (numeral or word in (*"+-*/", *_SIGNS, *names)):
            foreign = f"has {word!r}, which is not a letter of the question.", ""
            raise NotASumError(*(foreign if letters else _NO_NUMBER))
        token = f"{numeral}." if numeral.isdigit() else numeral or _SIGNS.get(word, word)
        is_named = word in letters or word in _CONSTANTS
        closed = before in ("]", ".factorial")
        ended = closed or after_numeral or before in (*letters, *_CONSTANTS, ".percent")
        if (ended and (is_named or token in ("[", *_FUNCTIONS))) or (closed and numeral):
            yield "@"
        spelt = repr(float(letters[word])) if word in letters else token
        yield f"({spelt})" if before in _FUNCTIONS and (numeral or is_named) else spelt
        before, after_numeral = token, bool(numeral)


def _is_ambiguous(node: ast.AST) -> bool:
    """Whether people differ on how far a division or a function reaches."""
    match node:
        case BinOp(BinOp(_, Div()), Div()):  # 1/6/1/2
            return True
        case BinOp(BinOp(_, FloorDiv()) | BinOp(BinOp(_, FloorDiv()), Div()), FloorDiv()):  # 1÷6÷2
            return True
        case ast.Attribute(Call()) | BinOp(Call(), Pow()):  # ln 5%, ln 2^3
            return True
        case BinOp(BinOp(_, Div() | FloorDiv()), Mult(), BinOp(Constant(10), Pow())):  # 1/2×10^3
            return True
        case BinOp(left, MatMult()):  # 1/2(3), √2π
            return _is_open(left)
    return False


def _is_open(node: ast.expr) -> bool:
    """Whether this ends in a divisor or a function's argument that has no bracket to close it."""
    match node:
        case BinOp(_, Mult() | MatMult(), last) | UnaryOp(_, last):
            return _is_open(last)
        case BinOp(_, Div() | FloorDiv()):
            return True
    return isinstance(node, Call)


def _value(node: ast.expr, functions: Mapping[str, Callable[[float], float]]) -> float:
    match node:
        case Constant(float(value)):
            return value
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.List([inner]) | UnaryOp(ast.UAdd(), inner):
            return _value(inner, functions)
        case UnaryOp(ast.USub(), inner):
            return -_value(inner, functions)
        case (
            ast.Subscript(ast.Name(name), inner)
            | Call(ast.Name(name), [inner])
            | ast.Attribute(inner, name)
        ) if name in functions:
            return functions[name](_value(inner, functions))
        case BinOp(BinOp(left, FloorDiv(), top), Div(), bottom):  # ÷ takes a whole fraction
            return _value(left, functions) / _value(BinOp(top, Div(), bottom), functions)
        case BinOp(left, op, right):
            operation = math.pow if isinstance(op, Pow) else _OPERATIONS[type(op)]
            return float(operation(_value(left, functions), _value(right, functions)))
    raise NotASumError(*_NO_NUMBER)
