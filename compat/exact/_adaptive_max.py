"""Adaptive max pooling: native on moderate values, otherwise on windows gathered side by side."""

from __future__ import annotations

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ._arguments import FLOATS, Ints, OptionalInts, Shape, check_dtype, check_pooled_shape, plan, static
from ._max import Pooled, no_maxima, sliding_maxima
from ._tensors import as_planes, cast, is_moderate, shaped, take, widen
from ._windows import (
    Sliding,
    adaptive_bounds,
    adaptive_size,
    as_image_size,
    native_adaptive_is_right,
    padded_to_3d,
)


def adaptive_max_pool1d(input: Tensor, output_size: Ints, return_indices: bool = False) -> Pooled:
    """`torch.nn.functional.adaptive_max_pool1d`."""
    return adaptive_max_pool(input, 1, output_size, return_indices)


def adaptive_max_pool2d(input: Tensor, output_size: OptionalInts, return_indices: bool = False) -> Pooled:
    """`torch.nn.functional.adaptive_max_pool2d`."""
    return adaptive_max_pool(input, 2, output_size, return_indices)


def adaptive_max_pool3d(input: Tensor, output_size: OptionalInts, return_indices: bool = False) -> Pooled:
    """`torch.nn.functional.adaptive_max_pool3d`."""
    return adaptive_max_pool(input, 3, output_size, return_indices)


def adaptive_max_pool(input: Tensor, dims: int, output_size: OptionalInts, return_indices: bool) -> Pooled:
    sizes, native = _read(input.shape, input.dtype, dims, output_size)
    shape = input.shape[:-dims] + sizes
    if 0 in shape:
        return no_maxima(shape, input.dtype, return_indices)
    x = widen(input)
    if native and is_moderate(x):  # the native operators skip NaN
        pooled = _native(x, dims, sizes, return_indices)
    else:
        pooled = _gathered(x, dims, sizes)[: 2 if return_indices else 1]
    values = cast(pooled[0], input.dtype)
    return (values, pooled[1]) if return_indices else values


def _native(x: Tensor, dims: int, sizes: Shape, return_indices: bool) -> tuple[Tensor, ...]:
    shape = x.shape[:-dims] + sizes
    image_size = as_image_size(x.shape, sizes)
    if dims == 3:
        values, indices = ops.adaptive_max_pool3d(as_planes(x, 3, 5), sizes, True)
    elif image_size is not None and not return_indices:
        values, indices = ops.adaptive_max_pool2d(x, image_size, True)
    else:
        values, indices = ops.adaptive_max_pool2d(as_planes(x, dims, 4), padded_to_3d(sizes, 1)[1:], True)
    if not return_indices:
        return (shaped(values, shape),)
    return shaped(values, shape), shaped(cast(indices, ms.int64), shape)


def _gathered(x: Tensor, dims: int, sizes: Shape) -> tuple[Tensor, Tensor]:
    origins, windows = _plan(x.shape[-dims:], sizes)
    if origins is None:
        return sliding_maxima(x, dims, windows, False)
    planes = x.reshape((*x.shape[:-dims], -1))
    spread = ops.gather(ops.stop_gradient(planes), origins, planes.ndim - 1)
    indices = ops.gather(origins.reshape(-1), sliding_maxima(spread, dims, windows, False)[1], 0)
    return take(x, indices, dims), indices


@static
def _read(shape: Shape, dtype: Any, dims: int, output_size: Any) -> tuple[Shape, bool]:
    check_dtype(dtype, FLOATS)
    check_pooled_shape(shape, dims, needs_channels=len(shape) == dims + 2)
    sizes = adaptive_size(shape, dims, output_size)
    return sizes, dtype != ms.float64 and native_adaptive_is_right(shape[-dims:], sizes)


@plan
def _plan(lengths: Shape, sizes: Shape) -> tuple[Tensor | None, Sliding]:
    """Flat indices that lay the windows out as equal tiles, or None if they are so, and their pooling."""
    axes, kernel = [], []
    for length, size in zip(lengths, sizes, strict=True):
        start, stop = adaptive_bounds(length, size)
        kernel.append(int((stop - start).max()))
        # A short window repeats its last element, which changes neither the maximum nor its index.
        axes.append(np.minimum(start[:, None] + np.arange(kernel[-1]), stop[:, None] - 1).ravel())
    tiled = all(length % size == 0 for length, size in zip(lengths, sizes, strict=True))
    origins = None if tiled else Tensor(np.ravel_multi_index(np.ix_(*axes), lengths).astype(np.int64))
    return origins, (tuple(kernel), tuple(kernel), (0,) * len(sizes), (1,) * len(sizes), sizes)
