"""The names that a condition can use, worked out from a call when they are first needed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from compat.spec.calls import Ref, Signature
from compat.spec.expression import NO_RESULT, Undefined
from compat.spec.functions import SEQUENCES
from compat.spec.model import Mapping
from compat.tensors import FLOATS, dtype_name, is_floating

UNKNOWN = type("Unknown", (), {"__repr__": lambda self: "?"})()
SUFFIXES = ("_shape", "_dtype", "_default")
OPEN_REFUSALS = (
    "open refusals"  # those that a partly known call leaves to be tested; no condition can name it
)


@dataclass(frozen=True)
class Described:
    """A tensor of which only the shape or the dtype is known."""

    shape: tuple[int, ...] | None = None
    dtype: str | None = None


class Features(dict[str, Any]):
    """`given` holds the call's arguments by name, and may hold UNKNOWN. `known` overrides any feature.

    As a dict it holds what has been worked out so far, so a second look costs no Python call.
    """

    def __init__(
        self,
        mapping: Mapping,
        signature: Signature,
        given: dict[str, Any],
        tensors: dict[str, Any],
        known: dict[str, Any] | None = None,
    ) -> None:
        self.mapping, self.parameters, self.version = mapping, signature.parameters, signature.version
        self.given, self.tensors = given, tensors
        super().__init__(known or ())
        self.input_name = signature.call[0].name
        self.elements: Callable[[str], Any] | None = None  # set where the oracle has run
        self._pending: set[str] = set()

    def __missing__(self, name: str) -> Any:
        pending = self._pending
        if name in pending:
            raise Undefined(f"{name} is defined by itself")
        pending.add(name)
        try:
            if name in self.parameters:
                value = self._value(name)
            elif definition := self.mapping.definitions.get(name) or CASE_FEATURES.get(name):
                value = definition(self)
            else:
                value = self._find(name)
        except NO_RESULT as error:
            raise Undefined(str(error)) from None
        finally:
            pending.discard(name)
        self[name] = value
        return value

    def get(self, name: str, otherwise: Any = None) -> Any:
        try:
            return self[name]
        except Undefined:
            return otherwise

    def argument(self, name: str) -> Any:
        """As written in the call, or the default; a tensor is a `Ref`."""
        parameter = self.parameters[name]
        return self.given.get(name, UNKNOWN if parameter.required else parameter.default)

    def tensor(self, name: str) -> Any:
        reference = self.argument(name)
        if not isinstance(reference, Ref) or reference.name not in self.tensors:
            raise Undefined(f"{name} is not a known tensor")
        return self.tensors[reference.name]

    def _find(self, name: str) -> Any:
        stem, _, suffix = name.rpartition("_")
        if stem in self.parameters and f"_{suffix}" in SUFFIXES:
            return self.parameters[stem].default if suffix == "default" else self._attribute(stem, suffix)
        if self.elements:
            return self.elements(name)
        raise Undefined(f"{name} is not known")

    def _value(self, name: str) -> Any:
        value = self.argument(name)
        if value is UNKNOWN or (type(value) in SEQUENCES and UNKNOWN in value):
            raise Undefined(f"{name} is not known")
        if type(value) is not Ref:
            return value
        if not isinstance(array := self.tensor(name), np.ndarray):
            raise Undefined(f"the values of {name} are not known")
        return array.astype(np.float64) if is_floating(array) else array

    def _attribute(self, name: str, attribute: str) -> Any:
        if (value := getattr(self.tensor(name), attribute)) is None:
            raise Undefined(f"the {attribute} of {name} is not known")
        return dtype_name(value) if isinstance(value, np.dtype) else value


def _reason_to_refuse(features: Features) -> str | None:
    unsure = {}
    for reason, condition in dict.get(features, OPEN_REFUSALS, features.mapping.operator.refuses).items():
        if holds := condition.holds(features):
            return reason
        if holds is None:
            unsure[reason] = condition
    if unsure:
        features[OPEN_REFUSALS] = unsure
        raise Undefined("whether PyTorch accepts the call is not known")
    return None


def _largest(features: Features) -> float:
    values = np.abs(features[features.input_name], dtype=np.float64)
    top = float(values.max(initial=0))
    return top if math.isfinite(top) else float(values[np.isfinite(values)].max(initial=0))


CASE_FEATURES: dict[str, Callable[[Features], Any]] = {
    "shape": lambda f: f[f"{f.input_name}_shape"],
    "dtype": lambda f: f[f"{f.input_name}_dtype"],
    "rank": lambda f: len(f["shape"]),
    "floating": lambda f: f["dtype"] in FLOATS,
    "empty": lambda f: 0 in f["shape"],
    "has_nan": lambda f: bool(np.isnan(f[f.input_name]).any()),
    "has_inf": lambda f: bool(np.isinf(f[f.input_name]).any()),
    "largest": _largest,
    "invalid": _reason_to_refuse,
}
