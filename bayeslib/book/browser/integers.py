"""NumPy's whole numbers have 32 bits in the page, and overflow at 2.1 billion. A desktop's have 64.

The width is compiled into NumPy. So each call in a reader's code goes through `as_on_desktop`,
and the libraries themselves are left as they are. The book's working.md lists what that misses.
A simulation makes some 300,000 calls, so each step here is felt. Even `partial` is too slow.
"""

import ast
import builtins
from collections.abc import Callable
from types import MethodType
from typing import Any

import numpy as np

from bayeslib.practice.answers import running

_HOOK = "__as_on_desktop__"
_TYPED = (np.ndarray, np.generic)
# With the ufuncs, those that could overflow on a list before there is a result to widen.
_ARITHMETIC = {
    *("sum", "prod", "cumsum", "cumprod", "nansum", "nanprod", "cumulative_sum", "cumulative_prod"),
    *("dot", "vdot", "inner", "outer", "kron", "cross", "convolve", "correlate", "polyval"),
    *("matrix_power", "trace", "vander", "reduce", "accumulate", "reduceat"),
}


def install() -> None:
    """From now on, readers' code is compiled to use 64 bits."""
    setattr(builtins, _HOOK, as_on_desktop)
    running.REWRITERS.append(_Calls())


class _Calls(ast.NodeTransformer):
    def visit_Call(self, call: ast.Call) -> ast.Call:
        self.generic_visit(call)
        hook = ast.copy_location(ast.Name(_HOOK, ast.Load()), call.func)
        call.func = ast.copy_location(ast.Call(hook, [call.func], []), call.func)
        return call


def as_on_desktop(function: Any) -> Any:
    """The function itself or, if it is NumPy's or bayeslib's, one that works in 64 bits."""
    # A compiled method, such as an array's sum, names no module, but its owner's class does.
    module = getattr(function, "__module__", None) or type(_owner(function)).__module__
    if not module.startswith(("numpy", "bayeslib")) or isinstance(function, type):
        return function
    return MethodType(_call_numpy if module.startswith("numpy") else _call_bayeslib, function)


def _owner(function: Any) -> Any:
    return getattr(function, "__self__", None)


def _call_bayeslib(function: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    return _widened(function(*given, **named))


def _call_numpy(function: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    arguments, wants_32_bits = [], False
    for each in given:
        wants_32_bits |= each is np.int32
        arguments.append(np.int64 if each is int else each)
    for name in named:
        wants_32_bits |= named[name] is np.int32
        named[name] = np.int64 if named[name] is int else named[name]
    if wants_32_bits:
        return function(*arguments, **named)
    if type(function) is np.ufunc:
        arguments = _as_arrays(arguments, function.nin)
    elif arguments and _is_arithmetic(function):
        arguments = _as_arrays(arguments, 1)
    try:
        return _widened(function(*arguments, **named))
    except TypeError as error:
        # Counts and positions, as in bincount and repeat, must have the machine's own width.
        if "Cannot cast" not in str(error):
            raise
        narrowed = {name: _narrowed(each) for name, each in named.items()}
        return _widened(function(*map(_narrowed, arguments), **narrowed))


def _is_arithmetic(function: Any) -> bool:
    name = getattr(function, "__name__", "")
    return name in _ARITHMETIC and not isinstance(_owner(function), _TYPED)  # a.sum takes an axis.


def _as_arrays(arguments: list[Any], count: int) -> list[Any]:
    """The first `count` are widened. A bare number beside an array takes that array's width."""
    first = arguments[:count]
    kinds = (int,) if all(type(each) is int for each in first) else (list, tuple, range)
    wide = [_widened(np.asarray(each) if isinstance(each, kinds) else each) for each in first]
    return wide + arguments[count:]


def _widened(value: Any) -> Any:
    if isinstance(value, _TYPED):
        return value.astype(np.int64) if value.dtype == np.int32 else value
    if type(value) is dict:
        return {key: _widened(each) for key, each in value.items()}
    return tuple(map(_widened, value)) if type(value) is tuple else value


def _narrowed(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype == np.int64:
        narrow = value.astype(np.intp)
        return narrow if np.array_equal(narrow, value) else value
    return value
