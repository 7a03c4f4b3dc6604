"""Pooling in any number of dimensions. Each argument that is a sequence has one entry for each axis."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from compat.oracle.expected import Expected
from compat.oracle.selection import maximum
from compat.oracle.weighting import mean
from compat.oracle.windows import PADDING, Windows, check_size, outer

Ints = Sequence[int]


def sliding(size: int, kernel: int, stride: int, pad: int, dilation: int, ceil_mode: bool) -> np.ndarray:
    """The positions in each window along one axis."""
    room = size + 2 * pad - dilation * (kernel - 1) - 1
    count = (-(-room // stride) if ceil_mode else room // stride) + 1
    if ceil_mode and (count - 1) * stride >= size + pad:  # no window starts past the input
        count -= 1
    check_size(count, kernel)
    return np.arange(-pad, count * stride - pad, stride)[:, None] + np.arange(0, kernel * dilation, dilation)


def adaptive(size: int, count: int, edge_dtype: str | None = None) -> np.ndarray:
    """Window i runs from floor(i * size / count) to ceil((i + 1) * size / count)."""
    check_size(count)
    scaled, by = np.arange(count + 1)[:, None] * size, max(count, 1)
    if edge_dtype:
        edges = scaled.astype(edge_dtype) / np.array(by, edge_dtype)
        start, end = np.floor(edges[:-1]).astype(int), np.ceil(edges[1:]).astype(int)
    else:
        start, end = scaled[:-1] // by, -(-scaled[1:] // by)
    positions = start + np.arange((end - start).max(initial=1))
    return np.where(positions < end, positions, PADDING)


def max_pool(
    input: np.ndarray, kernels: Ints, strides: Ints, pads: Ints, dilations: Ints, ceil_mode: bool
) -> Expected:
    axes = zip(input.shape[-len(kernels) :], kernels, strides, pads, dilations, strict=True)
    return maximum(Windows.along_axes(input, [sliding(*axis, ceil_mode) for axis in axes]))


def avg_pool(
    input: np.ndarray,
    kernels: Ints,
    strides: Ints,
    pads: Ints,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None,
) -> Expected:
    positions, counts = [], []
    for size, kernel, stride, pad in zip(input.shape[-len(kernels) :], kernels, strides, pads, strict=True):
        positions.append(at := sliding(size, kernel, stride, pad, 1, ceil_mode))
        margin = pad if count_include_pad else 0  # what overhangs the padding never counts
        counts.append(((at >= -margin) & (at < size + margin)).sum(-1, keepdims=True))
    divisors = outer(counts, np.multiply)
    return mean(
        Windows.along_axes(input, positions),
        divisors * 0 + divisor_override if divisor_override else divisors,
    )


def adaptive_windows(input: np.ndarray, outputs: Ints, edge_dtype: str | None) -> Windows:
    axes = zip(input.shape[-len(outputs) :], outputs, strict=True)
    return Windows.along_axes(input, [adaptive(*axis, edge_dtype) for axis in axes])


def adaptive_max_pool(
    input: np.ndarray, outputs: Ints, *, edge_dtype: str | None = None, leading_nan_only: bool = False
) -> Expected:
    return maximum(adaptive_windows(input, outputs, edge_dtype), leading_nan_only)


def adaptive_avg_pool(input: np.ndarray, outputs: Ints, *, edge_dtype: str | None = None) -> Expected:
    windows = adaptive_windows(input, outputs, edge_dtype)
    return mean(windows, windows.inside.sum(-1, keepdims=True))


def fractional_max_pool(
    input: np.ndarray,
    kernels: Ints,
    outputs: Ints,
    _random_samples: np.ndarray,
    sample_axes: Ints,
    *,
    edge_dtype: str | None = None,
    transposed_samples: bool = False,
) -> Expected:
    """Window i starts at floor((i + u) * step) - floor(u * step), for a sample u of each plane and axis.

    The starts are part of the definition, so they are worked out in the input's own dtype.
    A window that rounding pushes past the input stops at its end.
    """
    check_size(*outputs, *kernels)
    dims = len(kernels)
    batch = input.shape[0] if input.ndim == dims + 2 else 1
    rows = _random_samples.swapaxes(0, 1) if transposed_samples else _random_samples
    samples = rows.reshape(-1, dims)[: batch * input.shape[-dims - 1]]

    def placed(number: type) -> Windows:
        positions = []
        for size, kernel, count, axis in zip(input.shape[-dims:], kernels, outputs, sample_axes, strict=True):
            u: np.ndarray = samples[:, axis, None].astype(number)
            step = number(number(size - kernel) / number(max(count - 1, 1)))
            starts = ((np.arange(count).astype(number) + u) * step).astype(int) - (u * step).astype(int)
            starts[:, count - 1 :] = size - kernel
            positions.append(starts.clip(0, size - kernel)[..., None] + np.arange(kernel))
        return Windows.along_axes(input, positions)

    def moves() -> np.ndarray:
        return windows.shaped((windows.index != placed(np.float32).index).any(-1))

    expected = maximum(windows := placed(np.dtype(edge_dtype or samples.dtype).type))
    return replace(expected, elements=expected.elements | {"window_moves": moves})
