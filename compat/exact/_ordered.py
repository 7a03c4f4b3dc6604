"""Window sums in PyTorch's order, one element after another, for float64: no native operator adds that.

Where terms of both signs meet, the order decides whether a sum overflows, and what is left when they cancel.
"""

from __future__ import annotations

import functools
import math

import numpy as np
from mindspore import Tensor, ops

from ._arguments import Shape, plan
from ._tensors import count
from ._windows import Sliding

_SMALL = 2**16  # elements that may always be gathered at once


def ordered_sums(x: Tensor, windows: Sliding) -> Tensor:
    """For windows without padding. The result has no gradient."""
    leading = x.shape[: -len(windows[0])]
    missing, starts, groups = _layout(x.shape, windows)
    x = ops.stop_gradient(x)
    for axis in range(len(leading), x.ndim):
        if missing[axis]:
            zeros = ops.zeros(x.shape[:axis] + missing[axis : axis + 1] + x.shape[axis + 1 :], x.dtype)
            x = ops.concat((x, zeros), axis)
    planes = x.reshape(count(leading), -1)
    total = ops.zeros((planes.shape[0], 1, starts.shape[1]), x.dtype)
    for offsets in groups:
        terms = ops.concat((total, ops.gather(planes, offsets + starts, 1)), 1)
        total = ops.cumsum(terms, 1)[:, -1:]
    return total.reshape(leading + windows[4])


@plan
def _layout(shape: Shape, windows: Sliding) -> tuple[Shape, Tensor, tuple[Tensor, ...]]:
    """How far the windows overhang; then, in a plane that holds them, their starts and groups of offsets."""
    kernel, strides, _, _, outputs = windows
    leading, lengths = shape[: -len(kernel)], shape[-len(kernel) :]
    whole = np.maximum(lengths, (np.array(outputs) - 1) * strides + kernel)
    steps = [math.prod(whole[axis + 1 :]) for axis in range(len(kernel))]

    def lattice(counts: Shape, gaps: np.ndarray) -> np.ndarray:
        axes = [np.arange(each) * gap for each, gap in zip(counts, gaps, strict=True)]
        return functools.reduce(np.add.outer, axes).ravel()

    starts, offsets = lattice(outputs, np.multiply(steps, strides)), lattice(kernel, np.array(steps))
    # A group gathers no more than the input holds, which keeps memory proportional to it.
    size = max(_SMALL, math.prod(shape)) // math.prod(leading + outputs)
    groups = tuple(Tensor(offsets[first : first + size, None]) for first in range(0, len(offsets), size))
    return (0,) * len(leading) + tuple((whole - lengths).tolist()), Tensor(starts[None]), groups
