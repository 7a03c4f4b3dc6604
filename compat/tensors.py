"""NumPy arrays as the project stores and sends them."""

import base64
import math
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

import ml_dtypes
import numpy as np

from compat.errors import InputError, suggestion

FLOATS = ("float16", "bfloat16", "float32", "float64")
INTEGERS = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
DTYPES = (*FLOATS, *INTEGERS, "bool")
MAX_ELEMENTS = 2**24
MAX_RANK = 8

# NumPy works out `dtype.name` anew at each use, in Python.
dtype_name: Callable[[np.dtype[Any]], str] = cache(attrgetter("name"))


def numpy_dtype(name: str) -> np.dtype[Any]:
    if name not in DTYPES:
        raise InputError(f"{name!r} is not a supported dtype.{suggestion(name, DTYPES)}")
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


def is_floating(array: np.ndarray) -> bool:
    return dtype_name(array.dtype) in FLOATS


def check_shape(shape: Sequence[int]) -> None:
    if len(shape) > MAX_RANK or min(shape, default=0) < 0:
        raise InputError(f"A shape has at most {MAX_RANK} sizes, none negative; got {tuple(shape)}.")
    if math.prod(filter(None, shape)) > MAX_ELEMENTS:
        raise InputError(f"A tensor of shape {tuple(shape)} is past the limit of {MAX_ELEMENTS:,} elements.")


def cast(values: Any, dtype: str) -> np.ndarray:
    with np.errstate(all="ignore"):
        return np.asarray(values).astype(numpy_dtype(dtype))


def to_wire(array: np.ndarray) -> dict[str, Any]:
    data = base64.b64encode(array.tobytes()).decode()
    return {"dtype": dtype_name(array.dtype), "shape": list(array.shape), "data": data}


def from_wire(record: dict[str, Any]) -> np.ndarray:
    data = base64.b64decode(record["data"])
    return np.frombuffer(data, numpy_dtype(record["dtype"])).reshape(record["shape"])


def plain_values(array: np.ndarray) -> list[Any]:
    """The elements as Python numbers, each float with the fewest digits that give it back."""
    if not is_floating(array):
        return array.ravel().tolist()
    narrow = array.astype(np.float32) if array.dtype.name == "bfloat16" else array
    return [float(str(value)) for value in narrow.ravel()]


def to_readable(array: np.ndarray) -> dict[str, Any]:
    """For files that people review. JSON has no NaN or infinity, so these become strings."""
    values = [value if math.isfinite(value) else str(value) for value in plain_values(array)]
    return {"dtype": array.dtype.name, "shape": list(array.shape), "values": values}


def from_readable(record: dict[str, Any]) -> np.ndarray:
    shape, dtype = record["shape"], record["dtype"]
    check_shape(shape)
    try:
        values = [float(value) if dtype in FLOATS else int(value) for value in record["values"]]
        return np.array(values, numpy_dtype(dtype)).reshape(shape)
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"The values do not make a {dtype} tensor of shape {shape}: {error}") from None
