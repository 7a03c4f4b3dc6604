"""Sampling at the coordinates of a grid, in any number of dimensions."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

import numpy as np

from compat.oracle.expected import (
    ROUNDOFF,
    Estimate,
    Expected,
    accumulator,
    gradient_sum,
    sum_bound,
    without_overflow,
)
from compat.oracle.resizing import MAX_COORDINATE_ERROR, cubic, reaching_further, triangle
from compat.oracle.selection import copied
from compat.oracle.weighting import weighted
from compat.oracle.windows import PADDING, Windows, check_size, flat_offsets

GRID_FEATURES = ("grid_value", "coordinate", "padded_coordinate", "nearby_largest")
FAR = 2.0**40  # pixels; stands in for an infinite coordinate
FURTHEST = 2.0**52  # pixels; beyond it, doubles no longer tell one from the next
LOST = 2.0**20  # pixels
HALF_COORDINATE_ROUNDINGS = 32  # a half-precision coordinate may be off by this many roundings of one pixel
SHORT_FRACTIONS = (1 / 2, 1 / 4, 1 / 8, 1 / 16)
LINEAR_TAPS, CUBIC_TAPS = np.arange(-1, 3), np.arange(-2, 4)
TAPS = {"bilinear": len(LINEAR_TAPS), "bicubic": len(CUBIC_TAPS)}


def cubic_slope(distance: np.ndarray, a: float = -0.75) -> np.ndarray:
    d = abs(distance)
    inner, outer = (3 * (a + 2) * d - 2 * (a + 3)) * d, a * (3 * d - 4) * (d - 2)
    return np.sign(distance) * np.where(d < 1, inner, np.where(d < 2, outer, 0))


@dataclass(frozen=True)
class Axis:
    size: int
    mode: str
    padding: str
    corners: bool

    @property
    def scale(self) -> float:
        """Pixels for each unit of the grid, which runs from -1 to 1."""
        return (self.size - self.corners) / 2

    def pixels(self, grid: np.ndarray) -> np.ndarray:
        """Worked out in the dtype of `grid`. PyTorch documents that NaN stands for -1."""
        number = grid.dtype.type
        shifted = np.nan_to_num(grid, nan=-1, posinf=FAR, neginf=-FAR).clip(-FURTHEST, FURTHEST) + number(1)
        at = shifted * number(self.scale) - number(0 if self.corners else 0.5)
        limit = np.where(np.isinf(grid), FAR, FURTHEST)
        return at.astype(np.float64).clip(-limit, limit)

    def padded(self, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where a coordinate lands once the padding mode has moved it, and the slope of that move."""
        slope = np.ones_like(at)
        if self.padding == "reflection" and self.scale:
            low, span = 0 if self.corners else -0.5, 2 * self.scale
            flips, rest = np.divmod(abs(at - low), span)
            slope = np.where(at < low, -1, 1) * np.where(flips % 2, -1, 1)
            at = low + np.where(flips % 2, span - rest, rest)
        if self.padding == "zeros":
            return at, slope
        return np.clip(at, 0, self.size - 1), slope * ((at > 0) & (at < self.size - 1))

    def taps(self, at: np.ndarray, around: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The positions near `around`, their weights at `at`, and the slopes of those weights."""
        if self.mode == "bicubic":  # pads each tap, not the coordinate
            positions = np.floor(around) + CUBIC_TAPS
            return self.padded(positions)[0], cubic(at - positions), cubic_slope(at - positions)
        at, slope = self.padded(at)
        positions = np.floor(self.padded(around)[0]) + LINEAR_TAPS
        rising, falling = positions == np.floor(at) + 1, positions == np.floor(at)
        return positions, triangle(at - positions), slope * (rising * 1.0 - falling)

    def roundings(self, at: np.ndarray, error: np.ndarray) -> tuple[np.ndarray | int, np.ndarray | int]:
        """By how many roundings of 1 each tap's weight may be off, and its slope, once `at` is known."""
        if self.mode != "bicubic":
            return 2, 4
        # On a pixel or halfway between two, every step of the polynomials fits even bfloat16.
        # Elsewhere the outer one loses the most: its terms reach 6, and cancel.
        cases = [(error == 0) & (at % 0.5 == 0), abs(at % 1 - CUBIC_TAPS) + error < 1]
        return np.select(cases, (1, 8), 32), np.select(cases, (1, 16), 32)


def _join(per_axis: Sequence[np.ndarray], combine: Callable[..., np.ndarray] = np.multiply) -> np.ndarray:
    """All combinations of the axes' taps, for each point."""

    def join(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return combine(a[..., :, None], b[..., None, :]).reshape(*a.shape[:2], a.shape[2] * b.shape[2])

    return reduce(join, per_axis)


def grid_sample(
    input: np.ndarray,
    grid: np.ndarray,
    mode: str,
    padding_mode: str,
    corners: bool,
    *,
    halves_away: bool = False,
    outside: np.ndarray | bool = False,
) -> Expected:
    (batch, channels, *sizes), outputs, dims = input.shape, grid.shape[1:-1], grid.shape[-1]
    check_size(batch, channels, *outputs, TAPS.get(mode, 1) ** dims)
    axes = [Axis(size, mode, padding_mode, bool(corners)) for size in sizes]
    # The grid lists the last axis first. Each column has the shape (planes, points, 1).
    points = np.repeat(grid.reshape(batch, math.prod(outputs), dims), channels, axis=0)
    columns = [points[..., dims - 1 - axis, None] for axis in range(dims)]
    # Which pixel is nearest depends on rounding, so there single precision is part of the definition.
    precision = accumulator(grid.dtype.name) if mode == "nearest" else "float64"
    at = [axis.pixels(column.astype(precision)) for axis, column in zip(axes, columns, strict=True)]
    padded = [axis.padded(each)[0] for axis, each in zip(axes, at, strict=True)]

    def windows_at(positions: Sequence[np.ndarray]) -> Windows:
        whole = [each.astype(int) for each in positions]
        index = _join(flat_offsets(whole, sizes), np.add)
        if np.any(outside):
            masked = np.broadcast_to(outside, (batch, channels, *outputs)).reshape(*index.shape[:2], 1)
            index = np.where(masked, PADDING, index)
        return Windows(input, dims, index, outputs)

    if mode == "nearest":
        away = [np.where(halves_away & (each % 1 == 0.5), each + np.sign(each) / 2, each) for each in padded]
        windows = windows_at([np.rint(each) for each in away])
        result = copied(windows)
        flat = Estimate(np.zeros(grid.shape))
        by_grid: Callable[[np.ndarray], Estimate] = lambda upstream: flat  # noqa: E731
    else:
        windows, result, by_grid = _interpolated(axes, columns, at, windows_at)

    nearby = reaching_further(result, [1] * dims).reach

    def reach(name: str, mask: np.ndarray) -> np.ndarray:
        assert nearby
        if name == "grid":
            return np.broadcast_to(mask.any(1)[..., None], grid.shape)
        # A coordinate that is NaN, or too large to keep its fraction, can land anywhere in its plane.
        limit = min(LOST, 1 / ROUNDOFF.get(grid.dtype.name, 1))
        is_lost = ~((abs(grid.astype(np.float64)) + 1) * max(sizes) < limit).all(-1)[:, None]
        return nearby(name, mask) | (mask & is_lost).any(tuple(range(2, mask.ndim)), keepdims=True)

    def per_axis(values: Sequence[np.ndarray]) -> Callable[[], tuple[np.ndarray, ...]]:
        return lambda: tuple(windows.shaped(each[..., 0].astype(np.float64)) for each in values)

    def nearby_largest() -> np.ndarray:
        """One neighbour at a time, since all of them can be past the limit on a window's size."""
        places = product(*([np.floor(each) + tap for tap in LINEAR_TAPS] for each in padded))
        largest = reduce(np.maximum, (abs(windows_at(each).values * 1.0) for each in places))
        return windows.shaped(np.where(np.isnan(largest), np.inf, largest)[..., 0])

    features = dict(zip(GRID_FEATURES, (*map(per_axis, (columns, at, padded)), nearby_largest), strict=True))
    return replace(
        result,
        backward=lambda upstream: result.backward(upstream) | {"grid": by_grid(upstream)},
        reach=reach,
        elements=result.elements | features,
    )


def _interpolated(
    axes: list[Axis], columns: list[np.ndarray], at: list[np.ndarray], windows_at: Callable[..., Windows]
) -> tuple[Windows, Expected, Callable[[np.ndarray], Estimate]]:
    dtype = columns[0].dtype.name
    # Only the bicubic kernel for volumes widens 16 bits before it works out coordinates, weights and slopes.
    working = accumulator(dtype) if len(axes) == 3 and axes[0].mode == "bicubic" else dtype
    roundoff, is_half = ROUNDOFF[working], accumulator(working) != working
    cap = HALF_COORDINATE_ROUNDINGS * roundoff if is_half else MAX_COORDINATE_ERROR
    positions, weights, slopes, weight_slack, slope_slack = [], [], [], [], []
    evaluations, near_moves, far_weights = [], [], []
    for axis, centre, given in zip(axes, at, columns, strict=True):
        place, weight, slope = axis.taps(centre, centre)
        # A short binary fraction is worked out without rounding, so there the side of a kink is defined.
        step = np.select([centre % each == 0 for each in SHORT_FRACTIONS], SHORT_FRACTIONS)
        is_short = given.astype(np.float64) * 2**20 % 1 == 0
        is_exact = is_short & (abs(centre) + axis.size < step / (4 * roundoff))
        error = np.where(is_exact, 0, 4 * roundoff * (abs(centre) + axis.size))
        error = error.clip(0, cap if is_half else 1)
        far, near = (
            [axis.taps(centre + s * by, centre) for s in (-1, 1)] for by in (error, error.clip(0, cap))
        )
        is_read = (weight != 0) | (far[0][2] != 0) | (far[1][2] != 0)
        is_read[..., 1:-1] = True  # kernels read these even at a weight of 0
        evaluation, of_slope = (each * roundoff * is_read for each in axis.roundings(centre, error))
        far_move, near_move = (np.maximum(*(abs(moved[1] - weight) for moved in by)) for by in (far, near))
        weight_slack.append(far_move + evaluation)
        evaluations.append(evaluation)
        near_moves.append(near_move)
        far_weights.append(abs(weight) + far_move)
        slope_slack.append(np.maximum(*(abs(moved[2] - slope) for moved in far)) + of_slope)
        positions.append(np.where((weight_slack[-1] > 0) | (slope_slack[-1] > 0), place, -1))
        weights.append(weight)
        slopes.append(slope)

    def joint(factors: list[np.ndarray], slack: list[np.ndarray]) -> np.ndarray:
        return _join([abs(f) + s for f, s in zip(factors, slack, strict=True)]) - abs(_join(factors))

    windows = windows_at(positions)

    def by_grid(upstream: np.ndarray) -> Estimate:
        plain = slopes_times(upstream)
        if dtype != "float64":
            return plain
        return without_overflow(plain, lambda scale: slopes_times(upstream * scale))

    def slopes_times(upstream: np.ndarray) -> Estimate:
        scaled, parts = windows.per_output(upstream) * windows.values, []
        for index, axis in enumerate(axes):
            factors = [*weights[:index], slopes[index], *weights[index + 1 :]]
            slack = [*weight_slack[:index], slope_slack[index], *weight_slack[index + 1 :]]
            share = _join(factors)
            terms = np.where(share == 0, 0, scaled * share)
            finite = np.where(np.isfinite(scaled), abs(scaled), 0)
            per_tap = (terms, finite * abs(share), finite * joint(factors, slack))
            sums = [windows.shaped(np.where(windows.inside, each, 0).sum(-1)).sum(1) for each in per_tap]
            parts.append([axis.scale * each for each in sums])
        value, magnitude, moved = (np.stack(each[::-1], -1) for each in zip(*parts, strict=True))
        count = windows.input_shape[1] * (4 if axes[0].mode == "bicubic" else 2) ** len(axes)
        if working != dtype:
            return Estimate(value, sum_bound(dtype, count, magnitude) + moved, magnitude)
        added = gradient_sum(dtype, count, value, magnitude)
        return replace(added, bound=added.bound + moved)

    # Two sides may share a coordinate that is far off, and then round the weights of that one apart.
    tight_slack = joint(weights, near_moves) + joint(far_weights, evaluations)
    result = weighted(windows, _join(weights), joint(weights, weight_slack), tight_slack)
    return windows, result, by_grid
