"""Average pooling, with sliding and with adaptive windows."""

from __future__ import annotations

import functools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ._arguments import (
    FLOATS,
    Ints,
    OptionalInts,
    Shape,
    check_dtype,
    check_pooled_shape,
    plan,
    require,
    static,
)
from ._taps import Pass, sum_taps, tap_pass
from ._tensors import cast, planes_as, widen
from ._windows import (
    Sliding,
    adaptive_bounds,
    adaptive_size,
    native_adaptive_is_right,
    padded_to_3d,
    sliding,
)

_Sums = tuple[tuple[Pass, ...], Tensor]  # the passes that add up each window, and the divisors
_Bounds = list[tuple[np.ndarray, np.ndarray]]


def avg_pool1d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Tensor:
    """`torch.nn.functional.avg_pool1d`."""
    return avg_pool(input, 1, kernel_size, stride, padding, ceil_mode, count_include_pad, None)


def avg_pool2d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Tensor:
    """`torch.nn.functional.avg_pool2d`."""
    return avg_pool(input, 2, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)


def avg_pool3d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Tensor:
    """`torch.nn.functional.avg_pool3d`."""
    return avg_pool(input, 3, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)


def adaptive_avg_pool1d(input: Tensor, output_size: Ints) -> Tensor:
    """`torch.nn.functional.adaptive_avg_pool1d`."""
    return adaptive_avg_pool(input, 1, output_size)


def adaptive_avg_pool2d(input: Tensor, output_size: OptionalInts) -> Tensor:
    """`torch.nn.functional.adaptive_avg_pool2d`."""
    return adaptive_avg_pool(input, 2, output_size)


def adaptive_avg_pool3d(input: Tensor, output_size: OptionalInts) -> Tensor:
    """`torch.nn.functional.adaptive_avg_pool3d`."""
    return adaptive_avg_pool(input, 3, output_size)


def avg_pool(
    input: Tensor,
    dims: int,
    kernel_size: Ints,
    stride: Ints | None,
    padding: Ints,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor: int | None,
) -> Tensor:
    windows = _read(input.shape, input.dtype, dims, kernel_size, stride, padding, ceil_mode, divisor)
    shape = input.shape[:-dims] + windows[4]
    if 0 in shape:
        return ops.zeros(shape, input.dtype)
    x = widen(input)
    operator = _native(x.shape[-dims:], x.dtype, windows, ceil_mode, count_include_pad, divisor)
    if operator is None:
        means = _means(x, _sliding_sums(x.shape, x.dtype, windows, count_include_pad, divisor))
    else:
        means = operator(x.reshape(planes_as(x.shape, dims, 5))).reshape(shape)
    return cast(means, input.dtype)


def adaptive_avg_pool(input: Tensor, dims: int, output_size: OptionalInts) -> Tensor:
    sizes, native = _read_adaptive(input.shape, input.dtype, dims, output_size)
    shape = input.shape[:-dims] + sizes
    if 0 in shape:
        return ops.zeros(shape, input.dtype)
    x = widen(input)
    if not native:
        means = _means(x, _adaptive_sums(x.shape, x.dtype, sizes))
    elif dims == 3:
        means = ops.adaptive_avg_pool3d(x.reshape(planes_as(x.shape, 3, 5)), sizes)
    else:
        means = ops.adaptive_avg_pool2d(x.reshape(planes_as(x.shape, dims, 4)), ((1,) + sizes)[-2:])
    return cast(means, input.dtype).reshape(shape)


def _means(x: Tensor, sums: _Sums) -> Tensor:
    for step in sums[0]:
        x = sum_taps(x, step)
    return ops.truncate_div(x, sums[1]) if x.dtype == ms.int64 else x / sums[1]


@static
def _read(
    shape: Shape,
    dtype: Any,
    dims: int,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    divisor: int | None,
) -> Sliding:
    check_dtype(dtype, (*FLOATS, ms.int64))
    require(divisor != 0, "divisor_override cannot be 0")
    windows = sliding(shape, dims, kernel_size, stride, padding, 1, ceil_mode)
    require(
        dims < 3 or all(size <= length for size, length in zip(windows[0], shape[-3:], strict=True)),
        f"kernel_size {windows[0]} is larger than the input of shape {shape}",
    )
    return windows


@static
def _read_adaptive(shape: Shape, dtype: Any, dims: int, output_size: Any) -> tuple[Shape, bool]:
    check_dtype(dtype, FLOATS)
    check_pooled_shape(shape, dims, needs_channels=False)
    sizes = adaptive_size(shape, dims, output_size)
    return sizes, dtype != ms.float64 and native_adaptive_is_right(shape[-dims:], sizes)


@plan
def _native(
    lengths: Shape,
    dtype: Any,
    windows: Sliding,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor: int | None,
) -> Any:
    """MindSpore's operator for this call, or None where that is wrong or refuses."""
    kernel, stride, padding, _, _ = windows
    if dtype != ms.float32 or (divisor or 0) < 0:
        return None
    return ops.AvgPool3D(
        padded_to_3d(kernel, 1),
        padded_to_3d(stride, 1),
        "pad",
        tuple(pad for pad in padded_to_3d(padding, 0) for _ in range(2)),
        bool(ceil_mode),
        bool(count_include_pad),
        divisor or 0,
    )


@plan
def _sliding_sums(
    shape: Shape, dtype: Any, windows: Sliding, count_include_pad: bool, divisor: int | None
) -> _Sums:
    bounds, padded = [], []
    for length, size, step, pad, _, total in zip(shape[-len(windows[0]) :], *windows, strict=True):
        start = np.arange(total) * step - pad
        bounds.append((np.maximum(start, 0), np.minimum(start + size, length)))
        padded.append((start, np.minimum(start + size, length + pad)))
    divisors = _areas(padded if count_include_pad else bounds) if divisor is None else np.array(divisor)
    return _passes(shape, bounds), Tensor(divisors.astype(ms.dtype_to_nptype(dtype)))


@plan
def _adaptive_sums(shape: Shape, dtype: Any, sizes: Shape) -> _Sums:
    bounds = [adaptive_bounds(*axis) for axis in zip(shape[-len(sizes) :], sizes, strict=True)]
    return _passes(shape, bounds), Tensor(_areas(bounds).astype(ms.dtype_to_nptype(dtype)))


def _areas(bounds: _Bounds) -> np.ndarray:
    return functools.reduce(np.multiply.outer, [stop - start for start, stop in bounds])


def _passes(shape: Shape, bounds: _Bounds) -> tuple[Pass, ...]:
    passes = []
    for axis, (start, stop) in enumerate(bounds, len(shape) - len(bounds)):
        positions = start[:, None] + np.arange((stop - start).max())
        passes.append(
            tap_pass(shape, axis, np.where(positions < stop[:, None], positions, shape[axis]), None)
        )
        shape = passes[-1][1]
    return tuple(passes)
