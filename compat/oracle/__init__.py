"""The definition of each operator, in NumPy and double precision.

An oracle takes the features that its parameters name, and returns an `Expected`. Keyword-only parameters are
variations: departures from the definition that kernels are known to make, which a rule's `as_if` can ask for.
"""

import inspect
from collections.abc import Callable
from functools import cache

from compat.oracle import grid, pooling, powers, resizing, selection, shuffle
from compat.oracle.expected import Declined, Estimate, Expected, TooLarge
from compat.oracle.windows import WINDOW_FEATURES

ORACLES: dict[str, Callable[..., Expected]] = {
    "max_pool": pooling.max_pool,
    "avg_pool": pooling.avg_pool,
    "lp_pool": powers.lp_pool,
    "adaptive_max_pool": pooling.adaptive_max_pool,
    "adaptive_avg_pool": pooling.adaptive_avg_pool,
    "fractional_max_pool": pooling.fractional_max_pool,
    "max_unpool": selection.max_unpool,
    "resize": resizing.resize,
    "grid_sample": grid.grid_sample,
    "pixel_shuffle": shuffle.pixel_shuffle,
}

TARGET_FEATURES = ("got", "got_gradient")

# Features with one value for each output element.
ELEMENT_FEATURES = (
    *WINDOW_FEATURES,
    *grid.GRID_FEATURES,
    "window_moves",
    "expected",
    "magnitude",
    "position",
    "plane",
    *TARGET_FEATURES,
)

# Every oracle has them, as its caller carries them out.
COMMON_VARIATIONS = ("gradient_factor", "gradient_error", "dtype")

__all__ = [
    "COMMON_VARIATIONS",
    "ELEMENT_FEATURES",
    "ORACLES",
    "TARGET_FEATURES",
    "Declined",
    "Estimate",
    "Expected",
    "TooLarge",
    "parameter_names",
    "variation_names",
]


@cache
def parameter_names(oracle: str) -> list[str]:
    return inspect.getfullargspec(ORACLES[oracle]).args


def variation_names(oracle: str) -> list[str]:
    return [*inspect.getfullargspec(ORACLES[oracle]).kwonlyargs, *COMMON_VARIATIONS]
