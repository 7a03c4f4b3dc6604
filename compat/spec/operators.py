"""The operators of the condition language, and the guards that keep its values small."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from compat.spec.functions import FUNCTIONS, SEQUENCES, pairwise, truth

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
        if isinstance(item, SEQUENCES):
            count += _items(item)
    return count


def bounded(value: Any) -> Any:
    if _items(value) > MAX_ITEMS:
        raise OverflowError("too many items")
    return value


def _arithmetic(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(a: Any, b: Any) -> Any:
        small = type(a) is int and type(b) is int and a.bit_length() + b.bit_length() <= 256
        return function(a, b) if small else function(_number(a), _number(b))

    return pairwise(checked)


OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: _arithmetic(operator.add),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.truediv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _arithmetic(lambda a, b: (a * 1.0) ** b),
    ast.BitAnd: pairwise(lambda a, b: truth(a) & truth(b)),
    ast.BitOr: pairwise(lambda a, b: truth(a) | truth(b)),
    ast.Eq: pairwise(operator.eq),
    ast.NotEq: pairwise(operator.ne),
    ast.Lt: pairwise(operator.lt),
    ast.LtE: pairwise(operator.le),
    ast.Gt: pairwise(operator.gt),
    ast.GtE: pairwise(operator.ge),
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
}
# The functions whose result can be much larger than their arguments.
GUARDED: dict[str, Callable[..., Any]] = {
    "prod": lambda items: FUNCTIONS["prod"](map(_number, items)),
    "twice": lambda items: bounded(FUNCTIONS["twice"](items)),
    "per_axis": lambda value, count: bounded(FUNCTIONS["per_axis"](value, count)),
}
