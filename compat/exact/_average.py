"""Average pooling, with sliding and with adaptive windows."""

from __future__ import annotations

import functools
import math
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
from ._ordered import ordered_sums
from ._taps import Pass, sum_passes, tap_pass
from ._tensors import as_planes, cast, numpy_dtype, rounded, shaped, widen, with_slope
from ._windows import (
    Sliding,
    adaptive_bounds,
    adaptive_size,
    native_adaptive_is_right,
    overhangs,
    padded_to_3d,
    sliding,
)

# The passes that add up each window, the divisors, and a power of two that keeps any sum from overflowing.
_Sums = tuple[tuple[Pass, ...], Tensor, float]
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
    operator, rank = _native(x.shape[-dims:], x.dtype, windows, ceil_mode, count_include_pad, divisor)
    if operator is None:
        means = _means(x, _sliding_sums(x.shape, x.dtype, windows, count_include_pad, divisor))
    else:
        means = shaped(operator(as_planes(x, dims, rank)), shape)
    return cast(means, input.dtype)


def steep_avg_pool(
    x: Tensor,
    dtype: Any,
    dims: int,
    kernel: Ints,
    stride: Ints | None,
    ceil_mode: bool,
    subnormal: bool,
    signed: bool,
) -> Tensor:
    """For a tensor widened from `dtype`, whose gradient may be huge: no backward step scales it up.

    `subnormal` is for a gradient that may be tiny too, which the native backward pass would flush to 0.
    `signed` is for values of both signs, which are added in PyTorch's order, as the native operator does.
    """
    windows = _read(x.shape, x.dtype, dims, kernel, stride, 0, ceil_mode, None)
    if not (_enlarges_gradient(x.shape[-dims:], x.dtype, windows) or (subnormal and x.dtype == ms.float32)):
        return avg_pool(x, dims, kernel, stride, 0, ceil_mode, True, None)
    passes, divisors, _ = _sliding_sums(x.shape, x.dtype, windows, True, None)
    sums = sum_passes(x, passes)
    if dtype != x.dtype:  # PyTorch rounds each window's share of the gradient, which shows in a subnormal one
        sums = with_slope(rounded(sums, dtype), ops.stop_gradient(sums), ops.ones_like(sums))
    means = sums / divisors
    if not signed:
        return means
    if x.dtype == ms.float32:
        ordered = avg_pool(ops.stop_gradient(x), dims, kernel, stride, 0, ceil_mode, True, None)
    else:
        ordered = ordered_sums(x, windows) / divisors
    return with_slope(means, ordered, ops.ones_like(means))


def adaptive_avg_pool(input: Tensor, dims: int, output_size: OptionalInts) -> Tensor:
    sizes, native = _read_adaptive(input.shape, input.dtype, dims, output_size)
    shape = input.shape[:-dims] + sizes
    if 0 in shape:
        return ops.zeros(shape, input.dtype)
    if 0 in input.shape:  # the mean of nothing
        return ops.full(shape, math.nan, dtype=ms.float32).astype(input.dtype)
    x = widen(input)
    if not native:
        means = _means(x, _adaptive_sums(x.shape, x.dtype, sizes))
    elif dims == 1 and sizes[0] > 1 and x.shape[-1] % sizes[0] == 0:
        # Its gradient is the faster one. Not for a single window, which PyTorch adds more accurately.
        means = avg_pool1d(x, x.shape[-1] // sizes[0])
    elif dims == 3:
        means = ops.adaptive_avg_pool3d(as_planes(x, 3, 5), sizes)
    else:
        means = ops.adaptive_avg_pool2d(as_planes(x, dims, 4), padded_to_3d(sizes, 1)[1:])
    return cast(shaped(means, shape), input.dtype)


def _means(x: Tensor, sums: _Sums) -> Tensor:
    passes, divisors, headroom = sums
    if x.dtype == ms.int64:
        # Of the divisions, only this one keeps all 64 bits. The lowest integer over -1 would kill it.
        return ops.RealDiv()(sum_passes(x, passes), ops.abs(divisors)) * ops.sign(divisors)
    return sum_passes(x * headroom, passes) / (divisors * headroom)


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
    least_rank = dims if isinstance(output_size, int) else dims + 1
    require(len(shape) >= least_rank, f"{dims}-D pooling cannot take input of shape {shape}")
    sizes = adaptive_size(shape, dims, output_size)
    # For a single window PyTorch takes a plain mean, which asks less of the input.
    is_mean = sizes == (1,) * dims
    if not is_mean or (dims == 1 and len(shape) not in (2, 3)):
        check_pooled_shape(shape, dims, needs_channels=False)
    if is_mean or dims == 3 or 0 not in shape[:-dims] + sizes:
        check_dtype(dtype, FLOATS)
    return sizes, dtype != ms.float64 and native_adaptive_is_right(shape[-dims:], sizes)


@static
def _enlarges_gradient(lengths: Shape, dtype: Any, windows: Sliding) -> bool:
    """The composed route does by its headroom, and the native one in a window that overhangs."""
    return dtype == ms.float64 or (dtype == ms.float32 and overhangs(lengths, windows))


@plan
def _native(
    lengths: Shape,
    dtype: Any,
    windows: Sliding,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor: int | None,
) -> tuple[Any, int]:
    """MindSpore's operator for this call and the rank that it takes, or None where it is wrong or refuses."""
    kernel, stride, padding, _, _ = windows
    if dtype != ms.float32 or (divisor or 0) < 0:
        return None, 0
    if divisor and overhangs(lengths, windows):  # the native gradient is too large in the last window
        return None, 0
    if len(lengths) < 3 and not (divisor or any(padding) or overhangs(lengths, windows)):
        return ops.AvgPool((1, *kernel)[-2:], (1, *stride)[-2:]), 4
    operator = ops.AvgPool3D(
        padded_to_3d(kernel, 1),
        padded_to_3d(stride, 1),
        "pad",
        tuple(pad for pad in padded_to_3d(padding, 0) for _ in range(2)),
        bool(ceil_mode),
        bool(count_include_pad or divisor),  # else the native gradient scales the divisor
        divisor or 0,
    )
    return operator, 5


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
    return _sums(shape, dtype, bounds, divisors)


@plan
def _adaptive_sums(shape: Shape, dtype: Any, sizes: Shape) -> _Sums:
    bounds = [adaptive_bounds(*axis) for axis in zip(shape[-len(sizes) :], sizes, strict=True)]
    return _sums(shape, dtype, bounds, _areas(bounds))


def _areas(bounds: _Bounds) -> np.ndarray:
    return functools.reduce(np.multiply.outer, [stop - start for start, stop in bounds])


def _sums(shape: Shape, dtype: Any, bounds: _Bounds, divisors: np.ndarray) -> _Sums:
    passes = []
    for axis, (start, stop) in enumerate(bounds, len(shape) - len(bounds)):
        positions = start[:, None] + np.arange((stop - start).max())
        passes.append(
            tap_pass(shape, axis, np.where(positions < stop[:, None], positions, shape[axis]), None)
        )
        shape = passes[-1][1]
    headroom = 0.5 ** int(_areas(bounds).max()).bit_length()
    return tuple(passes), Tensor(divisors.astype(numpy_dtype(dtype))), headroom
