"""Max pooling with a sliding window.

MindSpore's 3-D operator treats NaN, infinities and ties as PyTorch does; the 1-D and 2-D ones do not.
So every rank goes through the 3-D one.
"""

from __future__ import annotations

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ._arguments import FLOATS, INTEGERS, Ints, Shape, check_dtype, plan, static
from ._tensors import cast, movable, planes_as, take
from ._windows import Sliding, padded_to_3d, sliding

Pooled = Tensor | tuple[Tensor, Tensor]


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
    values, indices = sliding_maxima(movable(x), dims, windows, ceil_mode)
    values = cast(values, x.dtype)
    return (values, indices) if return_indices else values


def sliding_maxima(x: Tensor, dims: int, windows: Sliding, ceil_mode: bool) -> tuple[Tensor, Tensor]:
    shape = x.shape[:-dims] + windows[4]
    operator, hollow = _plan(x.shape[-dims:], windows, ceil_mode)
    values, indices = operator(x.reshape(planes_as(x.shape, dims, 5)))
    values, indices = values.reshape(shape), indices.reshape(shape)
    if hollow is not None:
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
