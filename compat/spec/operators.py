"""The operators of the condition language, and the guards that keep its values small."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from compat.spec.functions import FUNCTIONS, SEQUENCES, per_axis, truth

MAX_ITEMS = 256  # of a tuple, with those of the tuples in it


def _number(value: Any) -> Any:
    if isinstance(value, (str, *SEQUENCES)):  # these would multiply into huge values
        raise TypeError("not a number")
    if isinstance(value, int) and value.bit_length() > 256:
        raise OverflowError
    return value


def _items(value: Any) -> int:
    count = len(value)
    for item in value:
        if type(item) in SEQUENCES:
            count += _items(item)
    return count


def bounded(value: Any) -> Any:
    if _items(value) > MAX_ITEMS:
        raise OverflowError("too many items")
    return value


def _arithmetic(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(a: Any, b: Any) -> Any:
        if type(a) is int and type(b) is int and -999_999 < a < 999_999 and -999_999 < b < 999_999:
            return function(a, b)
        return function(_number(a), _number(b))

    return checked


# These are applied to each axis.
OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: _arithmetic(operator.add),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.truediv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _arithmetic(lambda a, b: (a * 1.0) ** b),
    ast.BitAnd: lambda a, b: truth(a) & truth(b),
    ast.BitOr: lambda a, b: truth(a) | truth(b),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
WHOLE_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
}
# The functions whose result can be much larger than their arguments.
GUARDED: dict[str, Callable[..., Any]] = {
    "prod": lambda items: FUNCTIONS["prod"](map(_number, items)),
    "twice": lambda items: bounded(FUNCTIONS["twice"](items)),
    "per_axis": lambda value, count: (
        bounded(per_axis(value, count)) if type(value) in SEQUENCES else per_axis(value, count)
    ),
}
