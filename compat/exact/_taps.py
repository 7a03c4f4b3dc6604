"""Weighted sums along one axis: the general route for averaging and resizing.

Each output reads only its own taps, so NaN and infinities spread exactly as far as in PyTorch.
"""

from __future__ import annotations

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from ._arguments import Shape
from ._tensors import times

# The input and the output seen as (before, axis, after); whether a zero is appended; groups of taps.
Pass = tuple[Shape, Shape, bool, tuple[Any, ...]]

_SMALL = 2**16  # elements that may always be gathered at once
_MOST_GROUPS = 16


class _Gather(nn.Cell):
    """Gathers along axis 1. MindSpore's own gradient for that scatters, which is many times slower."""

    def construct(self, x: Tensor, index: Tensor, readers: Tensor) -> Tensor:
        return ops.gather(x, index, 1)

    def bprop(
        self, x: Tensor, index: Tensor, readers: Tensor, out: Tensor, upstream: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        flat = _with_zero(upstream.reshape(x.shape[0], -1, x.shape[2]))
        if x.size > _SMALL and readers.shape[0] <= _MOST_GROUPS:  # additions beat one reduction
            rows = ops.unstack(readers)
            gradient = ops.gather(flat, rows[0], 1)
            for row in rows[1:]:
                gradient = gradient + ops.gather(flat, row, 1)
        else:
            gradient = _total(ops.gather(flat, readers, 1))
        return gradient, ops.zeros_like(index), ops.zeros_like(readers)


_gather = _Gather()


def tap_pass(shape: Shape, axis: int, positions: np.ndarray, weights: np.ndarray | None) -> Pass:
    """Plan sums over `positions` (outputs, taps). A position just past the axis stands for no tap."""
    before, length, after = math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])
    size, taps = positions.shape
    # One tap at a time is fastest, and keeps memory proportional to the input and the output.
    step = max(math.ceil(taps / _MOST_GROUPS), _SMALL // (before * size * after))
    ragged = bool((positions == length).any())
    groups = []
    for first in range(0, taps, step):
        index = np.ascontiguousarray(positions[:, first : first + step].T, np.int32)
        weight = (
            None if weights is None else Tensor(weights[:, first : first + step].T[None, ..., None].copy())
        )
        groups.append((Tensor(index), Tensor(_readers(index.ravel(), length, ragged)), weight))
    output = (*shape[:axis], size, *shape[axis + 1 :])
    return (before, length, after), output, ragged, tuple(groups)


def _readers(index: np.ndarray, length: int, ragged: bool) -> np.ndarray:
    """For each position a column of the places in `index` that name it, filled up with `len(index)`."""
    places = np.argsort(index, kind="stable")[: np.count_nonzero(index < length)]
    named = index[places]
    turn = np.arange(len(named)) - np.searchsorted(named, named)
    readers = np.full((turn.max(initial=0) + 1, length + ragged), len(index), np.int32)
    readers[turn, named] = places
    return readers


def sum_passes(x: Tensor, passes: tuple[Pass, ...]) -> Tensor:
    for step in passes:
        x = sum_taps(x, step)
    return x


def sum_taps(x: Tensor, step: Pass) -> Tensor:
    folded, output, ragged, groups = step
    x = x.reshape(folded)
    if ragged:
        x = _with_zero(x)
    total = _sum_group(x, groups[0])
    for group in groups[1:]:
        total = total + _sum_group(x, group)
    return total.reshape(output)


def _sum_group(x: Tensor, group: Any) -> Tensor:
    index, readers, weight = group
    terms = _gather(x, index, readers)
    return _total(terms if weight is None else times(terms, weight))


def _total(terms: Tensor) -> Tensor:
    if terms.dtype == ms.int64:  # `sum` goes through float64
        return ops.cumsum(terms, 1)[:, -1]
    return terms.squeeze(1) if terms.shape[1] == 1 else terms.sum(1)


def _with_zero(x: Tensor) -> Tensor:
    return ops.concat((x, ops.zeros((x.shape[0], 1, x.shape[2]), x.dtype)), 1)
