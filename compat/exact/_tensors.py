"""Small tensor helpers that all operators share."""

from __future__ import annotations

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from ._arguments import Shape, plan, static

batch_product = ops.BatchMatMul()
_batch_transposed = ops.BatchMatMul(transpose_b=True)
_half_sum_of_squares = ops.L2Loss()
# From these many elements, and terms in each sum, a product reads a tensor faster than a reduction.
_LARGE, _WIDE = 2**18, 24
_LONG = 512  # rows of this length are read fastest from end to end


class _WithSlope(nn.Cell):
    """Gives `result` as a function of `source` whose derivative is `slope`."""

    def construct(self, source: Tensor, result: Tensor, slope: Tensor) -> Tensor:
        return result * 1

    def bprop(
        self, source: Tensor, result: Tensor, slope: Tensor, out: Tensor, upstream: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        return upstream * slope, ops.zeros_like(result), ops.zeros_like(slope)


with_slope = _WithSlope()


def widen(x: Tensor) -> Tensor:
    """16-bit floats as float32: PyTorch adds in float32, and bfloat16 has few kernels."""
    return x.astype(ms.float32) if x.dtype in (ms.float16, ms.bfloat16) else x


def movable(x: Tensor) -> Tensor:
    """`x` in a dtype that the selecting operators have kernels for."""
    return x.astype(ms.float32) if x.dtype == ms.bfloat16 else x


def cast(x: Tensor, dtype: Any) -> Tensor:
    return x if x.dtype == dtype else x.astype(dtype)


def shaped(x: Tensor, shape: Shape) -> Tensor:
    """Many kernels copy a reshaped tensor before they read it, even if its shape stayed the same."""
    return x if x.shape == shape else x.reshape(shape)


def as_planes(x: Tensor, dims: int, rank: int) -> Tensor:
    """`x`, which has `dims` spatial dimensions, as the input of an operator of the given rank."""
    return shaped(x, _planes(x.shape, dims, rank))


def rounded(x: Tensor, dtype: Any) -> Tensor:
    """A widened tensor with the values it would hold in `dtype`."""
    return widen(cast(x, dtype))


def is_differentiated(x: Tensor) -> bool:
    """Only for choosing the faster of two right routes: graph mode and MindSpore 2.7 always say no."""
    return getattr(x, "_requires_grad", False)


def may_be_differentiated(x: Tensor) -> bool:
    """For skipping work that only a gradient needs: graph mode and MindSpore 2.7 always say yes."""
    return getattr(x, "_requires_grad", True)


def is_moderate(x: Tensor) -> Tensor:
    """Whether a float32 tensor is free of NaN, infinities and values that could overflow a sum."""
    # A view of `x` would be copied, and stopping the gradient of `x` slows later backward kernels tenfold.
    product, factors, over_channels = _overflowing_product(x.shape)
    if factors is not None:
        x = product(x, factors) if over_channels else product(factors, x)
    return has_finite_squares(x)


def has_finite_squares(x: Tensor) -> Tensor:
    return ops.isfinite(ops.stop_gradient(_half_sum_of_squares(x)))


def times(x: Tensor, factor: Tensor) -> Tensor:
    """`x * factor` for equal ranks. On the CPU, tiling is many times faster than broadcasting."""
    for repeats in _repeats(x.shape, factor.shape):
        factor = ops.tile(factor, repeats)
    return x * factor


def take(x: Tensor, indices: Tensor, dims: int) -> Tensor:
    """The elements at `indices`, which count through the last `dims` dimensions of each plane of `x`."""
    planes = count(x.shape[:-dims])
    return ops.gather_elements(x.reshape(planes, -1), 1, indices.reshape(planes, -1)).reshape(indices.shape)


@plan
def _overflowing_product(shape: Shape) -> tuple[Any, Tensor | None, bool]:
    """An operator that sums along one axis, and its factors.

    From 2**113 on, a value times its factor is twice float32's range, so no other term can cancel it.
    """
    over_channels = len(shape) in (4, 5) and shape[1] >= _WIDE
    if math.prod(shape) < _LARGE or not (over_channels or (len(shape) > 2 and min(shape[-2:]) >= _WIDE)):
        return None, None, False
    if over_channels:
        product, length = (ops.Conv2D if len(shape) == 4 else ops.Conv3D)(1, 1), shape[1]
        factors = (1, length) + (1,) * (len(shape) - 2)
    else:
        product, length = (_batch_transposed, shape[-1]) if shape[-1] >= _LONG else (batch_product, shape[-2])
        factors = (*shape[:-2], 1, length)
    return product, Tensor(np.full(factors, 2.0**16, np.float32)), over_channels


@static
def _repeats(shape: Shape, tile: Shape) -> tuple[Shape, ...]:
    """One axis at a time, from the last: then all but the first step copy long runs."""
    return tuple(
        tuple(shape[axis] if other == axis else 1 for other in range(len(shape)))
        for axis in reversed(range(len(shape)))
        if tile[axis] != shape[axis]
    )


@static
def count(shape: Shape) -> int:
    return math.prod(shape)


@static
def _planes(shape: Shape, dims: int, rank: int) -> Shape:
    leading = shape[:2] if len(shape) == dims + 2 else (1, math.prod(shape[:-dims]))
    return leading + (1,) * (rank - 2 - dims) + shape[-dims:]


def numpy_dtype(dtype: Any) -> np.dtype:
    """`mindspore.dtype_to_nptype` logs a deprecation warning at every call."""
    return np.dtype(str(dtype).lower())


@static
def scalar(value: float, dtype: Any) -> Tensor:
    """MindSpore rounds a bare Python float to float32, even beside a float64 tensor."""
    return Tensor(np.array(value, numpy_dtype(dtype)))
