"""Which input elements each output element reads. Every operator here is a reduction over such windows."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np

from compat.oracle.expected import ROUNDOFF, TooLarge, dtype_name

MAX_TAPS = 2**25
PADDING = -1


def outer(per_axis: Sequence[np.ndarray], combine: Callable[..., np.ndarray]) -> np.ndarray:
    """Join arrays of shape (planes, outputs, taps), one for each axis, into one, in row-major order."""

    def join(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        outputs, taps = a.shape[1] * b.shape[1], a.shape[2] * b.shape[2]
        check_size(len(a), outputs, taps)
        joined = combine(a[:, :, None, :, None], b[:, None, :, None, :])
        return joined.reshape(len(joined), outputs, taps)

    return reduce(join, [array if array.ndim == 3 else array[None] for array in per_axis])


def check_size(*sizes: int) -> None:
    if math.prod([size for size in sizes if size > 0]) > MAX_TAPS:
        raise TooLarge


def flat_offsets(positions: Sequence[np.ndarray], sizes: Sequence[int]) -> list[np.ndarray]:
    """Each axis's share of the flat index. A position outside makes the sum of the shares negative."""
    return [
        np.where((at >= 0) & (at < size), at * math.prod(sizes[axis + 1 :]), -(2**40))
        for axis, (at, size) in enumerate(zip(positions, sizes, strict=True))
    ]


def _stretched(array: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """`np.broadcast_to` costs as much as ten sums of small arrays, also where it has nothing to do."""
    return array if np.shape(array) == shape else np.broadcast_to(array, shape)


class Windows:
    """`index[plane, output, tap]` is a flat position in the plane, or PADDING."""

    def __init__(self, x: np.ndarray, dims: int, index: np.ndarray, outputs: Sequence[int]) -> None:
        self.dtype, self.input_shape = dtype_name(x.dtype), x.shape
        self.output_shape = (*x.shape[: x.ndim - dims], *outputs)
        planes = math.prod(x.shape[: x.ndim - dims])
        check_size(planes, *index.shape[1:])
        data = x.astype(np.float64) if self.dtype in ROUNDOFF else x
        self.data = data.reshape(planes, math.prod(x.shape[x.ndim - dims :]))
        self.index = _stretched(np.maximum(index, PADDING), (planes, *index.shape[1:]))
        self.inside = self.index != PADDING

    @classmethod
    def along_axes(cls, x: np.ndarray, positions: Sequence[np.ndarray]) -> "Windows":
        """From one array (outputs, taps) for each axis, of positions that may lie outside the input."""
        dims = len(positions)
        index = outer(flat_offsets(positions, x.shape[x.ndim - dims :]), np.add)
        return cls(x, dims, index, [at.shape[-2] for at in positions])

    @cached_property
    def values(self) -> np.ndarray:
        """Padding reads as zero."""
        padded = np.concatenate([self.data, np.zeros((len(self.data), 1), self.data.dtype)], axis=1)
        return padded[np.arange(len(padded))[:, None, None], self.index]

    def shaped(self, per_output: np.ndarray) -> np.ndarray:
        return _stretched(per_output, self.index.shape[:2]).reshape(self.output_shape)

    def per_output(self, array: Any) -> np.ndarray:
        """An array of the output's shape, or one value for all of it, ready to broadcast over taps."""
        return _stretched(np.asarray(array), self.output_shape).reshape(*self.index.shape[:2], 1)

    def scatter(self, per_tap: Any) -> np.ndarray:
        """Adds a number for each tap to the input element that it reads."""
        planes, size = self.data.shape
        places = (self.index + np.arange(planes)[:, None, None] * size)[self.inside]
        amounts = _stretched(per_tap, self.index.shape)[self.inside]
        return np.bincount(places, amounts, planes * size).astype(np.float64).reshape(self.input_shape)

    def reach(self, name: str, outputs: np.ndarray) -> np.ndarray:
        return self.scatter(self.per_output(outputs)) > 0

    def features(self) -> dict[str, Callable[[], Any]]:
        return {name: partial(self._feature, feature) for name, feature in WINDOW_FEATURES.items()}

    def _feature(self, feature: Callable[..., np.ndarray]) -> np.ndarray:
        return self.shaped(feature(self.values.astype(np.float64), self.inside))


def _highest(values: np.ndarray, inside: np.ndarray) -> np.ndarray:
    return np.max(values, -1, where=inside & ~np.isnan(values), initial=-np.inf)


def _first(values: np.ndarray, inside: np.ndarray) -> np.ndarray:
    return np.take_along_axis(values, inside.argmax(-1)[..., None], -1)[..., 0]


WINDOW_FEATURES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "window_max": _highest,
    "window_second": lambda values, inside: _highest(
        values, inside & (values < _highest(values, inside)[..., None])
    ),
    "window_min": lambda values, inside: -_highest(-values, inside),
    "window_largest": lambda values, inside: _highest(np.where(np.isinf(values), 0, abs(values)), inside),
    "window_smallest": lambda values, inside: -_highest(-abs(values), inside & (values != 0)),
    "window_sum": lambda values, inside: values.sum(-1),
    "window_magnitude": lambda values, inside: np.sum(abs(values), -1, where=np.isfinite(values)),
    "window_first": _first,
    "window_last": lambda values, inside: _first(values[..., ::-1], inside[..., ::-1]),
    "window_size": lambda values, inside: inside.sum(-1),
    "window_padded": lambda values, inside: ~inside.all(-1),
    "window_nans": lambda values, inside: np.isnan(values).sum(-1),
    "window_infs": lambda values, inside: np.isinf(values).sum(-1),
    "window_ties": lambda values, inside: (
        (inside & (values == _highest(values, inside)[..., None])).sum(-1) > 1
    ),
}
