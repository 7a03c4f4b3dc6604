"""Patterns of values. A domain names one, alone or in a tuple with its arguments."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np

from compat.errors import InputError, suggestion
from compat.tensors import FLOATS, cast, check_shape

Random = np.random.Generator
Shape = tuple[int, ...]
NON_FINITE = (np.nan, np.inf, -np.inf)
OUTSIDE = 3.5  # far enough to be reflected twice
PIXEL_FRACTIONS = {"centres": (0,), "halves": (0.5,), "quarters": (0.25, 0.5, 0.5, 0.75)}


def fill(pattern: str | Sequence[Any], random: Random, shape: Sequence[int], dtype: str) -> np.ndarray:
    words: list[Any] = [pattern] if isinstance(pattern, str) else list(pattern)
    name, *arguments = words
    if name not in FILLS:
        raise InputError(f"There is no fill {name}.{suggestion(str(name), FILLS)}")
    check_shape(shape)
    return cast(FILLS[name](random, tuple(shape), dtype, *arguments), dtype).reshape(shape)


def normal(random: Random, shape: Shape, dtype: str) -> np.ndarray:
    if dtype in FLOATS:
        return random.standard_normal(shape)
    return random.integers(-100 if dtype.startswith("int") else 0, 2 if dtype == "bool" else 100, shape)


def distinct(random: Random, shape: Shape, dtype: str) -> np.ndarray:
    """Small whole numbers in a random order, which people can follow by eye."""
    return random.permutation(math.prod(shape)) + 1


def extremes(random: Random, shape: Shape, dtype: str) -> np.ndarray:
    """The ends of the dtype's range, and their neighbours."""
    if dtype == "bool":
        return normal(random, shape, dtype)
    if dtype in FLOATS:
        top = float(ml_dtypes.finfo(dtype).max)
        return random.choice([-top, -top, top, top / 2, -top / 2, 1.0], shape)
    info = np.iinfo(dtype)
    return random.choice(np.array([info.min, info.min, info.min + 1, info.max - 1, info.max], dtype), shape)


def huge(random: Random, shape: Shape, dtype: str) -> np.ndarray:
    if dtype == "bool":
        return normal(random, shape, dtype)
    if dtype in FLOATS:
        return random.uniform(-1, 1, shape) * float(ml_dtypes.finfo(dtype).max) ** random.choice(
            [0.5, 0.9, 1]
        )
    info = np.iinfo(dtype)
    return random.integers(info.min, info.max, shape, dtype=np.dtype(dtype), endpoint=True)


def tiny(random: Random, shape: Shape, dtype: str) -> np.ndarray:
    scale = float(ml_dtypes.finfo(dtype).tiny) ** random.choice([0.3, 0.6, 1]) if dtype in FLOATS else 1
    return normal(random, shape, dtype) * scale


def special(random: Random, shape: Shape, dtype: str, value: float | None, place: str) -> np.ndarray:
    """Ordinary values with `value`, or any value that is not finite, in the named places."""
    values = normal(random, shape, dtype)
    if dtype not in FLOATS:
        return extremes(random, shape, dtype)
    chosen = random.random(shape) < {"some": 0.2, "most": 0.8, "all": 1}.get(place, 0)
    if place in ("first", "last") and values.size and shape:
        # The first or last element of a row starts or ends a window, and so does that of the tensor.
        end = 0 if place == "first" else -1
        chosen[..., end] = random.random(shape[:-1]) < 0.5
        chosen.flat[end] = True
    return np.where(chosen, random.choice(NON_FINITE, shape) if value is None else value, values)


def roots(random: Random, shape: Shape, dtype: str, pattern: str, exponent: float) -> np.ndarray:
    """Values whose powers, signs aside, follow the pattern."""
    powers = FILLS[pattern](random, shape, dtype)
    if dtype not in FLOATS or not 1 <= abs(exponent) < np.inf:  # other roots would leave the dtype's range
        return powers
    with np.errstate(over="ignore"):
        return np.sign(powers) * abs(powers) ** (1 / exponent)


def indices(random: Random, shape: Shape, dtype: str, count: int, dims: int, kind: str) -> np.ndarray:
    """Flat positions among `count`: all `different` in a plane, `repeated`, or one `negative` or `past`."""
    planes, size = math.prod(shape[:-dims]), math.prod(shape[-dims:])
    values = random.integers(0, max(count, 1), (planes, size))
    if kind != "repeated" and size <= count:
        for row in values:
            row[:] = random.choice(count, size, replace=False)
    if kind in ("negative", "past") and values.size:
        values.flat[random.integers(values.size)] = -1 if kind == "negative" else count
    return values


def grid(
    random: Random, shape: Shape, dtype: str, kind: str, sizes: Sequence[int], corners: bool
) -> np.ndarray:
    """Coordinates from -1 to 1, the last axis first."""
    size = np.resize(np.array(sizes[::-1], float), shape[-1])
    if kind in PIXEL_FRACTIONS:
        pixels = random.integers(-1, size + 1, shape) + random.choice(PIXEL_FRACTIONS[kind], shape)
        return (
            2 * pixels / np.maximum(size - 1, 1) - 1
            if corners
            else (2 * pixels + 1) / np.maximum(size, 1) - 1
        )
    if kind == "border":
        return random.choice([-1, 1, 0, -3, 3, -2, 2, 0.5, -0.5], shape)
    if kind in ("non-finite", "far"):
        odd = random.choice(NON_FINITE if kind == "non-finite" else [-1e10, 1e10, -3e4, 3e4, 100.3], shape)
        return np.where(random.random(shape) < 0.3, odd, random.uniform(-1, 1, shape))
    points = random.uniform(-1, 1, shape) * (1 if kind == "inside" else OUTSIDE)
    if kind == "mixed" and points.size:  # few wide points land inside, and the others may all give 0
        points.reshape(-1, shape[-1])[::2] /= OUTSIDE
    return points


FILLS: dict[str, Callable[..., np.ndarray]] = {
    "normal": normal,
    "distinct": distinct,
    "ramp": lambda random, shape, dtype: np.arange(math.prod(shape)),
    "ties": lambda random, shape, dtype: random.integers(0, 3, shape),
    "constant": lambda random, shape, dtype, value: np.full(shape, value),
    "positive": lambda random, shape, dtype: abs(normal(random, shape, dtype)) + 0.125,
    "negative": lambda random, shape, dtype: -abs(normal(random, shape, dtype)) - 1,
    "relu": lambda random, shape, dtype: np.maximum(normal(random, shape, dtype), 0),
    "uniform": lambda random, shape, dtype: random.integers(0, 255, shape) / 256,
    "huge": huge,
    "tiny": tiny,
    "extremes": extremes,
    "special": special,
    "roots": roots,
    "indices": indices,
    "grid": grid,
}
