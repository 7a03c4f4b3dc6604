"""The routes that resize a tensor: a native operator, matrix products, bands, or sums of gathered taps."""

from __future__ import annotations

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from . import _filters
from ._arguments import Shape, plan
from ._bands import Bands, band_plan, by_bands, suits_bands
from ._filters import Axis, Taps
from ._taps import Pass, sum_passes, sum_taps, tap_pass
from ._tensors import as_planes, batch_product, cast, is_moderate, shaped, widen
from ._windows import padded_to_3d

Factors = tuple[float | None, ...]

_nearest_3d = ops.UpsampleNearest3D()
_times_transposed = ops.MatMul(transpose_b=True)

_SMALL = 2**16  # elements that a matrix may always have
_SPARSEST = 128  # beyond this many inputs for each tap, gathering beats multiplying by zeros


def resize_nearest(input: Tensor, sizes: Shape, factors: Factors, centred: bool) -> Tensor:
    x = widen(input)
    native_sizes, passes = _nearest_plan(x.shape, input.dtype, sizes, factors, centred)
    if native_sizes is not None:
        x = _nearest_3d(as_planes(x, len(sizes), 5), native_sizes, None)
    return cast(shaped(sum_passes(x, passes), input.shape[:2] + sizes), input.dtype)


def resize_filtered(
    input: Tensor, sizes: Shape, factors: Factors, kind: str, align_corners: bool, antialias: bool
) -> Tensor:
    passes, matrices, bands, native = _plan(
        input.shape, input.dtype, sizes, factors, kind, align_corners, antialias
    )
    if input.dtype == ms.uint8:
        x = input.astype(ms.float64)
        for step in passes:
            x = ops.clamp(ops.floor(sum_taps(x, step) + 0.5), 0, 255)
        return x.astype(ms.uint8)
    x = widen(input)
    # The fast routes would carry NaN and infinities to other outputs than PyTorch's.
    if bands is not None:
        resized = by_bands(x, bands[0], bands[1])  # whatever a band reads shows in its result
        x = resized if is_moderate(resized) else _by_taps(x, passes, kind)
    elif (native or matrices is not None) and is_moderate(x):
        x = _by_native(x, sizes, native, align_corners) if native else _by_matrices(x, passes, matrices)
    else:
        x = _by_taps(x, passes, kind)
    return cast(x, input.dtype)


def _by_native(x: Tensor, sizes: Shape, dims: int, align_corners: bool) -> Tensor:
    mode = ("linear", "bilinear", "trilinear")[dims - 1]
    size = padded_to_3d(sizes, 1)[3 - dims :]
    planes = ops.interpolate(as_planes(x, len(sizes), dims + 2), size, None, mode, align_corners)
    return shaped(planes, x.shape[:2] + sizes)


def _by_matrices(x: Tensor, passes: tuple[Pass, ...], matrices: Any) -> Tensor:
    for at in range(len(passes)):
        folded, output, matrix = passes[at][0], passes[at][1], matrices[at]
        if matrix is None:
            x = sum_taps(x, passes[at])
        elif folded[2] == 1:
            x = _times_transposed(x.reshape(folded[:2]), matrix).reshape(output)
        else:
            stack = ops.tile(matrix.expand_dims(0), (folded[0], 1, 1))
            x = batch_product(stack, x.reshape(folded)).reshape(output)
    return x


def _by_taps(x: Tensor, passes: tuple[Pass, ...], kind: str) -> Tensor:
    if kind in ("linear", "inter-area"):
        return sum_passes(x, passes)
    return sum_passes(x * 0.25, passes) * 4  # negative weights let a partial sum exceed every value


@plan
def _nearest_plan(
    shape: Shape, dtype: Any, sizes: Shape, factors: Factors, centred: bool
) -> tuple[Shape | None, tuple[Pass, ...]]:
    """The size for the native operator where that picks the same elements, or else what to gather."""
    axes = [Axis(*axis, False) for axis in zip(shape[2:], sizes, factors, strict=True)]
    # PyTorch has a second kernel, for small images and for input that also counts as channels-last.
    small = len(sizes) == 2 and sum(sizes) <= 128
    shortcuts = small or (len(sizes) > 1 and shape[1] > 3 and math.prod(shape[2:]) == 1)
    real = np.float64 if dtype == ms.float64 and not shortcuts else np.float32
    sources = [_filters.nearest(axis, centred, real, shortcuts) for axis in axes]
    plain = [_filters.nearest(axis._replace(factor=None), False, np.float32, True) for axis in axes]
    if all(map(np.array_equal, sources, plain)):
        return padded_to_3d(sizes, 1), ()
    passes = []
    for number in _order(axes):
        passes.append(tap_pass(shape, number + 2, sources[number][:, None], None))
        shape = passes[-1][1]
    return None, tuple(passes)


def _order(axes: list[Axis]) -> list[int]:
    """The last axis is the dearest to gather along, so it gets its turn when the tensor is smallest."""
    *outer, last = range(len(axes))
    shrinking = [number for number in outer if axes[number].size < axes[number].length]
    return [*shrinking, last, *(number for number in reversed(outer) if number not in shrinking)]


@plan
def _plan(
    shape: Shape, dtype: Any, sizes: Shape, factors: Factors, kind: str, align_corners: bool, antialias: bool
) -> tuple[tuple[Pass, ...], tuple[Tensor | None, ...] | None, tuple[Bands, Bands] | None, int]:
    """The passes of the general route; each as a matrix, or both as bands; and `_native_dims`."""
    real = np.float64 if dtype in (ms.float64, ms.uint8) else np.float32
    axes = [Axis(*axis, align_corners) for axis in zip(shape[2:], sizes, factors, strict=True)]
    lengths, passes, filters = shape[2:], [], {}
    grows = any(axis.growth > 1 for axis in axes)
    # Bytes are rounded after each pass, so there the order is PyTorch's.
    for number in (1, 0) if dtype == ms.uint8 else _order(axes):
        axis = axes[number]
        if kind == "inter-area":
            if axis.growth == 1:
                continue
            taps = (_filters.straddled if grows else _filters.covered)(axis, real)
        elif axis.size == axis.length and (antialias or dtype == ms.uint8):
            continue
        else:
            taps = (
                _filters.antialiased(axis, kind, real) if antialias else getattr(_filters, kind)(axis, real)
            )
        if dtype == ms.uint8:
            taps = _filters.fixed_point(taps)
        passes.append(tap_pass(shape, number + 2, *taps))
        shape, filters[number] = passes[-1][1], taps
    if real is not np.float32:
        return tuple(passes), None, None, 0
    if kind == "linear" and not antialias and (native := _native_dims(axes)):
        return tuple(passes), None, None, native
    if len(filters) == 2 and suits_bands(lengths, sizes):
        return tuple(passes), None, band_plan(lengths, filters[0], filters[1]), 0
    matrices = tuple(map(_matrix, passes, filters.values()))
    return tuple(passes), matrices if any(each is not None for each in matrices) else None, None, 0


def _matrix(step: Pass, taps: Taps) -> Tensor | None:
    before, length, after = step[0]
    positions, weights = taps
    size = len(positions)
    elements = size * length * (1 if after == 1 else before)
    room = max(_SMALL, 4 * before * after * (length + size))
    if length > _SPARSEST * positions.shape[1] or elements > room:
        return None
    matrix = np.zeros((size, length + 1), weights.dtype)
    np.add.at(matrix, (np.arange(size)[:, None], positions), weights)
    return Tensor(matrix[:, :length].copy())


def _native_dims(axes: list[Axis]) -> int:
    """The dimensions of a native linear operator that samples where PyTorch does, or 0 if there is none.

    MindSpore knows no factor. Its 1-D operator finds coordinates in float64; the others round them twice.
    """
    if len(axes) == 1 and axes[0].size > 1:
        plain = axes[0]._replace(factor=None)
        if _agrees(axes[0], plain.coordinates(np.float64).astype(np.float32)):
            return 1
    return max(len(axes), 2) if all(_agrees(axis, _rounded_twice(axis)) for axis in axes) else 0


def _rounded_twice(axis: Axis) -> np.ndarray:
    half = np.float32(0 if axis.align_corners else 0.5)
    return (
        axis._replace(factor=None).step(np.float32) * (np.arange(axis.size, dtype=np.float32) + half) - half
    )


def _agrees(axis: Axis, coordinates: np.ndarray) -> bool:
    return axis.size == axis.length or bool(
        np.abs(coordinates - axis.coordinates(np.float32)).max() <= 2**-22
    )
