"""Weighted sums along one axis: the general route for averaging and resizing.

Each output reads only its own taps, so NaN and infinities spread exactly as far as in PyTorch.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ._arguments import Shape
from ._tensors import times

# The input and the output seen as (before, axis, after); whether a zero is appended; groups of taps.
Pass = tuple[Shape, Shape, bool, tuple[Any, ...]]

_SMALL = 2**16  # elements that may always be gathered at once


def tap_pass(shape: Shape, axis: int, positions: np.ndarray, weights: np.ndarray | None) -> Pass:
    """Plan sums over `positions` (outputs, taps). A position just past the axis stands for no tap."""
    before, length, after = math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])
    size, taps = positions.shape
    # Gathering only a few taps at a time keeps memory proportional to the input and the output.
    step = max(1, length // size, _SMALL // (before * size * after))
    groups = []
    for first in range(0, taps, step):
        index = Tensor(np.ascontiguousarray(positions[:, first : first + step].T, np.int32))
        if weights is None:
            groups.append((index, None))
        else:
            groups.append((index, Tensor(weights[:, first : first + step].T[None, :, :, None].copy())))
    output = (*shape[:axis], size, *shape[axis + 1 :])
    return (before, length, after), output, bool((positions == length).any()), tuple(groups)


def sum_taps(x: Tensor, step: Pass) -> Tensor:
    folded, output, ragged, groups = step
    x = x.reshape(folded)
    if ragged:
        x = ops.concat((x, ops.zeros((folded[0], 1, folded[2]), x.dtype)), 1)
    total = _sum_group(x, groups[0][0], groups[0][1])
    for index, weight in groups[1:]:
        total = total + _sum_group(x, index, weight)
    return total.reshape(output)


def _sum_group(x: Tensor, index: Tensor, weight: Tensor | None) -> Tensor:
    terms = ops.gather(x, index, 1)
    if weight is not None:
        terms = times(terms, weight)
    return terms if index.shape[0] == 1 else terms.sum(1, keepdims=True)
