"""Turns a grid's values into coordinates in the input, with the roundings of PyTorch's CPU kernels.

One rounding decides which element is nearest, and on which side of an element the grid's gradient is taken.
PyTorch's 2-D and 3-D kernels round differently.
"""

from __future__ import annotations

from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ._tensors import rounded, scalar


def source_coordinate(
    values: Tensor, length: int, dtype: Any, dims: int, padding_mode: str, align_corners: bool
) -> tuple[Tensor, Tensor]:
    """The coordinates, and their derivatives by the grid's values."""
    shifted = rounded(ops.stop_gradient(values) + 1, dtype)
    extent = rounded(scalar(length - 1 if align_corners else length, shifted.dtype), dtype)
    if align_corners:
        at = rounded(shifted * (extent / 2), dtype)
    elif dims == 2:
        at = _multiply_add(shifted, extent / 2, scalar(-0.5, shifted.dtype), dtype)
    else:
        at = rounded(rounded(shifted * extent, dtype) - 1, dtype) / 2
    at, slope = folded(at, length, dtype, dims, padding_mode, align_corners)
    return at, slope * (extent / 2)


def folded(
    at: Tensor, length: int, dtype: Any, dims: int, padding_mode: str, align_corners: bool
) -> tuple[Tensor, Tensor]:
    """Coordinates brought inside the input as the padding mode says, and the slope of that map."""
    zero, slope = ops.zeros_like(at), ops.ones_like(at)
    if padding_mode == "zeros":
        return at, slope
    if padding_mode == "reflection" and length > 1:
        low, span = (0.0, length - 1) if align_corners else (-0.5, length)
        at, mirrored = _reflected(rounded(at - low, dtype), span, dtype, dims)
        at, slope = rounded(at + low, dtype), ops.select(mirrored, -slope, slope)
    last = rounded(zero + (length - 1), dtype)
    slope = ops.select(ops.logical_and(at > 0, at < last), slope, zero)
    if dims == 2:  # NaN goes to the first element in 2-D, and to the last in 3-D
        # 16 bits can round the last position up. PyTorch then reads the next row.
        edge = last if dtype == at.dtype else ops.minimum(last, zero + (length - 1))
        return ops.select(at > 0, ops.select(at < last, at, edge), zero), slope
    return ops.select(at < last, ops.select(at > 0, at, zero), last), slope


def _reflected(at: Tensor, span: int, dtype: Any, dims: int) -> tuple[Tensor, Tensor]:
    """Coordinates reflected into 0..span, and which of them end up mirrored."""
    distance = ops.abs(at)
    period = rounded(scalar(2 * span if dims == 2 else span, at.dtype), dtype)
    turns = ops.floor(rounded(distance / period, dtype))
    if dims == 2:
        rest = _multiply_add(-turns, period, distance, dtype)
        back = rounded(period - rest, dtype)
        returning = rest > back
    else:
        rest = ops.floor_mod(distance, period)
        back = rounded(period - rest, dtype)
        returning = ops.floor(turns / 2) * 2 != turns
    return ops.select(returning, back, rest), returning != (at < 0)


def _multiply_add(x: Tensor, factor: Tensor, addend: Tensor, dtype: Any) -> Tensor:
    """`x * factor + addend` for a factor of few digits: rounded once, except in 16-bit floats."""
    if dtype in (ms.float16, ms.bfloat16):
        return rounded(rounded(x * factor, dtype) + addend, dtype)
    if dtype == ms.float32:
        return (x.astype(ms.float64) * factor.astype(ms.float64) + addend.astype(ms.float64)).astype(dtype)
    # Splitting x into two short halves makes both products exact.
    scaled = x * scalar(2**27 + 1, dtype)
    high = scaled - (scaled - x)
    return ops.select(
        ops.isfinite(scaled), (high * factor + addend) + (x - high) * factor, x * factor + addend
    )
