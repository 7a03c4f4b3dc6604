"""`grid_sample`: native where that finds the same coordinates, otherwise sums of gathered neighbours."""

from __future__ import annotations

import itertools
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ._arguments import FLOATS, Shape, check_dtype, require, static
from ._coordinates import folded, source_coordinate
from ._filters import cubic_weights
from ._tensors import cast, count, is_moderate, rounded, times, widen

_Neighbours = tuple[tuple[Tensor, ...], tuple[Tensor, ...]]  # positions along one axis, and their weights

_FAR = 1e15  # a moderate grid times this is below 30,000, so that its coordinates fit an int32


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
    if input.dtype == ms.float64:
        return _composed(x, points, ms.float64, mode, padding_mode, corners)
    native = _native_is_right(input.shape[2:], input.dtype, mode, padding_mode, corners)
    if not is_moderate(x):  # in float32 the terms of the grid's gradient could overflow before they cancel
        result = _composed(x.astype(ms.float64), points, input.dtype, mode, padding_mode, corners)
        result = result.astype(ms.float32)
    elif native and is_moderate(points * _FAR):
        result = ops.grid_sample(x, points, mode, padding_mode, corners)
    else:
        result = _composed(x, points, input.dtype, mode, padding_mode, corners)
    return cast(result, input.dtype)


def _composed(x: Tensor, grid: Tensor, dtype: Any, mode: str, padding_mode: str, corners: bool) -> Tensor:
    """Coordinates are rounded to `dtype`, and the neighbours added in the dtype of `x`."""
    shape, lengths = x.shape[:2] + grid.shape[1:-1], x.shape[2:]
    dims, outside = len(lengths), count(lengths)
    points = grid.reshape(shape[0], -1, dims)
    offsets, weights = [], []
    for axis in range(dims):
        values = points[:, :, dims - 1 - axis]
        near = _neighbours(values, lengths[axis], dtype, x.dtype, dims, mode, padding_mode, corners)
        offsets.append([_offset(at, lengths[axis], count(lengths[axis + 1 :]), outside) for at in near[0]])
        weights.append(near[1])
    # Every neighbour outside the input reads one appended zero.
    planes = x.reshape(shape[0], shape[1], outside)
    planes = ops.concat((planes, ops.zeros((shape[0], shape[1], 1), planes.dtype)), 2)
    around = _corners(len(offsets[0]), dims)
    total = _term(planes, offsets, weights, around[0])
    for corner in around[1:]:
        total = total + _term(planes, offsets, weights, corner)
    return total.reshape(shape)


def _neighbours(
    values: Tensor,
    length: int,
    dtype: Any,
    wide: Any,
    dims: int,
    mode: str,
    padding_mode: str,
    align_corners: bool,
) -> _Neighbours:
    # Bicubic sampling applies the padding to each neighbour; the other modes apply it to the point.
    padding = "zeros" if mode == "bicubic" else padding_mode
    at = source_coordinate(cast(values, wide), length, dtype, dims, padding, align_corners)
    if mode == "nearest":
        return (ops.round(ops.stop_gradient(at)),), ()
    left = ops.floor(ops.stop_gradient(at))
    offset = at - left
    if mode == "bicubic":
        around = [
            folded(rounded(left, dtype) + step, length, dtype, 2, padding_mode, align_corners)[0]
            for step in (-1, 0, 1, 2)
        ]
        return tuple(around), cubic_weights(offset)
    if dims == 3:  # PyTorch's 3-D kernel gives 0 for a point that is not finite, and its 2-D kernel NaN
        offset = ops.select(ops.isfinite(at), offset, ops.zeros_like(offset))
    return (left, left + 1), (1 - offset, offset)


def _offset(at: Tensor, length: int, stride: int, outside: int) -> Tensor:
    inside = ops.logical_and(at >= 0, at < length)
    offset = ops.select(inside, at, ops.zeros_like(at)).astype(ms.int64) * stride
    return ops.select(inside, offset, ops.zeros_like(offset) + outside)


def _term(planes: Tensor, offsets: list[Any], weights: list[Any], corner: Shape) -> Tensor:
    index = offsets[0][corner[0]]
    for axis in range(1, len(corner)):
        index = index + offsets[axis][corner[axis]]
    values = ops.gather(planes, ops.minimum(index, planes.shape[2] - 1), 2, 1)
    if len(weights[0]) == 0:
        return values
    weight = weights[0][corner[0]]
    for axis in range(1, len(corner)):
        weight = weight * weights[axis][corner[axis]]
    return times(values, weight.expand_dims(1))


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
def _corners(neighbours: int, dims: int) -> tuple[Shape, ...]:
    return tuple(itertools.product(range(neighbours), repeat=dims))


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
    require(mode != "bicubic" or len(shape) == 4, "mode 'bicubic' takes input of rank 4 only")
    require(
        len(grid) == len(shape) and (grid[0], grid[-1]) == (shape[0], len(shape) - 2),
        f"for input of shape {shape}, the grid needs the same rank and batch size and a last dimension "
        f"of {len(shape) - 2}, but its shape is {grid}",
    )
    require(0 not in shape[2:], f"the input's spatial dimensions cannot be empty: its shape is {shape}")
    if len(shape) == 5 or 0 not in shape + grid:
        check_dtype(dtype, FLOATS)
        require(grid_dtype == dtype, f"the grid must be {dtype} like the input, not {grid_dtype}")
