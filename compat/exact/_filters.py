"""Which inputs each resized element reads, and with what weight, along one axis.

Coordinates are rounded where PyTorch's CPU kernels round them: in a long input, one rounding
moves a weight by more than the error of the sum.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

Taps = tuple[np.ndarray, np.ndarray]  # positions and weights, both (outputs, taps)

_RADIUS = {"linear": 1, "bicubic": 2, "lanczos": 3}
_SLIVER = 1e-3  # of a pixel; an output that covers no more of it does not read it


class Axis(NamedTuple):
    length: int
    size: int
    factor: float | None
    align_corners: bool

    @property
    def growth(self) -> float:
        return self.factor or self.size / self.length

    def step(self, real: Any) -> Any:
        """The distance between two outputs, in input elements."""
        if self.align_corners:
            return real(self.length - 1) / real(self.size - 1) if self.size > 1 else real(0)
        return real(1 / self.factor) if self.factor else real(self.length) / real(self.size)

    def coordinates(self, real: Any) -> np.ndarray:
        if self.align_corners:
            return self.step(real) * np.arange(self.size, dtype=real)
        # A fused multiply-add: one rounding for both operations.
        return (self.step(real) * (np.arange(self.size, dtype=np.longdouble) + 0.5) - 0.5).astype(real)


def nearest(axis: Axis, centred: bool, real: Any, shortcuts: bool) -> np.ndarray:
    """With `shortcuts`, an unchanged or doubled length ignores the factor, as in some PyTorch kernels."""
    outputs = np.arange(axis.size)
    if shortcuts and not centred and axis.size in (axis.length, 2 * axis.length):
        return outputs * axis.length // axis.size
    if centred and not shortcuts:
        scaled = np.maximum(axis.coordinates(real), 0).astype(np.float64) + 0.5
    else:
        scaled = (outputs + 0.5 * centred) * float(axis.step(real))
    return np.minimum(scaled.astype(np.float32).astype(np.int64), axis.length - 1)


def linear(axis: Axis, real: Any) -> Taps:
    if axis.size == axis.length:
        return np.arange(axis.size)[:, None].repeat(2, 1), np.tile(np.array([1, 0], real), (axis.size, 1))
    left, offset = _split(np.maximum(axis.coordinates(real), 0), axis.length)
    return np.minimum(left + np.arange(2), axis.length - 1), np.hstack([1 - offset, offset])


def bicubic(axis: Axis, real: Any) -> Taps:
    left, offset = _split(axis.coordinates(real), axis.length)
    near, far = _cubic(np.hstack([offset + 1, offset, 1 - offset, 1 - offset + 1]), -0.75, fuse_last=False)
    weights = np.where([False, True, True, False], near, far)
    return np.clip(left + np.arange(-1, 3), 0, axis.length - 1), weights


def cubic_weights(offset: Any) -> tuple[Any, Any, Any, Any]:
    """The weights of the four neighbours of a point of a grid. `offset` is a tensor.

    In factors, a tiny weight keeps its sign, which decides what an infinite pixel turns into.
    """
    rest = 1 - offset
    outer = -0.75 * offset * rest
    return (
        outer * rest,
        rest * (1 + offset * (1 - 1.25 * offset)),
        offset * (1 + rest * (1 - 1.25 * rest)),
        outer * offset,
    )


def cubic_slopes(offset: Any) -> tuple[Any, Any, Any, Any]:
    """The derivatives of `cubic_weights`."""
    rest = 1 - offset
    return (
        (2.25 * offset - 0.75) * rest,
        (3.75 * offset - 4.5) * offset,
        (4.5 - 3.75 * rest) * rest,
        (0.75 - 2.25 * rest) * offset,
    )


def antialiased(axis: Axis, kind: str, real: Any) -> Taps:
    """A filter stretched over all that an output covers. A position equal to the length is no tap."""
    step = axis.step(real)
    stretch = max(step, real(1))
    support = real(_RADIUS[kind]) * stretch
    centre = (step * (np.arange(axis.size, dtype=real) + real(0.5)))[:, None]
    start = np.maximum(((centre - support).astype(np.float64) + 0.5).astype(np.int64), 0)
    stop = np.minimum(((centre + support).astype(np.float64) + 0.5).astype(np.int64), axis.length)
    positions = start + np.arange(np.clip((stop - start).max(), 1, 2 * math.ceil(support) + 1))
    distance = ((positions.astype(real) - centre).astype(np.float64) + 0.5) * float(real(1) / stretch)
    weights = np.where(positions < stop, _filter(kind, np.abs(distance).astype(real)), 0).astype(real)
    total = weights.cumsum(1)[:, -1:]  # one by one, as PyTorch adds them
    return np.where(positions < stop, positions, axis.length), weights / np.where(total == 0, real(1), total)


def covered(axis: Axis, real: Any) -> Taps:
    """OpenCV's INTER_AREA where no axis grows. A position equal to the length is no tap."""
    step = 1 / axis.growth
    start = np.arange(axis.size)[:, None] * step
    width = np.minimum(step, axis.length - start)
    first = np.ceil(start) - (np.ceil(start) - start > _SLIVER)
    positions = first.astype(np.int64) + np.arange(math.ceil(step) + (step % 1 > 0))
    overlap = np.minimum(start + width, positions + 1) - np.maximum(start, positions)
    weights = np.where(overlap > _SLIVER, overlap / width, 0).astype(np.float32)
    return np.where(overlap > _SLIVER, positions, axis.length), weights.astype(real)


def straddled(axis: Axis, real: Any) -> Taps:
    """OpenCV's INTER_AREA where some axis grows: two taps, even along one that shrinks."""
    outputs = np.arange(axis.size)[:, None]
    left = np.minimum((outputs * (1 / axis.growth)).astype(np.int64), axis.length - 1)
    beyond = (outputs + 1 - (left + 1) * np.longdouble(axis.growth)).astype(np.float32)
    share = np.where(left < axis.length - 1, np.maximum(beyond, 0) % 1, 0).astype(np.float32)
    return left + np.arange(2), np.hstack([1 - share, share]).astype(real)


def fixed_point(taps: Taps) -> Taps:
    """The weights that PyTorch applies to uint8 images: one for each input, in 16-bit fixed point."""
    positions, weights = taps
    merged = np.zeros_like(weights)
    slots = np.minimum(positions - positions[:, :1], positions.shape[1] - 1)
    np.add.at(merged, (np.arange(len(positions))[:, None], slots), weights)
    bits = next((bits for bits in range(22) if int(0.5 + merged.max() * 2 ** (bits + 1)) >= 2**15), 22)
    consecutive = np.minimum(positions[:, :1] + np.arange(positions.shape[1]), positions[:, -1:])
    return consecutive, np.trunc(merged * 2**bits + np.copysign(0.5, merged)) / 2**bits


def _split(coordinates: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    left = np.minimum(np.floor(coordinates.astype(np.float32)), length - 1).astype(coordinates.dtype)
    return left.astype(np.int64)[:, None], np.clip(coordinates - left, 0, 1)[:, None]


def _filter(kind: str, distance: np.ndarray) -> np.ndarray:
    """Next to a root, the roundings decide the weight's sign, and so what an infinite pixel turns into."""
    if kind == "linear":
        inside = 1 - distance
    elif kind == "lanczos":
        inside = _sinc(distance) * _sinc(distance / 3)
    else:
        inside = np.where(distance < 1, *_cubic(distance, -0.5, fuse_last=True))
    return np.where(distance < _RADIUS[kind], inside, 0)


def _cubic(distance: np.ndarray, a: float, fuse_last: bool) -> tuple[np.ndarray, np.ndarray]:
    """`_near` and `_far`, in float32 with the fused multiply-adds of PyTorch's resizing."""
    if distance.dtype == np.float64:
        return _near(distance, a), _far(distance, a)
    near = _fused(distance, a + 2, -a - 3) * distance
    far = _fused(_fused(distance, a, -5 * a), distance, 8 * a)
    if fuse_last:
        return _fused(near, distance, 1), _fused(far, distance, -4 * a)
    return near * distance + 1, far * distance - 4 * a


def _fused(x: np.ndarray, factor: Any, addend: float) -> np.ndarray:
    return (x.astype(np.float64) * factor + addend).astype(np.float32)


def _sinc(x: np.ndarray) -> np.ndarray:
    angle = (np.where(x == 0, 1, x).astype(np.float64) * np.pi).astype(x.dtype)
    return np.where(x == 0, 1, np.sin(angle.astype(np.float64)).astype(x.dtype) / angle)


def _near(distance: Any, a: float) -> Any:
    """Keys' cubic convolution kernel, up to a distance of 1."""
    return ((a + 2) * distance - (a + 3)) * distance * distance + 1


def _far(distance: Any, a: float) -> Any:
    """The same kernel between 1 and 2, in factors, which keep its sign right next to its roots."""
    return a * (distance - 1) * (distance - 2) * (distance - 2)
