"""`grid_sample`: native where that finds the same coordinates, otherwise sums of gathered neighbours."""

from __future__ import annotations

from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ._arguments import FLOATS, Shape, check_dtype, require, static
from ._blend import HEADROOM, blend
from ._coordinates import folded, source_coordinate
from ._filters import cubic_slopes, cubic_weights
from ._tensors import cast, count, has_finite_squares, is_moderate, rounded, scalar, widen, with_slope

_FAR = 1e15  # a grid whose squares stay finite times this is below 30,000: its coordinates fit an int32


def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    """`torch.nn.functional.grid_sample`."""
    _check(input.shape, input.dtype, grid.shape, grid.dtype, mode, padding_mode)
    shape = input.shape[:2] + grid.shape[1:-1]
    if 0 in shape:
        return ops.zeros(shape, input.dtype)
    x, points, corners = widen(input), widen(grid), bool(align_corners)
    is_tricubic = len(shape) == 5 and mode == "bicubic"  # the one kernel of PyTorch that widens 16 bits first
    rounding = points.dtype if is_tricubic else input.dtype
    if _offsets_wrap(input.shape, input.dtype):
        rounding, points = ms.float32, ops.select(ops.isnan(points), -ops.ones_like(points), points)
    native = _native_is_right(input.shape[2:], rounding, mode, padding_mode, corners)
    if native and ops.logical_and(is_moderate(x), has_finite_squares(points * _FAR)):
        return cast(ops.grid_sample(x, points, mode, padding_mode, corners), input.dtype)
    points = points.reshape(1, shape[0], -1, grid.shape[-1])
    lost = None
    if len(shape) == 5 and padding_mode != "zeros" and not is_tricubic:
        lost = _lost(points, input.shape[2:], input.dtype, padding_mode, corners)
        points = _without_gradient(points, lost)
    index, weight = _neighbours(points, input.shape[2:], rounding, mode, padding_mode, corners)
    # Every neighbour outside the input reads one appended zero.
    planes = ops.concat((x.reshape(shape[0], shape[1], -1), ops.zeros((shape[0], shape[1], 1), x.dtype)), 2)
    result = ops.gather(planes, index.squeeze(0), 2, 1) if weight is None else blend(planes, index, weight)
    if lost is not None:
        result = _without_gradient(
            result.reshape(shape[0], shape[1], -1, 1), lost.reshape(shape[0], 1, -1, 1)
        )
    return cast(result.reshape(shape), input.dtype)


def _lost(points: Tensor, lengths: Shape, dtype: Any, padding_mode: str, corners: bool) -> Tensor:
    """PyTorch's 3-D kernel pads a point that has no place to the last pixel, but passes no gradient there."""
    columns, lost = ops.unstack(points, 3), None
    for axis in range(3):
        # Scaling a finite point to pixels can overflow, and an infinity times 0 is NaN.
        at = source_coordinate(columns[2 - axis], lengths[axis], dtype, 3, "zeros", corners)[0]
        if padding_mode == "border":
            here = ops.isnan(at)
        elif corners and lengths[axis] == 1:  # everything is reflected onto the one pixel
            here = ops.zeros(at.shape, ms.bool_)
        else:
            here = ops.logical_not(ops.isfinite(at))
        lost = here if lost is None else ops.logical_or(lost, here)
    return ops.expand_dims(lost, 3)


def _without_gradient(x: Tensor, lost: Tensor) -> Tensor:
    repeats = (1, x.shape[1] // lost.shape[1], 1, x.shape[3])
    return ops.select(ops.tile(lost, repeats), ops.stop_gradient(x), x)


def _neighbours(
    points: Tensor, lengths: Shape, dtype: Any, mode: str, padding_mode: str, corners: bool
) -> tuple[Tensor, Tensor | None]:
    """The flat index and the weight of each neighbour, as (neighbours, batch, points).

    With the neighbours first, each is a contiguous slice, which no kernel has to copy.
    """
    dims, outside = len(lengths), count(lengths)
    # Indices are added up as floats, which the CPU does ten times as fast as integers.
    real = points.dtype if outside <= 2**24 else ms.float64
    columns, beyond = ops.unstack(points, 3), scalar(outside, real)
    index, weight = None, None
    for axis in range(dims):
        length = lengths[axis]
        at, share = _along_axis(columns[dims - 1 - axis], length, dtype, dims, mode, padding_mode, corners)
        at = cast(ops.stop_gradient(at), real)
        inside = ops.maximum(ops.minimum(at, scalar(length - 1, real)), scalar(0, real)) == at
        stride = scalar(count(lengths[axis + 1 :]), real)
        offset = ops.select(inside, at * stride, ops.zeros_like(at) + beyond)
        index = offset if index is None else _each(index, offset) + _cycled(offset, index)
        weight = share if weight is None else _each(weight, share) * _cycled(share, weight)
    return ops.minimum(index, beyond).astype(ms.int64), weight


def _along_axis(
    values: Tensor, length: int, dtype: Any, dims: int, mode: str, padding_mode: str, corners: bool
) -> tuple[Tensor, Tensor | None]:
    # Bicubic sampling applies the padding to each neighbour; the other modes apply it to the point.
    padding = "zeros" if mode == "bicubic" else padding_mode
    at, slope = source_coordinate(values, length, dtype, dims, padding, corners)
    place = at
    # Only these kernels of PyTorch take NaN to the first pixel, as it documents.
    half_2d = dims == 2 and dtype != at.dtype
    if (half_2d and mode != "bicubic") or (mode == "nearest" and dtype == ms.bfloat16):
        place = ops.select(ops.isnan(at), ops.zeros_like(at), at)
    if mode == "nearest":
        return ops.round(place), None
    left = ops.floor(place)
    offset = at - left
    if dims == 3 and mode == "bilinear":  # that kernel gives 0 for a point that is not finite, the others NaN
        offset = ops.select(ops.isfinite(at), offset, ops.zeros_like(offset))
    moving = with_slope(values, offset, slope / HEADROOM)
    if dims == 3 and dtype != at.dtype:  # it also rounds the right neighbour's position to 16 bits
        right = ops.select(ops.isfinite(at), rounded(left + 1, dtype) - left, ops.ones_like(at))
        return ops.concat((left, left + 1)), ops.concat((right - moving, moving))
    if mode == "bilinear":
        return ops.concat((left, left + 1)), ops.concat((1 - moving, moving))
    around = rounded(ops.concat((left - 1, left, left + 1, left + 2)), dtype)  # in 16 bits, they can merge
    # Differentiating the polynomials term by term would turn the gradient at an infinite pixel into NaN.
    weights, slopes = ops.concat(cubic_weights(offset)), ops.concat(cubic_slopes(offset))
    weights = with_slope(ops.tile(moving, (4, 1, 1)), weights, slopes)
    around = folded(around, length, dtype, dims, padding_mode, corners)[0]
    # Rounding can leave a reflected position a half, which times the stride would lead into another column.
    return ops.floor(around) if padding_mode == "reflection" else around, weights


def _each(outer: Tensor, inner: Tensor) -> Tensor:
    """With `_cycled`, lines up every neighbour along the earlier axes with every one along the next."""
    return ops.tile(outer, (1, inner.shape[0], 1)).reshape(-1, outer.shape[1], outer.shape[2])


def _cycled(inner: Tensor, outer: Tensor) -> Tensor:
    return ops.tile(inner, (outer.shape[0], 1, 1))


@static
def _offsets_wrap(shape: Shape, dtype: Any) -> bool:
    """PyTorch's CPU kernel then reads outside the image, so we follow its docs and not its roundings."""
    return dtype in (ms.float16, ms.bfloat16) and len(shape) == 4 and shape[2] * shape[3] > 2**15


@static
def _native_is_right(lengths: Shape, dtype: Any, mode: str, padding_mode: str, corners: bool) -> bool:
    if dtype != ms.float32 or mode != "bilinear" or max(lengths) > 2**16:
        return False
    if padding_mode == "reflection" and min(lengths) == 1:  # the native gradient crashes
        return False
    # PyTorch's 2-D kernel multiplies and adds with one rounding, MindSpore's with two. Only an exact
    # product, by a power of two, comes out the same.
    exact = all((length - corners).bit_count() == 1 for length in lengths)
    return len(lengths) == 3 or exact or (corners and padding_mode != "reflection")


@static
def _check(shape: Shape, dtype: Any, grid: Shape, grid_dtype: Any, mode: str, padding_mode: str) -> None:
    require(
        mode in ("bilinear", "nearest", "bicubic"), f"mode must be bilinear, nearest or bicubic, not {mode!r}"
    )
    require(
        padding_mode in ("zeros", "border", "reflection"),
        f"padding_mode must be zeros, border or reflection, not {padding_mode!r}",
    )
    require(len(shape) in (4, 5), f"the input must have rank 4 or 5, but its shape is {shape}")
    require(
        len(grid) == len(shape) and (grid[0], grid[-1]) == (shape[0], len(shape) - 2),
        f"for input of shape {shape}, the grid needs the same rank and batch size and a last dimension "
        f"of {len(shape) - 2}, but its shape is {grid}",
    )
    require(0 not in shape[2:], f"the input's spatial dimensions cannot be empty: its shape is {shape}")
    if len(shape) == 5 or 0 not in shape + grid:
        check_dtype(dtype, FLOATS)
    if 0 not in shape + grid:
        require(grid_dtype == dtype, f"the grid must be {dtype} like the input, not {grid_dtype}")
