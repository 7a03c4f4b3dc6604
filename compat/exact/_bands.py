"""Resizes large images with many small matrix products, each over the band of inputs that some outputs read.

One matrix for a long axis would hold almost only zeros, and taps along the last axis are slow to gather.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from mindspore import Tensor, nn, ops

from ._arguments import Shape
from ._filters import Taps

# The input rows and the matrix of each band, the same for columns, and the order that undoes the tiling.
Bands = tuple[Tensor, Tensor, Tensor, Tensor, Tensor]

_tile = ops.Tile()  # with `ops.tile`, the gradient of a Cell that has a `bprop` does not compile
_transposed_times = ops.BatchMatMul(transpose_a=True)
_ROWS, _COLUMNS = 32, 16  # outputs in a band
_LONG = 256  # below this length, one matrix for each axis is faster


class _Matrix(NamedTuple):
    """The entries of the matrix that resizes one axis."""

    outputs: np.ndarray
    inputs: np.ndarray
    weights: np.ndarray
    size: int
    length: int

    def transposed(self) -> _Matrix:
        return _Matrix(self.inputs, self.outputs, self.weights, self.length, self.size)


class _Banded(nn.Cell):
    """Resizing is linear, so its gradient is resizing with the transposed matrices."""

    def construct(self, x: Tensor, forward: Bands, backward: Bands) -> Tensor:
        return _multiplied(x, forward)

    def bprop(
        self, x: Tensor, forward: Bands, backward: Bands, out: Tensor, upstream: Tensor
    ) -> tuple[Tensor, tuple[Tensor, ...], tuple[Tensor, ...]]:
        return _multiplied(upstream, backward), _zeros(forward), _zeros(backward)


by_bands = _Banded()


def _multiplied(x: Tensor, bands: Bands) -> Tensor:
    rows, row_weights, columns, column_weights, order = bands
    batch, channels, run = x.shape[0], x.shape[1], column_weights.shape[3]
    # Each product transposes its band, so that the next gather copies runs and not single elements.
    strips = _transposed_times(ops.gather(x, rows, 2), _stacked(row_weights, (batch, channels)))
    weights = _stacked(column_weights.reshape((*columns.shape, -1)), strips.shape[:3])
    tiles = _transposed_times(ops.gather(strips, columns, 3), weights)
    image = ops.gather(tiles.reshape(batch, channels, -1, run), order, 2)
    return image.reshape(batch, channels, order.shape[0], -1)


def _stacked(matrices: Tensor, leading: Shape) -> Tensor:
    """The CPU's batched product does not broadcast."""
    return _tile(matrices, (*leading, 1, 1, 1))


def _zeros(bands: Bands) -> tuple[Tensor, ...]:
    return tuple([ops.zeros_like(table) for table in bands])


def suits_bands(lengths: Shape, sizes: Shape) -> bool:
    """Whether bands are fast, and keep memory proportional to the input and the output."""
    if len(lengths) != 2 or max(lengths) < _LONG or min(lengths + sizes) < _ROWS:
        return False
    halfway = max(sizes[0] * lengths[1], lengths[0] * sizes[1])
    return halfway <= math.prod(lengths) + math.prod(sizes)


def band_plan(lengths: Shape, rows: Taps, columns: Taps) -> tuple[Bands, Bands]:
    """The tables of `by_bands` for its result and for its gradient."""
    down, across = _entries(rows, lengths[0]), _entries(columns, lengths[1])
    return _tables(down, across), _tables(down.transposed(), across.transposed())


def _entries(taps: Taps, length: int) -> _Matrix:
    positions, weights = taps
    inside = positions < length
    return _Matrix(np.nonzero(inside)[0], positions[inside], weights[inside], len(positions), length)


def _tables(down: _Matrix, across: _Matrix) -> Bands:
    height = math.ceil(down.size / math.ceil(down.size / _ROWS))
    # A width that divides the row lets whole runs be copied into place.
    widths = range(_COLUMNS // 2, 2 * _COLUMNS + 1)
    width = min(widths, key=lambda width: (across.size % width != 0, abs(width - _COLUMNS)))
    run = math.gcd(width, across.size)
    rows, row_weights = _bands(down, height)
    columns, column_weights = _bands(across, width)
    tiled = np.arange(len(rows) * len(columns) * height * width // run, dtype=np.int32)
    order = tiled.reshape(len(rows), len(columns), height, -1).swapaxes(1, 2).reshape(len(rows) * height, -1)
    return (
        Tensor(rows),
        Tensor(row_weights),
        Tensor(columns),
        Tensor(column_weights.reshape(*columns.shape, -1, run)),
        Tensor(order[: down.size, : across.size // run].copy()),
    )


def _bands(matrix: _Matrix, outputs: int) -> tuple[np.ndarray, np.ndarray]:
    """The inputs that each band of `outputs` reads, and their weights, as (bands, inputs, outputs)."""
    band, place = np.divmod(matrix.outputs, outputs)
    pairs, pair = np.unique(band * matrix.length + matrix.inputs, return_inverse=True)
    slot = pair - np.searchsorted(pairs, band * matrix.length)
    inputs = np.zeros((math.ceil(matrix.size / outputs), slot.max() + 1), np.int32)
    inputs[band, slot] = matrix.inputs
    weights = np.zeros((*inputs.shape, outputs), matrix.weights.dtype)
    np.add.at(weights, (band, slot, place), matrix.weights)
    return inputs, weights
