"""Operators that add: a weighted sum over each window, with its error bound."""

from typing import Any

import numpy as np

from compat.oracle.expected import ROUNDOFF, Estimate, Expected, sum_bound, without_overflow
from compat.oracle.selection import routed
from compat.oracle.windows import Windows


def weighted(windows: Windows, weights: np.ndarray, slack: Any = None, tight_slack: Any = None) -> Expected:
    """`slack` is how far the rounding of a coordinate can move each weight; `tight_slack` is its cap."""
    terms, finite = windows.values * weights, abs(windows.values * 1.0)
    if not np.isfinite(terms).all():  # an infinity that has no weight adds nothing
        terms = np.where(windows.inside & (weights != 0), terms, 0)
        finite = np.where(np.isfinite(finite), finite, 0)
    magnitude = (finite * abs(weights)).sum(-1)
    count = windows.inside.sum(-1)
    sums = Estimate(terms.sum(-1), sum_bound(windows.dtype, count, magnitude), magnitude)

    def scaled(scale: float) -> Estimate:
        small = np.where(windows.inside & (weights != 0), windows.values * scale * weights, 0)
        size = (finite * scale * abs(weights)).sum(-1)
        return Estimate(small.sum(-1), sum_bound(windows.dtype, count, size), size)

    if np.isinf(magnitude).any():
        sums = without_overflow(sums, scaled)

    def widened(estimate: Estimate, by: Any) -> Estimate:
        if slack is None:
            return estimate
        bounds = [estimate.bound + by(each) for each in (slack, tight_slack)]
        return Estimate(estimate.value, bounds[0], estimate.magnitude, bounds[1])

    def backward(upstream: np.ndarray) -> dict[str, Estimate]:
        up = windows.per_output(upstream)
        gradient = routed(windows, up * weights, windows.inside)
        return {"input": widened(gradient, lambda each: windows.scatter(abs(up) * each))}

    output = Estimate(*map(windows.shaped, (sums.value, np.asarray(sums.bound), magnitude)))
    output = widened(output, lambda each: windows.shaped((finite * each).sum(-1)))
    return Expected(output, None, backward, windows.reach, windows.features())


def mean(windows: Windows, divisors: np.ndarray) -> Expected:
    """The sum over a divisor for each output. Integers are divided exactly and rounded toward zero."""
    if windows.dtype in ROUNDOFF:
        return weighted(windows, 1 / divisors)
    total = windows.values.astype(object).sum(-1)
    by = divisors[..., 0].astype(np.int64).astype(object)
    quotient = abs(total) // abs(by) * np.where((total < 0) == (by < 0), 1, -1)
    magnitude = abs(windows.values.astype(np.float64) / divisors).sum(-1)
    value = quotient.astype(np.int64 if magnitude.max(initial=0) < 2**63 else np.float64)
    output = Estimate(windows.shaped(value), 0.0, windows.shaped(magnitude))
    return Expected(output, reach=windows.reach, elements=windows.features())
