"""Power-average pooling, whose powers and slopes can leave the dtype's range where its results do not."""

import math
from dataclasses import replace

import numpy as np

from compat.oracle.expected import (
    ROUNDOFF,
    SMALLEST,
    Estimate,
    Expected,
    accumulator,
    sum_bound,
    sum_rounding,
)
from compat.oracle.pooling import Ints, sliding
from compat.oracle.selection import maximum, routed
from compat.oracle.windows import Windows


def lp_pool(
    input: np.ndarray,
    norm_type: float,
    kernels: Ints,
    strides: Ints,
    ceil_mode: bool,
    *,
    zero_sums: np.ndarray | bool = False,
    flushes: bool = False,
    sum_error: np.ndarray | float = 0.0,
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
    terms = np.where(windows.inside & counts, x**p, 0)
    terms = scale * (_flushed(terms, count, SMALLEST[accumulator(dtype)]) if flushes else terms)
    total, magnitude = terms.sum(-1, keepdims=True), abs(terms).sum(-1, keepdims=True)
    # The root magnifies the error of the sum, so the bound is the root of both ends of its interval.
    exponent_error = np.nansum(abs(ROUNDOFF[dtype] * terms * np.log(abs(terms))), -1, keepdims=True)
    error = sum_bound(dtype, count, magnitude) + exponent_error + 2 * math.prod(kernels) * SMALLEST[dtype]
    if flushes:  # what is left of the terms cannot underflow, unless they cancel
        error = np.where(
            magnitude == abs(total), sum_rounding(dtype, count) * magnitude + exponent_error, error
        )
    error = error + windows.per_output(sum_error) * scale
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


def _flushed(powers: np.ndarray, count: np.ndarray, smallest: float) -> np.ndarray:
    """Without the subnormal powers, and without all of a window whose mean is subnormal."""
    normal = np.where(abs(powers) < smallest, 0, powers)
    return np.where(abs(normal.sum(-1, keepdims=True)) < count * smallest, 0, normal)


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
