"""The functions of the condition language. A tuple holds one value for each axis."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

SEQUENCES = (tuple, list)
MAX_AXES = 64
BOOL = frozenset([bool])


def elementwise(function: Callable[..., Any]) -> Callable[..., Any]:
    """Apply `function` to each axis; a single value stands for all axes."""

    def apply(*values: Any) -> Any:
        if len(values) == 1:
            return (
                tuple(map(function, values[0])) if isinstance(values[0], SEQUENCES) else function(values[0])
            )
        lengths = {len(value) for value in values if isinstance(value, SEQUENCES)}
        if not lengths:
            return function(*values)
        count = lengths.pop()
        columns = (value if isinstance(value, SEQUENCES) else (value,) * count for value in values)
        return tuple(function(*row) for row in zip(*columns, strict=True))

    return apply


def pairwise(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """`elementwise` for two values. Operators take most of the time of a run's own work."""

    def apply(a: Any, b: Any) -> Any:
        if isinstance(a, SEQUENCES):
            if not isinstance(b, SEQUENCES):
                return tuple([function(each, b) for each in a])
            if len(a) != len(b):
                raise ValueError("not the same number of axes")
            return tuple(map(function, a, b))
        return tuple([function(a, each) for each in b]) if isinstance(b, SEQUENCES) else function(a, b)

    return apply


def truth(value: Any) -> Any:
    """A tuple is true if it is true on every axis. An array stays a mask over elements."""
    if value is True or value is False:
        return value
    if isinstance(value, SEQUENCES):
        if BOOL.issuperset(map(type, value)):
            return all(value)
        return reduce(operator.and_, map(truth, value), True)
    return value.astype(bool, copy=False) if isinstance(value, np.ndarray) else bool(value)


def any_axis(value: Any) -> Any:
    if not isinstance(value, SEQUENCES):
        return truth(value)
    return any(value) if BOOL.issuperset(map(type, value)) else reduce(operator.or_, map(truth, value), False)


def extreme(of_numbers: Callable[..., Any], of_arrays: Callable[..., Any]) -> Callable[..., Any]:
    def pair(a: Any, b: Any) -> Any:
        return (of_arrays if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else of_numbers)(a, b)

    pairs = pairwise(pair)

    def apply(*values: Any) -> Any:
        if len(values) > 1:
            return reduce(pairs, values)
        return reduce(pair, values[0]) if isinstance(values[0], SEQUENCES) else values[0]

    return apply


def numeric(of_number: Callable[[Any], Any], of_array: Callable[[Any], Any]) -> Callable[..., Any]:
    return elementwise(lambda value: of_array(value) if isinstance(value, np.ndarray) else of_number(value))


def rounded_to(dtype: type) -> Callable[..., Any]:
    return numeric(lambda value: float(dtype(value)), lambda array: array.astype(dtype).astype(np.float64))


def per_axis(value: Any, count: int) -> tuple[Any, ...]:
    if not 0 <= count <= MAX_AXES:
        raise ValueError("too many axes")
    values = tuple(value) if isinstance(value, SEQUENCES) else (value,)
    if len(values) not in (1, count):
        raise ValueError("not one value for each axis")
    return values * count if len(values) == 1 else values


def compact(value: Any) -> Any:
    """One number if all axes have the same, else a tuple."""
    if not isinstance(value, SEQUENCES):
        return value
    return value[0] if len(set(value)) == 1 else tuple(value)


def is_int(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "all": truth,
    "any": any_axis,
    "some": lambda mask: bool(np.any(any_axis(mask))),
    "min": extreme(min, np.minimum),
    "max": extreme(max, np.maximum),
    "sum": sum,
    "prod": math.prod,
    "len": len,
    "abs": elementwise(abs),
    "floor": numeric(math.floor, np.floor),
    "ceil": numeric(math.ceil, np.ceil),
    "round": numeric(round, np.rint),
    "int": numeric(int, np.trunc),
    "float": numeric(float, lambda array: array.astype(np.float64)),
    "f16": rounded_to(np.float16),
    "f32": rounded_to(np.float32),
    "isnan": numeric(math.isnan, np.isnan),
    "isinf": numeric(math.isinf, np.isinf),
    "isfinite": numeric(math.isfinite, np.isfinite),
    "where": elementwise(lambda c, a, b: np.where(c, a, b) if isinstance(c, np.ndarray) else a if c else b),
    "per_axis": per_axis,
    "compact": compact,
    "twice": lambda values: tuple(value for value in values for _ in range(2)),
    "reversed": lambda values: tuple(reversed(values)),
    "tuple": lambda value: tuple(value) if isinstance(value, SEQUENCES) else value,
    "list": list,
    "is_none": elementwise(lambda value: value is None),
    "is_int": elementwise(is_int),
    "is_float": elementwise(lambda value: isinstance(value, float)),
    "is_sequence": lambda value: isinstance(value, SEQUENCES),
    "is_list": lambda value: isinstance(value, list),
}

# Only the choices of a domain may call these. They are looked up in the scope, which holds the seed.
RANDOM_FUNCTIONS = ("randint", "uniform", "pick")
