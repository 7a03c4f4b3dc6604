"""Asks the oracle about a case."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from compat.oracle import COMMON_VARIATIONS, ORACLES, Declined, Estimate, Expected, TooLarge, parameter_names
from compat.oracle.expected import ROUNDOFF
from compat.spec.calls import Ref
from compat.spec.expression import NO_RESULT, Expression, Undefined
from compat.spec.features import Features
from compat.tensors import cast, is_floating


def expect(features: Features, as_if: dict[str, Expression] | None = None) -> Expected | None:
    """None for a call that has no definition, or is too large. `as_if` replaces arguments of the oracle."""
    return consult(features, as_if)[0]


def consult(features: Features, as_if: dict[str, Expression] | None = None) -> tuple[Expected | None, bool]:
    """Also tells whether the call is too large for the oracle."""
    name = features.mapping.operator.oracle
    if not name or features.get("invalid"):
        return None, False

    try:
        altered = {key: each(features) for key, each in (as_if or {}).items()}
        factor, inexact, dtype = (altered.pop(key, None) for key in COMMON_VARIATIONS)
        keys = {*parameter_names(name), *altered}
        expected = ORACLES[name](**{key: _argument(features, key, altered, dtype) for key in keys})
        expected = expected if inexact is None else expected.with_gradient_error(inexact)
        return expected if factor is None else expected.with_gradient_times(factor), False
    except (Declined, Undefined, *NO_RESULT) as error:
        return None, isinstance(error, TooLarge)


def _argument(features: Features, key: str, altered: dict[str, Any], dtype: Any) -> Any:
    if key not in features.parameters or not isinstance(features.argument(key), Ref):
        return altered[key] if key in altered else features[key]
    tensor = features.tensor(key)
    if key not in altered and not (dtype and is_floating(tensor)):
        return tensor
    # Conditions calculate in float64, but the oracle's bounds follow the dtype.
    return cast(np.asarray(altered.get(key, tensor)), str(dtype or tensor.dtype.name))


def rough_estimate(result: np.ndarray) -> Estimate:
    """Stands in for an oracle: the source's result, within a few roundings of its largest value."""
    if result.dtype.name not in ROUNDOFF:
        return Estimate(result)
    value = result.astype(np.float64)
    roundings = 2 if result.itemsize == 2 else 16
    return Estimate(
        value, roundings * ROUNDOFF[result.dtype.name] * abs(value[np.isfinite(value)]).max(initial=0)
    )


def elements_on_demand(features: Features) -> Callable[[str], Any]:
    """For predictions. Many rules name elements by their position alone, which needs no run of the oracle."""

    @cache
    def from_oracle() -> Callable[[str], Any] | None:
        expected = expect(features)
        return element_features(expected, features.get("dims", 1), None) if expected else None

    def feature(name: str) -> Any:
        outputs = features.get("outputs") if name == "position" else None
        if isinstance(outputs, tuple) and all(outputs) and not features["empty"] and not features["invalid"]:
            return np.indices(outputs, sparse=True)
        if not (find := from_oracle()):
            raise Undefined(f"{name} is not known")
        return find(name)

    return feature


def element_features(
    expected: Expected, dims: int, got: np.ndarray | None, got_gradient: np.ndarray | None = None
) -> Callable[[str], Any]:
    output = expected.output
    plane_size = math.prod(output.value.shape[-dims:])
    general = {
        "expected": lambda: output.value,
        "magnitude": lambda: np.broadcast_to(output.magnitude, output.value.shape),
        "position": lambda: tuple(np.indices(output.value.shape)[-dims:]),
        "plane": lambda: np.arange(output.value.size).reshape(output.value.shape) // plane_size,
    }
    if got is not None and got.shape == output.value.shape:
        general["got"] = lambda: got.astype(np.float64)
    if got_gradient is not None:
        general["got_gradient"] = lambda: got_gradient.astype(np.float64)

    def feature(name: str) -> Any:
        if not (find := expected.elements.get(name) or general.get(name)):
            raise Undefined(f"{name} is not known")
        return find()

    return feature
