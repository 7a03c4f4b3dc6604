"""Asks the oracle about a case."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from compat.oracle import ORACLES, Declined, Estimate, Expected, parameter_names
from compat.oracle.expected import ROUNDOFF
from compat.spec.calls import Ref
from compat.spec.expression import NO_RESULT, Expression, Undefined
from compat.spec.features import Features


def expect(features: Features, as_if: dict[str, Expression] | None = None) -> Expected | None:
    """None for a call that has no definition, or is too large. `as_if` replaces arguments of the oracle."""
    name = features.mapping.operator.oracle
    if not name or features.get("invalid"):
        return None

    def argument(key: str) -> Any:
        if as_if and key in as_if:
            return as_if[key](features)
        is_tensor = key in features.parameters and isinstance(features.argument(key), Ref)
        return features.tensor(key) if is_tensor else features[key]

    try:
        return ORACLES[name](*map(argument, parameter_names(name)))
    except (Declined, Undefined, *NO_RESULT):
        return None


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


def element_features(expected: Expected, dims: int, got: np.ndarray | None) -> Callable[[str], Any]:
    output = expected.output
    general = {
        "expected": lambda: output.value,
        "magnitude": lambda: np.broadcast_to(output.magnitude, output.value.shape),
        "position": lambda: tuple(np.indices(output.value.shape)[-dims:]),
    }
    if got is not None and got.shape == output.value.shape:
        general["got"] = lambda: got.astype(np.float64)

    def feature(name: str) -> Any:
        if not (find := expected.elements.get(name) or general.get(name)):
            raise Undefined(f"{name} is not known")
        return find()

    return feature
