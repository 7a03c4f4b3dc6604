"""Fractional max pooling, with PyTorch's windows for the same random samples."""

from __future__ import annotations

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops
from mindspore.ops.operations import nn_ops

from ._arguments import (
    FLOATS,
    Floats,
    Ints,
    Shape,
    check_dtype,
    check_pooled_shape,
    integers,
    plan,
    require,
    static,
)
from ._max import Pooled, no_maxima, sliding_maxima
from ._tensors import cast, count, is_moderate, numpy_dtype, rounded, scalar, take, widen
from ._windows import Sliding


def fractional_max_pool2d(
    input: Tensor,
    kernel_size: Ints,
    output_size: Ints | None = None,
    output_ratio: Floats | None = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Pooled:
    """`torch.nn.functional.fractional_max_pool2d`."""
    return fractional_max_pool(
        input, 2, kernel_size, output_size, output_ratio, return_indices, _random_samples
    )


def fractional_max_pool3d(
    input: Tensor,
    kernel_size: Ints,
    output_size: Ints | None = None,
    output_ratio: Floats | None = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Pooled:
    """`torch.nn.functional.fractional_max_pool3d`."""
    return fractional_max_pool(
        input, 3, kernel_size, output_size, output_ratio, return_indices, _random_samples
    )


def fractional_max_pool(
    input: Tensor,
    dims: int,
    kernel_size: Ints,
    output_size: Ints | None,
    output_ratio: Floats | None,
    return_indices: bool,
    samples: Tensor | None,
) -> Pooled:
    kernel, sizes = _read(input.shape, input.dtype, dims, kernel_size, output_size, output_ratio)
    if samples is not None:
        _check_samples(input.shape, input.dtype, dims, samples.shape, samples.dtype)
    shape = input.shape[:-dims] + sizes
    if 0 in shape:
        return no_maxima(shape, input.dtype, return_indices)
    planes = count(input.shape[:-dims])
    if samples is None:
        samples = ops.rand((planes, dims), dtype=ms.float32).astype(input.dtype)
    samples = ops.stop_gradient(widen(samples)).reshape(-1, dims)[:planes]
    x = widen(input).reshape((1, planes, *input.shape[-dims:]))
    frozen = ops.stop_gradient(x)  # only the indices are searched for: the native 2-D gradient has no kernel
    if input.dtype == ms.float32 and is_moderate(x):  # the native operators skip NaN
        indices = _native(frozen, samples, kernel, sizes)
    else:
        indices = _composed(frozen, samples, input.dtype, kernel, sizes)
    values = cast(take(x, indices, dims).reshape(shape), input.dtype)
    return (values, indices.reshape(shape)) if return_indices else values


def _native(x: Tensor, samples: Tensor, kernel: Shape, sizes: Shape) -> Tensor:
    operator, order = _native_plan(kernel, sizes)
    return operator(x, ops.gather(samples, order, 1).expand_dims(0))[1]


def _composed(x: Tensor, samples: Tensor, dtype: Any, kernel: Shape, sizes: Shape) -> Tensor:
    """Pool at every position, then keep the windows that the samples choose."""
    dims = len(sizes)
    dense = _dense(x.shape[2:], kernel)
    chosen = ops.zeros((x.shape[1],), ms.int64)
    for axis in range(dims):
        column = 1 - axis if dims == 2 else axis  # PyTorch's 2-D samples are (width, height)
        starts = _starts(samples[:, column : column + 1], dtype, dense[4][axis] - 1, sizes[axis])
        chosen = chosen.expand_dims(-1) * dense[4][axis] + starts.reshape(
            (-1,) + (1,) * axis + (sizes[axis],)
        )
    return take(sliding_maxima(x, dims, dense, False)[1], chosen.expand_dims(0), dims)


def _starts(sample: Tensor, dtype: Any, room: int, size: int) -> Tensor:
    """Each plane's window starts along one axis. Every step is rounded to `dtype`, as in PyTorch."""
    last = ops.full((sample.shape[0], 1), room, dtype=ms.int64)
    if size == 1:
        return last
    alpha = rounded(scalar(room, sample.dtype), dtype) / rounded(scalar(size - 1, sample.dtype), dtype)
    alpha = rounded(alpha, dtype)
    steps = rounded(rounded(_steps(size - 1, sample.dtype), dtype) + sample, dtype)
    starts = rounded(steps * alpha, dtype).astype(ms.int64) - rounded(sample * alpha, dtype).astype(ms.int64)
    return ops.concat((ops.clamp(starts, 0, room), last), 1)


@static
def _steps(total: int, dtype: Any) -> Tensor:
    return Tensor(np.arange(total, dtype=numpy_dtype(dtype))[None])


@static
def _dense(lengths: Shape, kernel: Shape) -> Sliding:
    ones = (1,) * len(kernel)
    positions = tuple(length - size + 1 for length, size in zip(lengths, kernel, strict=True))
    return kernel, ones, (0,) * len(kernel), ones, positions


@plan
def _native_plan(kernel: Shape, sizes: Shape) -> tuple[Any, Tensor]:
    if len(kernel) == 2:
        return nn_ops.FractionalMaxPoolWithFixedKsize(kernel, sizes), Tensor([0, 1])
    return nn_ops.FractionalMaxPool3DWithFixedKsize(kernel, sizes), Tensor([0, 1, 2])


@static
def _read(
    shape: Shape, dtype: Any, dims: int, kernel_size: Any, output_size: Any, output_ratio: Any
) -> tuple[Shape, Shape]:
    check_pooled_shape(shape, dims, needs_channels=len(shape) == dims + 2)
    lengths = shape[-dims:]
    if output_size is None:
        require(output_ratio is not None, "give either output_size or output_ratio")
        if dims == 3 and not isinstance(output_ratio, tuple | list):
            output_ratio = (output_ratio,) * 3
        require(
            isinstance(output_ratio, tuple | list) and len(output_ratio) == dims,
            f"output_ratio must be a sequence of {dims} numbers, not {output_ratio!r}",
        )
        output_size = [int(length * ratio) for length, ratio in zip(lengths, output_ratio, strict=True)]
    kernel = integers("kernel_size", kernel_size, dims, 1)
    sizes = integers("output_size", output_size, dims, 0)
    if 0 not in shape + sizes:
        check_dtype(dtype, FLOATS)
    spare = 1 if dims == 2 else 0  # PyTorch's 3-D operator wants one more element than its windows need
    require(
        all(
            size + extent - spare <= length
            for size, extent, length in zip(sizes, kernel, lengths, strict=True)
        ),
        f"{sizes} windows of size {kernel} do not fit into the input of shape {shape}",
    )
    return kernel, sizes


@static
def _check_samples(shape: Shape, dtype: Any, dims: int, samples: Shape, samples_dtype: Any) -> None:
    batch, channels = (1, *shape)[-dims - 2 : -dims]
    require(samples_dtype == dtype, f"_random_samples must be {dtype} like the input, not {samples_dtype}")
    require(
        samples[1:] == (channels, dims) and samples[0] >= batch,
        f"_random_samples must have the shape {(batch, channels, dims)}, not {samples}",
    )
