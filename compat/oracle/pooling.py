"""Pooling in any number of dimensions. Each argument that is a sequence has one entry for each axis."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from compat.oracle.expected import ROUNDOFF, SMALLEST, Estimate, Expected, sum_bound
from compat.oracle.selection import maximum, routed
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


def lp_pool(
    input: np.ndarray,
    norm_type: float,
    kernels: Ints,
    strides: Ints,
    ceil_mode: bool,
    *,
    zero_sums: np.ndarray | bool = False,
) -> Expected:
    """(sum of x ** p) ** (1 / p). A window that overhangs is scaled up to the size of the kernel."""
    axes = zip(input.shape[-len(kernels) :], kernels, strides, strict=True)
    positions = [sliding(*axis, 0, 1, ceil_mode) for axis in axes]
    if math.isinf(norm_type):
        return _extreme_magnitude(input, math.copysign(1, norm_type), positions)
    windows, p = Windows.along_axes(input, positions), norm_type
    dtype = windows.dtype if windows.dtype in ROUNDOFF else "float32"
    x, count = windows.values.astype(np.float64), windows.inside.sum(-1, keepdims=True)
    scale = math.prod(kernels) / count
    counts = np.logical_not(windows.per_output(zero_sums))
    terms = np.where(windows.inside & counts, x**p, 0) * scale
    total, magnitude = terms.sum(-1, keepdims=True), abs(terms).sum(-1, keepdims=True)
    # The root magnifies the error of the sum, so the bound is the root of both ends of its interval.
    exponent_error = np.nansum(abs(ROUNDOFF[dtype] * terms * np.log(abs(terms))), -1, keepdims=True)
    error = sum_bound(dtype, count, magnitude) + exponent_error + 2 * math.prod(kernels) * SMALLEST[dtype]
    low = total - error if (1 / p).is_integer() else np.maximum(total - error, 0)
    value, ends = total ** (1 / p), (low, total + error)
    relative = ROUNDOFF[dtype] * (4 + abs(np.log(abs(value) + (value == 0))))
    bound = np.fmax(*(abs(end ** (1 / p) - value) for end in ends)) + relative * abs(value) + SMALLEST[dtype]
    at_pole = (p < 0) & (low < 0) & (total + error > 0)  # terms of both signs cancel, up to their rounding
    bound = np.where(at_pole, np.inf, bound)

    def backward(upstream: np.ndarray) -> dict[str, Estimate]:
        weight = windows.per_output(upstream) * scale
        # The slope is the same at any scale, so a window whose powers overflow a double is scaled to norm 1.
        steep = (np.isinf(weight * x ** (p - 1)) & np.isfinite(x) & (x != 0)).any(-1, keepdims=True)
        steep = (steep | np.isinf(total ** (1 / p - 1))) & np.isfinite(value) & (value != 0)
        norm, unit = (np.where(steep, abs(each), 1) for each in (value, total))
        inner = weight * (x / norm) ** (p - 1)
        # Documented: no gradient at a sum of 0.
        outer_slope = np.where(total == 0, 0, (total / unit) ** (1 / p - 1))
        moved = np.fmax(*(abs((end / unit) ** (1 / p - 1) - outer_slope) for end in ends))
        moved = np.where(np.isinf(moved), abs(outer_slope), moved)  # the sum is 0, up to its rounding
        scale_log = np.where(total * x == 0, 0, np.log(abs(total)) + np.log(abs(x)))
        rounding = 2 * relative + ROUNDOFF[dtype] * abs(scale_log)
        moved = np.where(at_pole, np.inf, moved) + np.where(outer_slope == 0, 0, abs(outer_slope) * rounding)
        moved = np.where(counts, moved, 0)
        gradient = routed(windows, inner * outer_slope, windows.inside)
        if not counts.all():  # a window that counts as 0 must not turn its neighbour's infinity into NaN
            slope = input.astype(np.float64) ** (p - 1)
            summed = routed(windows, weight * outer_slope * np.ones_like(x), windows.inside).value
            gradient = replace(gradient, value=np.where(np.isinf(slope), summed * slope, gradient.value))
        return {"input": replace(gradient, bound=gradient.bound + windows.scatter(abs(inner) * moved))}

    output = Estimate(*(windows.shaped(each[..., 0]) for each in (value, bound, magnitude)))
    features = windows.features() | {"window_sum": lambda: windows.shaped(total[..., 0])}
    return Expected(output, None, backward, windows.reach, features)


def _extreme_magnitude(input: np.ndarray, sign: float, positions: list[np.ndarray]) -> Expected:
    """The limit of the norm: the largest absolute value, or for -inf the smallest."""
    x = input.astype(np.float64)
    signed = input.dtype if input.dtype.name in ROUNDOFF else np.float64
    top = maximum(Windows.along_axes((sign * abs(x)).astype(signed), positions))

    def backward(upstream: np.ndarray) -> dict[str, Estimate]:
        gradient = top.backward(upstream)["input"]
        return {"input": replace(gradient, value=gradient.value * np.nan_to_num(np.sign(x)))}

    features = Windows.along_axes(input, positions).features()
    return Expected(Estimate(abs(top.output.value)), None, backward, top.reach, features)
