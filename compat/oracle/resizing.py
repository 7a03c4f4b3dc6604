"""Resizing in any number of dimensions: each output pixel is a filter's weighted sum around a coordinate."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from compat.oracle.expected import ROUNDOFF, Declined, Expected, accumulator, dtype_name
from compat.oracle.inter_area import inter_area_taps
from compat.oracle.pooling import adaptive_avg_pool
from compat.oracle.selection import copied
from compat.oracle.weighting import weighted
from compat.oracle.windows import PADDING, Windows, check_size, outer

# Two frameworks may round a coordinate differently, but an effect above this many pixels is a difference.
MAX_COORDINATE_ERROR = 5e-6
# A mode that PyTorch lacks: the cubic with a = -0.5, over the pixels inside the image only.
CATMULL_ROM = "catmull-rom"

Filter = Callable[[np.ndarray], np.ndarray]


def triangle(distance: np.ndarray) -> np.ndarray:
    return np.maximum(1 - abs(distance), 0)


def cubic(distance: np.ndarray, a: float = -0.75) -> np.ndarray:
    """In factors, so that the sign is right next to a root."""
    d = abs(distance)
    return (d - 1) * np.where(d < 1, ((a + 2) * d - 1) * d - 1, np.where(d < 2, a * (d - 2) ** 2, 0))


def lanczos(distance: np.ndarray) -> np.ndarray:
    return np.where(abs(distance) < 3, np.sinc(distance) * np.sinc(distance / 3), 0)


def filter_of(mode: str, antialias: bool) -> tuple[Filter, int]:
    """The filter and its radius. With antialiasing, the cubic is Pillow's."""
    if mode == CATMULL_ROM or (mode == "bicubic" and antialias):
        return (lambda distance: cubic(distance, -0.5)), 2
    if mode == "bicubic":
        return cubic, 2
    return (lanczos, 3) if mode == "lanczos" else (triangle, 1)


def resize(
    input: np.ndarray,
    mode: str,
    outputs: Sequence[int],
    steps: Sequence[float],
    corners: bool,
    antialias: bool,
    *,
    edge_dtype: str | None = None,
    pixels: Sequence[np.ndarray] | None = None,
    clips_rows: bool = False,
) -> Expected:
    """`steps` is the distance between output pixels, in input pixels."""
    if mode == "area":
        return adaptive_avg_pool(input, outputs, edge_dtype=edge_dtype)
    check_size(*outputs)
    axes = list(zip(input.shape[2:], outputs, steps, strict=True))
    if mode in ("nearest", "nearest-exact"):
        chosen = [_nearest(*axis, mode == "nearest-exact") for axis in axes]
        if pixels is not None:
            chosen = [_along(axis, each) for axis, each in enumerate(pixels, -len(axes))]
        return reaching_further(copied(Windows.along_axes(input, chosen)), steps)
    if (dtype := dtype_name(input.dtype)) not in (*ROUNDOFF, "uint8"):
        raise Declined("only floats and bytes are interpolated")
    roundoff = ROUNDOFF[accumulator(dtype)]
    if mode == "inter-area":
        taps = inter_area_taps(axes)
    else:
        taps = [_taps(*axis, mode, corners, antialias, roundoff) for axis in axes]
    positions, weights, slack, tight_slack = zip(*taps, strict=True)

    joined = outer(weights, np.multiply)

    def joint(moved: Sequence[np.ndarray]) -> np.ndarray:
        widened = [abs(weight) + extra for weight, extra in zip(weights, moved, strict=True)]
        return outer(widened, np.multiply) - abs(joined)

    windows = Windows.along_axes(input, positions)
    if accumulator(dtype) != dtype:
        tight_slack = slack  # the result is too coarse to show how a coordinate was rounded
    result = weighted(windows, joined, joint(slack), joint(tight_slack))
    if input.dtype != np.uint8:
        return reaching_further(result, steps)
    # Bytes are rounded after each axis.
    value = result.output.value
    if clips_rows:
        rows = resize(input, mode, (input.shape[2], outputs[1]), (1, steps[1]), corners, antialias)
        value = resize(rows.output.value, mode, outputs, (steps[0], 1), corners, antialias).output.value
    value = np.clip(value, 0, 255)
    return replace(result, output=replace(result.output, value=value, bound=len(axes) * 0.625, spread=0.0))


def reaching_further(result: Expected, distances: Sequence[float]) -> Expected:
    """A misplaced sample sends its gradient to other pixels, up to `distances` away along the last axes."""
    own = result.reach
    assert own

    def reach(name: str, outputs: np.ndarray) -> np.ndarray:
        mask = own(name, outputs)
        for axis, distance in enumerate(distances, -len(distances)):
            at, radius = np.arange(mask.shape[axis]), max(math.ceil(distance), 1)
            before = np.insert(mask.cumsum(axis), 0, 0, axis)
            low, high = (before.take(end, axis, mode="clip") for end in (at - radius, at + radius + 1))
            mask = high > low
        return mask

    return replace(result, reach=reach)


def _nearest(size: int, count: int, step: float, centred: bool) -> np.ndarray:
    at = _settled((np.arange(count) + 0.5 * centred) * step)
    return np.minimum(np.floor(at).astype(int), size - 1)[:, None]


def _along(axis: int, per_output: np.ndarray) -> np.ndarray:
    """One tap for each place on the axis, from an array over the output that varies along that axis alone."""
    return np.moveaxis(per_output, axis, 0).reshape(per_output.shape[axis], -1)[:, :1].astype(int)


def _settled(coordinates: np.ndarray) -> np.ndarray:
    """A coordinate that is a whole number but for double rounding becomes that number."""
    whole = np.rint(coordinates)
    return np.where(abs(coordinates - whole) <= 4 * ROUNDOFF["float64"] * (whole + 1), whole, coordinates)


def _taps(
    size: int, count: int, step: float, mode: str, corners: bool, antialias: bool, roundoff: float
) -> tuple[np.ndarray, ...]:
    """Along one axis: the positions, their weights, and how far rounding can move the weights."""
    kernel, radius = filter_of(mode, antialias)
    stretch = max(step, 1) if antialias else 1
    i = np.arange(count)[:, None]
    centres = _settled(i * step if corners and not antialias else (i + 0.5) * step - 0.5)
    if kernel is triangle and not antialias:
        centres = np.clip(centres, 0, size - 1)
    reach = int(np.ceil(radius * stretch)) + 1  # one more than needed, for a centre that rounds past a pixel
    check_size(count, 2 * reach)
    positions = np.floor(centres).astype(int) + np.arange(1 - reach, reach + 1)
    inside = (positions >= 0) & (positions < size)
    normalised = antialias or mode == CATMULL_ROM

    def weights_at(at: np.ndarray) -> np.ndarray:
        weights = kernel((positions - at) / stretch)
        if not normalised:
            return weights
        total = (weights * inside).sum(-1, keepdims=True)
        return weights * inside / np.where(total == 0, 1, total)

    weights = weights_at(centres)
    error = 4 * roundoff * (abs(centres) + stretch + 1)
    evaluation = (
        (32 if radius > 1 else 2) * roundoff / stretch * (abs(positions - centres) <= radius * stretch)
    )
    slack, tight_slack = (
        np.maximum(*(abs(weights_at(centres + sign * by) - weights) for sign in (-1, 1))) + evaluation
        for by in (error, np.minimum(error, MAX_COORDINATE_ERROR))
    )
    if normalised:  # the sum that every weight is divided by is rounded too
        slack = slack + roundoff * np.count_nonzero(weights, -1, keepdims=True) * abs(weights)
    used = (slack > 0) | (weights != 0)
    positions = np.where(used & (inside | (not normalised)), np.clip(positions, 0, size - 1), PADDING)
    needed = used.any(0)
    return tuple(each[:, needed] for each in (positions, weights, slack, tight_slack))
