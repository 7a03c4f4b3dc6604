"""What an oracle returns, and the one policy on rounding error."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from operator import attrgetter
from typing import Any

import numpy as np

# The largest relative error of one rounding, and the smallest step, for each dtype.
ROUNDOFF = {"float16": 2.0**-11, "bfloat16": 2.0**-8, "float32": 2.0**-24, "float64": 2.0**-53}
SMALLEST = {"float16": 2.0**-24, "bfloat16": 2.0**-126, "float32": 2.0**-126, "float64": 2.0**-1022}
HEADROOM = 2.0**-32
FINAL_ROUNDINGS = 4  # of the weights, a division and the result

dtype_name: Callable[[np.dtype[Any]], str] = cache(attrgetter("name"))  # NumPy's own is slow


class Declined(Exception):
    """The call has no definition, or is too large to work out."""


class TooLarge(Declined):
    """The windows would not fit into memory."""


@dataclass(frozen=True)
class Estimate:
    """An array in double precision. A correct implementation stays within `bound` of it."""

    value: np.ndarray
    bound: np.ndarray | float = 0.0
    magnitude: np.ndarray | float = 0.0  # the sum of the absolute terms
    spread: np.ndarray | float | None = None  # replaces `bound` between two frameworks, where it is tighter


@dataclass(frozen=True)
class Expected:
    output: Estimate
    indices: np.ndarray | None = None
    # From the upstream gradient to the gradient of each input, by parameter name.
    backward: Callable[[np.ndarray], dict[str, Estimate]] = lambda upstream: {}
    # From a mask over the output to a mask over the named input: the elements that those outputs read.
    reach: Callable[[str, np.ndarray], np.ndarray] | None = None
    elements: dict[str, Callable[[], Any]] = field(default_factory=dict)
    # From indices to a mask: true where the index names one of the largest elements of its window.
    names_maximum: Callable[[np.ndarray], np.ndarray] | None = None

    def with_gradient_times(self, factor: Any) -> "Expected":
        """`factor` is one number, or one for each output element."""
        factors = np.broadcast_to(np.asarray(factor, np.float64), self.output.value.shape)
        return replace(self, backward=lambda upstream: self.backward(upstream * factors))

    def with_gradient_error(self, relative: Any) -> "Expected":
        """Each output element's share of the gradient may be off by that part of itself."""
        doubtful = self.with_gradient_times(relative)

        def backward(upstream: np.ndarray) -> dict[str, Estimate]:
            errors = doubtful.backward(upstream)
            return {
                name: replace(each, bound=each.bound + np.fmax(errors[name].magnitude, 0))
                for name, each in self.backward(upstream).items()
            }

        return replace(self, backward=backward)


def without_overflow(plain: Estimate, scaled: Callable[[float], Estimate]) -> Estimate:
    """Works out again, scaled down, the elements at which the oracle's own doubles have overflowed."""
    if (fits := np.isfinite(plain.value) & np.isfinite(plain.bound)).all():
        return plain
    small, limit = scaled(HEADROOM), np.finfo(np.float64).max * HEADROOM
    # Within its bound of the limit, a finite result is as right as an infinite one.
    value = np.where(abs(small.value) - small.bound <= limit, small.value.clip(-limit, limit), small.value)
    pairs = ((plain.value, value), (plain.bound, small.bound), (plain.magnitude, small.magnitude))
    return Estimate(*(np.where(fits, usual, again / HEADROOM) for usual, again in pairs))


def accumulator(dtype: str) -> str:
    """Half-precision operators add in single precision."""
    return "float64" if dtype == "float64" else "float32"


def sum_rounding(dtype: str, terms: Any) -> Any:
    """The share of the terms' absolute sum that rounding can cost, underflow aside."""
    return terms * ROUNDOFF[accumulator(dtype)] + FINAL_ROUNDINGS * ROUNDOFF[dtype]


def sum_bound(dtype: str, terms: Any, magnitude: np.ndarray) -> np.ndarray:
    """The worst error of adding `terms` numbers in any order, whose absolute values add up to `magnitude`."""
    if dtype not in ROUNDOFF:
        return np.zeros_like(magnitude)
    rounding = sum_rounding(dtype, terms) * magnitude
    return rounding + (terms + 1) * SMALLEST[accumulator(dtype)] + SMALLEST[dtype]


def gradient_sum(dtype: str, terms: Any, value: np.ndarray, magnitude: np.ndarray) -> Estimate:
    """PyTorch adds a gradient's terms in the dtype itself, so that each addition rounds its partial sum."""
    if dtype not in ROUNDOFF:
        return Estimate(value, np.zeros_like(magnitude), magnitude)
    largest_partial = np.fmin(magnitude / 2 + abs(value) / 2, magnitude)  # all the terms of one sign
    rounding = terms * ROUNDOFF[dtype] * largest_partial + FINAL_ROUNDINGS * ROUNDOFF[dtype] * magnitude
    return Estimate(value, rounding + (terms + 2) * SMALLEST[dtype], magnitude)
