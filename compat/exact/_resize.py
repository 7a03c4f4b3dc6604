"""The routes that resize a tensor: a native operator, matrix products, or sums of gathered taps."""

from __future__ import annotations

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from . import _filters
from ._arguments import Shape, plan
from ._filters import Axis, Taps
from ._taps import Pass, sum_passes, sum_taps, tap_pass
from ._tensors import as_planes, cast, is_moderate, shaped, widen
from ._windows import padded_to_3d

Factors = tuple[float | None, ...]
_Product = tuple[Shape, Shape, Tensor]  # the input as (before, axis, after), the output's shape, the matrix

_nearest_3d = ops.UpsampleNearest3D()
_times_transposed = ops.MatMul(transpose_b=True)
_batch_product = ops.BatchMatMul()

_SMALL = 2**16  # elements that a matrix may always have
_SPARSEST = 256  # beyond this many inputs for each tap, gathering beats multiplying by zeros


def resize_nearest(input: Tensor, sizes: Shape, factors: Factors, centred: bool) -> Tensor:
    x = widen(input)
    native_sizes, passes = _nearest_plan(x.shape, input.dtype, sizes, factors, centred)
    if native_sizes is not None:
        x = _nearest_3d(as_planes(x, len(sizes), 5), native_sizes, None)
    return shaped(cast(sum_passes(x, passes), input.dtype), input.shape[:2] + sizes)


def resize_filtered(
    input: Tensor, sizes: Shape, factors: Factors, kind: str, align_corners: bool, antialias: bool
) -> Tensor:
    passes, products, native = _plan(input.shape, input.dtype, sizes, factors, kind, align_corners, antialias)
    if input.dtype == ms.uint8:
        x = input.astype(ms.float64)
        for step in passes:
            x = ops.clamp(ops.floor(sum_taps(x, step) + 0.5), 0, 255)
        return x.astype(ms.uint8)
    x = widen(input)
    # The fast routes would carry NaN and infinities to other outputs than PyTorch's.
    if (native or products is not None) and is_moderate(x):
        x = _by_native(x, sizes, align_corners) if native else _by_products(x, products)
    else:
        x = _by_taps(x, passes, kind)
    return cast(x, input.dtype)


def _by_native(x: Tensor, sizes: Shape, align_corners: bool) -> Tensor:
    if len(sizes) == 3:
        return ops.interpolate(x, sizes, None, "trilinear", align_corners)
    # The 1-D operator rounds its coordinates differently, so rows go through the 2-D one.
    planes = ops.interpolate(
        as_planes(x, len(sizes), 4), padded_to_3d(sizes, 1)[1:], None, "bilinear", align_corners
    )
    return shaped(planes, x.shape[:2] + sizes)


def _by_products(x: Tensor, products: Any) -> Tensor:
    for folded, output, matrix in products:
        if folded[2] == 1:
            x = _times_transposed(x.reshape(folded[:2]), matrix)
        else:
            x = _batch_product(ops.tile(matrix.expand_dims(0), (folded[0], 1, 1)), x.reshape(folded))
        x = x.reshape(output)
    return x


def _by_taps(x: Tensor, passes: tuple[Pass, ...], kind: str) -> Tensor:
    if kind == "linear":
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
) -> tuple[tuple[Pass, ...], tuple[_Product, ...] | None, bool]:
    """The passes of the general route, the same as matrices if those are small, and if native is right."""
    real = np.float64 if dtype in (ms.float64, ms.uint8) else np.float32
    axes = [Axis(*axis, align_corners) for axis in zip(shape[2:], sizes, factors, strict=True)]
    passes, products = [], []
    # Bytes are rounded after each pass, so there the order is PyTorch's.
    for number in (1, 0) if dtype == ms.uint8 else _order(axes):
        axis = axes[number]
        if axis.size == axis.length and (antialias or dtype == ms.uint8):
            continue
        taps = _filters.antialiased(axis, kind, real) if antialias else getattr(_filters, kind)(axis, real)
        if dtype == ms.uint8:
            taps = _filters.fixed_point(taps)
        passes.append(tap_pass(shape, number + 2, *taps))
        products.append(_product(passes[-1], taps) if real is np.float32 else None)
        shape = passes[-1][1]
    native = kind == "linear" and not antialias and real is np.float32 and all(map(_native_is_right, axes))
    usable = tuple(product for product in products if product is not None)
    return tuple(passes), usable if usable and len(usable) == len(passes) else None, native


def _product(step: Pass, taps: Taps) -> _Product | None:
    (before, length, after), output = step[:2]
    positions, weights = taps
    size = len(positions)
    elements = size * length * (1 if after == 1 else before)
    if length > _SPARSEST * positions.shape[1] or elements > max(
        _SMALL, 4 * before * after * (length + size)
    ):
        return None
    matrix = np.zeros((size, length + 1), weights.dtype)
    np.add.at(matrix, (np.arange(size)[:, None], positions), weights)
    return step[0], output, Tensor(matrix[:, :length].copy())


def _native_is_right(axis: Axis) -> bool:
    """MindSpore knows no factor and rounds coordinates twice. Does that leave them where PyTorch's are?"""
    if axis.align_corners or axis.size == axis.length:
        return True
    step = axis._replace(factor=None).step(np.float32)
    native = step * (np.arange(axis.size, dtype=np.float32) + np.float32(0.5)) - np.float32(0.5)
    return bool(np.abs(native - axis.coordinates(np.float32)).max() <= 2**-22)
