"""Power-average pooling. Each step is rounded to the input's dtype, so it overflows where PyTorch does."""

from __future__ import annotations

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ._arguments import FLOATS, Ints, check_dtype, integers, require, static
from ._average import avg_pool, steep_avg_pool
from ._max import max_pool
from ._tensors import cast, may_be_differentiated, rounded, scalar, widen, with_slope


def lp_pool1d(
    input: Tensor, norm_type: float, kernel_size: int, stride: Ints | None = None, ceil_mode: bool = False
) -> Tensor:
    """`torch.nn.functional.lp_pool1d`."""
    return lp_pool(input, 1, norm_type, kernel_size, stride, ceil_mode)


def lp_pool2d(
    input: Tensor, norm_type: float, kernel_size: Ints, stride: Ints | None = None, ceil_mode: bool = False
) -> Tensor:
    """`torch.nn.functional.lp_pool2d`."""
    return lp_pool(input, 2, norm_type, kernel_size, stride, ceil_mode)


def lp_pool3d(
    input: Tensor, norm_type: float, kernel_size: Ints, stride: Ints | None = None, ceil_mode: bool = False
) -> Tensor:
    """`torch.nn.functional.lp_pool3d`."""
    return lp_pool(input, 3, norm_type, kernel_size, stride, ceil_mode)


def lp_pool(
    input: Tensor, dims: int, norm_type: float, kernel_size: Ints, stride: Ints | None, ceil_mode: bool
) -> Tensor:
    extreme, area, inverse, dtype, is_integer = _read(input.dtype, dims, norm_type, kernel_size)
    x = widen(input)
    if extreme != 0:
        signed = ops.abs(x) if extreme > 0 else -ops.abs(x)
        peaks: Tensor = max_pool(signed, dims, kernel_size, stride, 0, 1, ceil_mode, False)
        return cast(peaks if extreme > 0 else -peaks, input.dtype)
    if 0 in x.shape:
        return avg_pool(ops.zeros(x.shape, dtype), dims, kernel_size, stride, 0, ceil_mode, True, None)
    if is_integer:
        sums = _integer_sums(x.astype(ms.int64), dims, norm_type, kernel_size, stride, ceil_mode, area)
        return _raised(sums.astype(dtype), inverse, dtype)
    powers = rounded(_power(rounded(x, dtype), norm_type, dtype), dtype)
    means = rounded(_means(powers, dtype, dims, norm_type, kernel_size, stride, ceil_mode), dtype)
    # The root has no finite slope at 0, and PyTorch passes no gradient there.
    means = ops.select(means == 0, ops.zeros_like(means), means)
    if norm_type == 1:  # nor at NaN, which only this norm's slope does not turn into NaN anyway
        means = ops.select(ops.isnan(means), ops.stop_gradient(means), means)
    return cast(_power(rounded(means * area, dtype), inverse, dtype), dtype)


def _integer_sums(
    x: Tensor, dims: int, norm_type: float, kernel: Ints, stride: Ints | None, ceil_mode: bool, area: int
) -> Tensor:
    """Every step wraps around as in PyTorch. `ops.pow` would not, as it goes through float64."""
    means = avg_pool(_by_squaring(x, norm_type), dims, kernel, stride, 0, ceil_mode, True, None)
    # PyTorch takes sign(m) * relu(abs(m)), which is 0 for the lowest integer.
    return ops.select(means == scalar(-(2**63), ms.int64), ops.zeros_like(means), means) * area


def _means(
    powers: Tensor,
    dtype: Any,
    dims: int,
    norm_type: float,
    kernel_size: Ints,
    stride: Ints | None,
    ceil_mode: bool,
) -> Tensor:
    if powers.dtype == ms.float32 and norm_type == 1:
        return avg_pool(powers, dims, kernel_size, stride, 0, ceil_mode, True, None)
    flat_root = norm_type < 0 or norm_type > 8  # its slope at a finite sum can be subnormal
    return steep_avg_pool(powers, dtype, dims, kernel_size, stride, ceil_mode, flat_root, _is_odd(norm_type))


def _power(x: Tensor, exponent: float, dtype: Any) -> Tensor:
    plain_slope = exponent == 1 or (dtype == x.dtype and exponent != -1 and not _is_product(exponent, dtype))
    if plain_slope or not may_be_differentiated(x):
        return _raised(x, exponent, dtype)
    # PyTorch's slope is one more power, not that of a product's factors. It can overflow in 16 bits,
    # and for the exponent -1, whose slope is 1 over a square.
    base = ops.stop_gradient(x)
    slope = rounded(rounded(_raised(base, exponent - 1, dtype), dtype) * exponent, dtype)
    return with_slope(x, _raised(base, exponent, dtype), slope)


def _raised(x: Tensor, exponent: float, dtype: Any) -> Tensor:
    if exponent == 1:
        return x
    if exponent == 2:
        return ops.square(x)
    if _is_product(exponent, dtype):
        return _product(x, exponent, dtype)
    if exponent == 0.5 and dtype != ms.float16:  # as in PyTorch; the two differ at -inf
        return ops.sqrt(x)
    return ops.pow(x, scalar(_held(exponent, dtype), x.dtype))


def _product(x: Tensor, exponent: float, dtype: Any) -> Tensor:
    if exponent in (3, -2):  # step by step as in PyTorch, so that both overflow at the same values
        square = rounded(ops.square(x), dtype)
        if exponent == 3:
            return square * x
        # A graph takes a subnormal square for 0, although its reciprocal can be finite.
        return ops.select(square == 0, ops.square(1 / x), 1 / square)
    return _by_squaring(x if exponent > 0 else 1 / x, exponent)


def _by_squaring(factor: Tensor, exponent: float) -> Tensor:
    power = factor
    for digit in _later_binary_digits(exponent):
        power = ops.square(power) * factor if digit else ops.square(power)
    return power


@static
def _is_product(exponent: float, dtype: Any) -> bool:
    """`ops.pow` rounds a tensor's last elements otherwise, so odd powers of a and -a would not cancel."""
    return dtype != ms.float16 and (exponent == -2 or (exponent % 2 == 1 and abs(exponent) > 1))


@static
def _later_binary_digits(exponent: float) -> tuple[int, ...]:
    return tuple(map(int, f"{int(abs(exponent)):b}"[1:]))


@static
def _is_odd(norm_type: float) -> bool:
    return norm_type % 2 == 1


@static
def _held(exponent: float, dtype: Any) -> float:
    """PyTorch rounds an exponent to the dtype, which in 16 bits moves a power far from 1 by many steps."""
    digits = {ms.float16: 11, ms.bfloat16: 8}.get(dtype, 53)
    fraction, scale = math.frexp(exponent)
    return math.ldexp(np.round(fraction * 2**digits), scale - digits)


def _stays_integer(dtype: Any, norm_type: float) -> bool:
    if dtype in FLOATS or not isinstance(norm_type, int):
        return False
    check_dtype(dtype, (*FLOATS, ms.int64, ms.bool_))
    require(norm_type > 0, "an integer input cannot be raised to a negative integer norm_type")
    return True


@static
def _read(dtype: Any, dims: int, norm_type: float, kernel_size: Any) -> tuple[int, int, float, Any, bool]:
    """The sign of an infinite norm or 0, the area, the root's exponent, the dtype, and `_stays_integer`.

    All checks are in one call, since a graph skips a call whose result an empty input leaves unused.
    """
    require(norm_type != 0, "norm_type cannot be 0")
    area = math.prod(integers("kernel_size", kernel_size, dims, 1))
    if math.isinf(norm_type):
        return (1 if norm_type > 0 else -1), area, 0.0, dtype, False
    require(
        dtype not in (ms.uint16, ms.uint32, ms.uint64) or not isinstance(norm_type, int) or norm_type == 1,
        "unsigned integers of more than 8 bits cannot be raised to an integer norm_type",
    )
    require(
        dims > 1 or not isinstance(kernel_size, tuple | list),
        f"kernel_size of 1-D power-average pooling must be an integer, not {kernel_size!r}",
    )
    return 0, area, 1 / norm_type, dtype if dtype in FLOATS else ms.float32, _stays_integer(dtype, norm_type)
