"""Max unpooling of any rank, through MindSpore's 2-D operator."""

from __future__ import annotations

import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops
from mindspore.ops.operations import nn_ops

from ._arguments import FLOATS, Ints, Shape, check_dtype, check_pooled_shape, integers, plan, require, static
from ._tensors import cast, movable, shaped


def max_unpool1d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    output_size: Ints | None = None,
) -> Tensor:
    """`torch.nn.functional.max_unpool1d`."""
    return max_unpool(input, indices, 1, kernel_size, stride, padding, output_size)


def max_unpool2d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    output_size: Ints | None = None,
) -> Tensor:
    """`torch.nn.functional.max_unpool2d`."""
    return max_unpool(input, indices, 2, kernel_size, stride, padding, output_size)


def max_unpool3d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    output_size: Ints | None = None,
) -> Tensor:
    """`torch.nn.functional.max_unpool3d`."""
    return max_unpool(input, indices, 3, kernel_size, stride, padding, output_size)


def max_unpool(
    x: Tensor,
    indices: Tensor,
    dims: int,
    kernel_size: Ints,
    stride: Ints | None,
    padding: Ints,
    output_size: Ints | None,
) -> Tensor:
    _check_tensors(x.shape, indices.shape, indices.dtype, dims)
    sizes = _output_size(x.shape[-dims:], kernel_size, stride, padding, output_size)
    shape = x.shape[:-dims] + sizes
    if 0 in shape:
        return ops.zeros(shape, x.dtype)
    operator, planes = _plan(x.shape, x.dtype, sizes)
    return cast(shaped(operator(shaped(movable(x), planes), shaped(indices, planes)), shape), x.dtype)


@plan
def _plan(shape: Shape, dtype: Any, sizes: Shape) -> tuple[Any, Shape]:
    """The operator and its input's shape. Its window serves only to work out the size of the output."""
    check_dtype(dtype, FLOATS)
    dims = len(sizes)
    height, width = math.prod(shape[-dims:-1]), shape[-1]
    window = (math.prod(sizes[:-1]) + height + 1, sizes[-1] + width + 1)
    operator = nn_ops.MaxUnpool2D(ksize=window, strides=(1, 1), pads=(height, width))
    return operator, (*(1, *shape[:-dims])[-2:], height, width)


@static
def _check_tensors(shape: Shape, indices: Shape, indices_dtype: Any, dims: int) -> None:
    check_pooled_shape(shape, dims, needs_channels=len(shape) == dims + 2)
    require(indices_dtype == ms.int64, f"indices must be int64, not {str(indices_dtype).lower()}")
    require(indices == shape, f"indices must have the input's shape {shape}, not {indices}")


@static
def _output_size(lengths: Shape, kernel_size: Any, stride: Any, padding: Any, output_size: Any) -> Shape:
    dims = len(lengths)
    kernel = integers("kernel_size", kernel_size, dims, 0)
    steps = integers("stride", kernel if stride is None else stride, dims, 1 if dims == 3 else 0)
    pads = integers("padding", padding, dims, -math.inf)
    axes = zip(lengths, kernel, steps, pads, strict=True)
    default = tuple((length - 1) * step + size - 2 * pad for length, size, step, pad in axes)
    if output_size is None:
        require(min(default) >= 0, f"padding {pads} leaves a negative output size, {default}")
        return default
    require(isinstance(output_size, tuple | list), f"output_size must be a sequence, not {output_size!r}")
    sizes = integers("output_size", output_size[2:] if len(output_size) == dims + 2 else output_size, dims, 0)
    require(
        all(abs(size - usual) < step for size, usual, step in zip(sizes, default, steps, strict=True)),
        f"output_size {sizes} must differ from {default} by less than the stride {steps}",
    )
    return sizes
