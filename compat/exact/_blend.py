"""The weighted sum of the neighbours of each point of a grid."""

from __future__ import annotations

from mindspore import Tensor, nn, ops

from ._tensors import batch_product, times

# Pixels are added at this scale, so that the terms of the grid's gradient cannot overflow before they cancel.
HEADROOM = 2.0**-8
_MANY_CHANNELS = 16  # from here on, fetching whole pixels pays for two transpositions
_AT_ONCE = 4  # neighbours in one product; every mode has a multiple of this


class _Rescaled(nn.Cell):
    """Scales values, and leaves their gradient as it is."""

    def __init__(self, factor: float) -> None:
        super().__init__()
        self.factor = factor

    def construct(self, x: Tensor) -> Tensor:
        return x * self.factor

    def bprop(self, x: Tensor, out: Tensor, upstream: Tensor) -> tuple[Tensor]:
        return (upstream,)


_shrunk, _restored = _Rescaled(HEADROOM), _Rescaled(1 / HEADROOM)


def blend(planes: Tensor, index: Tensor, weight: Tensor) -> Tensor:
    """`planes` is (batch, channels, pixels), and the other two are (neighbours, batch, points).

    Neighbours are added a few at a time, which keeps memory proportional to the output.
    """
    small = _shrunk(planes)
    if planes.shape[1] < _MANY_CHANNELS:
        return _restored(_by_planes(small, index, weight))
    return _restored(_by_pixels(small, index, weight))


def _by_planes(planes: Tensor, index: Tensor, weight: Tensor) -> Tensor:
    indices, weights = ops.unstack(index), ops.unstack(weight.expand_dims(2))
    total = times(ops.gather(planes, indices[0], 2, 1), weights[0])
    for at in range(1, len(indices)):
        total = total + times(ops.gather(planes, indices[at], 2, 1), weights[at])
    return total


def _by_pixels(planes: Tensor, index: Tensor, weight: Tensor) -> Tensor:
    batch, channels, length = planes.shape
    pixels = planes.transpose(0, 2, 1).reshape(-1, channels)
    rows = index + (ops.arange(batch) * length).reshape(1, batch, 1)
    indices, weights = ops.unstack(_grouped(rows)), ops.unstack(_grouped(weight).expand_dims(2))
    total = batch_product(weights[0], ops.gather(pixels, indices[0], 0))
    for at in range(1, len(indices)):
        total = total + batch_product(weights[at], ops.gather(pixels, indices[at], 0))
    return total.reshape(batch, -1, channels).transpose(0, 2, 1)


def _grouped(table: Tensor) -> Tensor:
    """(neighbours, batch, points) as (groups, all points, neighbours of a group)."""
    return table.reshape(-1, _AT_ONCE, table.shape[1] * table.shape[2]).transpose(0, 2, 1)
