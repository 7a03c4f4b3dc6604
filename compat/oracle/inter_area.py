"""Mode 'inter-area', which PyTorch defines as OpenCV's INTER_AREA.

So OpenCV's ways are part of the definition: float32 weights, the slivers it drops, and where it floors.
"""

import math
from collections.abc import Sequence

import numpy as np

from compat.oracle.expected import ROUNDOFF
from compat.oracle.windows import PADDING, check_size

SLIVER = 1e-3  # of a pixel; an output that covers no more of it does not read it

Taps = tuple[np.ndarray, ...]  # as `resizing._taps` gives them


def inter_area_taps(axes: Sequence[tuple[int, int, float]]) -> list[Taps]:
    """Each axis is a size, the number of outputs and their step. One that grows changes the filter of all."""
    if all(size == count for size, count, _ in axes):
        axes = [(size, count, 1.0) for size, count, _ in axes]
    along = _covered if all(step >= 1 for *_, step in axes) else _straddled
    return [along(*axis) for axis in axes]


def _covered(size: int, count: int, step: float) -> Taps:
    """The pixels under each output, by how much of them it covers."""
    check_size(count, math.ceil(step) + 1)
    start = np.arange(count)[:, None] * step
    stop = np.minimum(start + step, size)
    positions = np.floor(start).astype(int) + np.arange(math.ceil(step) + 1)
    overlap = np.minimum(stop, positions + 1) - np.maximum(start, positions)
    is_read = overlap > SLIVER
    weights = _in_float32(np.where(is_read, overlap / (stop - start), 0))
    slack = is_read * 4 * ROUNDOFF["float64"] * stop
    return np.where(is_read, positions, PADDING), weights, slack, slack


def _straddled(size: int, count: int, step: float) -> Taps:
    """The pixel in which each output starts, and the next by the part of an output that lies past that."""
    outputs = np.arange(count)[:, None]
    first = np.minimum(np.floor(outputs * step).astype(int), size - 1)
    beyond = _in_float32(np.maximum(outputs + 1 - (first + 1) / step, 0)) % 1
    share = np.where(first < size - 1, beyond, 0)
    positions = np.hstack([first, np.where(first < size - 1, first + 1, PADDING)])
    slack = (positions != PADDING) * 4 * ROUNDOFF["float64"] * (outputs + 1)
    return positions, _in_float32(np.hstack([1 - share, share])), slack, slack


def _in_float32(values: np.ndarray) -> np.ndarray:
    return values.astype(np.float32).astype(np.float64)
