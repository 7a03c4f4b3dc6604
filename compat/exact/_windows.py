"""Where the windows of a pooling call lie, worked out from shapes and arguments alone."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._arguments import Shape, check_pooled_shape, integers, require, static

# Kernel size, stride, padding, dilation and output size, each with one entry a dimension.
Sliding = tuple[Shape, Shape, Shape, Shape, Shape]


def sliding(
    shape: Shape, dims: int, kernel_size: Any, stride: Any, padding: Any, dilation: Any, ceil_mode: bool
) -> Sliding:
    check_pooled_shape(shape, dims)
    kernel = integers("kernel_size", kernel_size, dims, 1, stretch=True)
    steps = kernel if stride in (None, (), []) else integers("stride", stride, dims, 1, stretch=True)
    pads = integers("padding", padding, dims, 0, stretch=True)
    gaps = integers("dilation", dilation, dims, 1, stretch=True)
    require(
        all(pad <= size // 2 for pad, size in zip(pads, kernel, strict=True)),
        f"padding {pads} must be at most half of kernel_size {kernel}",
    )
    axes = zip(shape[-dims:], kernel, steps, pads, gaps, strict=True)
    output = tuple(window_count(*axis, ceil_mode) for axis in axes)
    require(min(output) > 0, f"the window does not fit into the padded input of shape {shape}")
    return kernel, steps, pads, gaps, output


def window_count(length: int, kernel: int, stride: int, padding: int, dilation: int, ceil_mode: bool) -> int:
    room = length + 2 * padding - dilation * (kernel - 1) - 1
    if not ceil_mode:
        return room // stride + 1
    last = -(-room // stride)
    return last + 1 if last * stride < length + padding else last


def overhangs(lengths: Shape, windows: Sliding) -> bool:
    """Whether `ceil_mode` has added a window that reaches past the padding."""
    return any(
        total > window_count(length, size, step, pad, gap, False)
        for length, size, step, pad, gap, total in zip(lengths, *windows, strict=True)
    )


def adaptive_size(shape: Shape, dims: int, output_size: Any) -> Shape:
    if dims > 1 and isinstance(output_size, tuple | list) and len(output_size) == dims:
        output_size = [
            length if size is None else size for size, length in zip(output_size, shape[-dims:], strict=True)
        ]
    return integers("output_size", output_size, dims, 0)


def adaptive_bounds(length: int, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each adaptive window starts, and where it stops."""
    edges = np.arange(size + 1) * length
    return edges[:-1] // size, -(-edges[1:] // size)


def native_adaptive_is_right(lengths: Shape, sizes: Shape) -> bool:
    """MindSpore finds adaptive windows in float32, which misplaces them in long inputs."""
    return all(length * size <= 2**24 for length, size in zip(lengths, sizes, strict=True))


@static
def as_image_size(shape: Shape, sizes: Shape) -> Shape | None:
    """The output size with which a 2-D adaptive operator pools 1-D input as it is, a channel a row.

    That spares the copy that a reshaped tensor costs.
    """
    fits = len(sizes) == 1 and len(shape) == 3 and native_adaptive_is_right(shape[1:2], shape[1:2])
    return (shape[1], *sizes) if fits else None


def padded_to_3d(values: Shape, filler: int) -> Shape:
    return (filler,) * (3 - len(values)) + values
