"""Max pooling with a sliding window.

Only MaxPool3DWithArgmax treats NaN, infinities and ties as PyTorch does, so every rank can go through it.
The operators without indices are several times faster, and serve where the values are moderate.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ._arguments import FLOATS, INTEGERS, Ints, Shape, check_dtype, plan, static
from ._tensors import (
    as_planes,
    cast,
    is_differentiated,
    is_moderate,
    movable,
    numpy_dtype,
    shaped,
    take,
    widen,
)
from ._windows import Sliding, overhangs, padded_to_3d, sliding

Pooled: TypeAlias = Tensor | tuple[Tensor, Tensor]


def max_pool1d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Pooled:
    """`torch.nn.functional.max_pool1d`."""
    return max_pool(input, 1, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


def max_pool2d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Pooled:
    """`torch.nn.functional.max_pool2d`."""
    return max_pool(input, 2, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


def max_pool3d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Pooled:
    """`torch.nn.functional.max_pool3d`."""
    return max_pool(input, 3, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


def max_pool(
    x: Tensor,
    dims: int,
    kernel_size: Ints,
    stride: Ints | None,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
    return_indices: bool,
) -> Pooled:
    windows = _read(x.shape, x.dtype, dims, kernel_size, stride, padding, dilation, ceil_mode, return_indices)
    shape = x.shape[:-dims] + windows[4]
    if 0 in shape:
        return no_maxima(shape, x.dtype, return_indices)
    if not return_indices:
        return _values(x, dims, windows, ceil_mode)
    return _with_indices(x, dims, windows, ceil_mode)


def _values(x: Tensor, dims: int, windows: Sliding, ceil_mode: bool) -> Tensor:
    operator, rank = _fast_operator(x.shape[-dims:], x.dtype, windows, is_differentiated(x))
    if operator is None:
        return _with_indices(x, dims, windows, ceil_mode)[0]
    wide = widen(x)
    if is_moderate(wide):
        values = shaped(operator(as_planes(wide, dims, rank)), x.shape[:-dims] + windows[4])
    else:
        values = sliding_maxima(wide, dims, windows, ceil_mode)[0]
    return cast(values, x.dtype)


def _with_indices(x: Tensor, dims: int, windows: Sliding, ceil_mode: bool) -> tuple[Tensor, Tensor]:
    if x.dtype in FLOATS:
        values, indices = sliding_maxima(movable(x), dims, windows, ceil_mode)
        return cast(values, x.dtype), indices
    # The operator starts its search for an integer at 0, so the whole range is moved up to start there.
    lowest = _lowest(x.dtype)
    values, indices = sliding_maxima(
        (x.astype(ms.int64) - lowest).astype(ms.uint64), dims, windows, ceil_mode
    )
    return (values.astype(ms.int64) + lowest).astype(x.dtype), indices


def sliding_maxima(x: Tensor, dims: int, windows: Sliding, ceil_mode: bool) -> tuple[Tensor, Tensor]:
    shape = x.shape[:-dims] + windows[4]
    operator, hollow = _plan(x.shape[-dims:], windows, ceil_mode)
    values, indices = operator(as_planes(x, dims, 5))
    values, indices = shaped(values, shape), shaped(indices, shape)
    if hollow is not None and x.dtype in FLOATS:
        # Such a window's index lies outside the input, where the native backward pass would write.
        mask = ops.broadcast_to(hollow, shape)
        found = take(x, ops.select(mask, ops.zeros_like(indices), indices), dims)
        values = ops.select(mask, ops.stop_gradient(values), found)
    return values, indices


def no_maxima(shape: Shape, dtype: Any, return_indices: bool) -> Pooled:
    values = ops.zeros(shape, dtype)
    return (values, ops.zeros(shape, ms.int64)) if return_indices else values


@static
def _read(
    shape: Shape,
    dtype: Any,
    dims: int,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    dilation: Any,
    ceil_mode: bool,
    return_indices: bool,
) -> Sliding:
    check_dtype(dtype, FLOATS + INTEGERS if dims > 1 or return_indices else FLOATS)
    return sliding(shape, dims, kernel_size, stride, padding, dilation, ceil_mode)


@static
def _lowest(dtype: Any) -> Tensor:
    return Tensor(np.array(np.iinfo(numpy_dtype(dtype)).min, np.int64))


@plan
def _fast_operator(lengths: Shape, dtype: Any, windows: Sliding, differentiated: bool) -> tuple[Any, int]:
    """The operator without indices and the rank that it takes, or None where it cannot serve."""
    kernel, stride, padding, dilation, _ = windows
    if dtype not in FLOATS or dtype == ms.float64 or max(dilation) > 1 or overhangs(lengths, windows):
        return None, 0
    if differentiated and any(padding):  # as in the native layer: this backward pass would search again
        return None, 0
    if len(lengths) < 3 and not any(padding):
        return ops.MaxPool((1, *kernel)[-2:], (1, *stride)[-2:]), 4
    pads = tuple(pad for pad in padded_to_3d(padding, 0) for _ in range(2))
    return ops.MaxPool3D(padded_to_3d(kernel, 1), padded_to_3d(stride, 1), "pad", pads), 5


@plan
def _plan(lengths: Shape, windows: Sliding, ceil_mode: bool) -> tuple[Any, Tensor | None]:
    """The native operator, and which windows hold only padding, if dilation leaves any."""
    kernel, stride, padding, dilation, output = windows
    hollow = np.zeros(output, bool)
    for axis, (length, size, step, pad, gap, total) in enumerate(zip(lengths, *windows, strict=True)):
        start = np.arange(total) * step - pad
        skipped = np.maximum(0, -(start // gap))
        np.moveaxis(hollow, axis, 0)[(skipped >= size) | (start + skipped * gap >= length)] = True
    operator = ops.MaxPool3DWithArgmax(
        padded_to_3d(kernel, 1),
        padded_to_3d(stride, 1),
        padded_to_3d(padding, 0),
        padded_to_3d(dilation, 1),
        bool(ceil_mode),
    )
    return operator, Tensor(hollow) if hollow.any() else None
