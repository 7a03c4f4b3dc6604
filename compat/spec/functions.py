"""The functions of the condition language. A tuple holds one value for each axis."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from itertools import repeat
from typing import Any

import numpy as np

SEQUENCES = (tuple, list)
MAX_AXES = 64
BOOL = frozenset([bool])


def elementwise(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: tuple(map(function, value)) if type(value) in SEQUENCES else function(value)


def pairwise(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Applies `function` to each axis; a single value stands for all axes."""

    def apply(a: Any, b: Any) -> Any:
        if type(a) in SEQUENCES:
            if type(b) not in SEQUENCES:
                return tuple(map(function, a, repeat(b)))
            if len(a) != len(b):
                raise ValueError("not the same number of axes")
            return tuple(map(function, a, b))
        return tuple(map(function, repeat(a), b)) if type(b) in SEQUENCES else function(a, b)

    return apply


def where(*values: Any) -> Any:
    if not (lengths := {len(value) for value in values if type(value) in SEQUENCES}):
        return _chosen(*values)
    if len(lengths) > 1:
        raise ValueError("not the same number of axes")
    return tuple(map(_chosen, *[each if type(each) in SEQUENCES else repeat(each) for each in values]))


def _chosen(condition: Any, a: Any, b: Any) -> Any:
    return np.where(condition, a, b) if isinstance(condition, np.ndarray) else a if condition else b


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
    if type(value) not in SEQUENCES:
        return truth(value)
    return any(value) if BOOL.issuperset(map(type, value)) else reduce(operator.or_, map(truth, value), False)


def extreme(of_numbers: Callable[..., Any], of_arrays: Callable[..., Any]) -> Callable[..., Any]:
    def pair(a: Any, b: Any) -> Any:
        return (of_arrays if type(a) is np.ndarray or type(b) is np.ndarray else of_numbers)(a, b)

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
    if type(value) not in SEQUENCES:
        return (value,) * count
    values = tuple(value)
    if len(values) not in (1, count):
        raise ValueError("not one value for each axis")
    return values * count if len(values) == 1 else values


def compact(value: Any) -> Any:
    """One number if all axes have the same, else a tuple."""
    if not isinstance(value, SEQUENCES):
        return value
    return value[0] if len(set(value)) == 1 else tuple(value)


def alike(a: Any, b: Any) -> bool:
    """3, (3, 3) and [3, 3] say the same."""
    try:
        return bool(compact(a) == compact(b))
    except TypeError:  # nested lists
        return False


def twice(values: Any) -> tuple[Any, ...]:
    return tuple(value for value in values for _ in range(2))


def is_int(value: Any) -> bool:
    return type(value) is int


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
    "where": where,
    "per_axis": per_axis,
    "compact": compact,
    "twice": twice,
    "reversed": lambda values: tuple(reversed(values)),
    "tuple": lambda value: tuple(value) if isinstance(value, SEQUENCES) else value,
    "list": list,
    "is_none": elementwise(lambda value: value is None),
    "is_int": elementwise(is_int),
    "is_float": elementwise(lambda value: isinstance(value, float)),
    "is_sequence": lambda value: type(value) in SEQUENCES,
    "is_list": lambda value: isinstance(value, list),
}

# Only the choices of a domain may call these. They are looked up in the scope, which holds the seed.
RANDOM_FUNCTIONS = ("randint", "uniform", "pick")
