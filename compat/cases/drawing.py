"""Draws one case from an operator's domain."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from compat.cases.case import Case
from compat.cases.fills import fill
from compat.errors import InputError
from compat.spec.calls import Ref, Signature
from compat.spec.expression import NO_RESULT, OMITTED, Undefined
from compat.spec.features import UNKNOWN, Features
from compat.spec.functions import pairwise
from compat.spec.model import Mapping
from compat.spec.schema import FactorEntry

Choice = Callable[[Features], Any]
Choose = Callable[[str, FactorEntry], Choice]


def factors(mapping: Mapping, signature: Signature) -> dict[str, FactorEntry]:
    """The domain, without the parameters that this API lacks and so fixes."""
    operator = mapping.operator
    fixed = {*operator.constants, *operator.apis[mapping.source]} - signature.parameters.keys()
    return {name: factor for name, factor in operator.domain.items() if name not in fixed}


def draw_case(
    mapping: Mapping,
    signature: Signature,
    source: random.Random,
    choose: Choose | None = None,
    given: dict[str, Any] | None = None,
    fixed: dict[str, Any] | None = None,
    tensors: dict[str, np.ndarray] | None = None,
    values: np.random.Generator | None = None,
) -> tuple[Case, Features]:
    """Draws whatever is not supplied, from the usual choices unless `choose` picks others.

    `given` is a user's arguments; of the parameters only those that are UNKNOWN there are then drawn.
    `fixed` sets other factors (shape, dtype, fill) or the `_shape` and `_dtype` of a tensor parameter.
    `values` fills the tensors, for a caller that draws a series. The features follow from the case alone.
    """
    features = draw_arguments(mapping, signature, source, choose, given, fixed, tensors)
    seed = source.getrandbits(64)
    _add_tensors(features, values or np.random.default_rng(seed))
    call = signature.build(mapping.source, features.given)
    names = call.tensor_names()
    if missing := [name for name in names if name not in features.tensors]:
        raise InputError(f"{missing[0]} is not a tensor of {mapping.source}; write a literal in its place.")
    case = Case(call, {name: features.tensors[name] for name in names})
    return case, Features(mapping, signature, features.given, case.tensors)


def draw_arguments(
    mapping: Mapping,
    signature: Signature,
    source: random.Random,
    choose: Choose | None,
    given: dict[str, Any] | None,
    fixed: dict[str, Any] | None,
    tensors: dict[str, np.ndarray] | None = None,
) -> Features:
    """`draw_case` up to the tensors. The arguments are in `given` of the result."""
    chosen = dict(fixed or {}) | {
        "randint": pairwise(lambda low, high: source.randint(low, max(low, high))),
        "uniform": pairwise(source.uniform),
        "pick": lambda *options: source.choice(options),
    }
    features = Features(mapping, signature, dict(given or {}), dict(tensors or {}), chosen)
    for name, factor in factors(mapping, signature).items():
        is_parameter = name in features.parameters
        if name in chosen or (is_parameter and given is not None and given.get(name) is not UNKNOWN):
            continue
        first = choose(name, factor) if choose else source.choice(factor.usual)
        try:
            value = first(features)
        except Undefined:
            value = _first_defined(name, [*factor.usual, *filter(None, [factor.last_resort])], features)
        if not is_parameter:
            chosen[name] = features[name] = value
            continue
        features.given.pop(name, None)
        if value is not OMITTED:
            features.given[name] = value
        if name in features:  # its default has been read, so what followed from that is outdated
            features.clear()
            features.update(chosen)
    return features


def _first_defined(name: str, choices: list[Choice], features: Features) -> Any:
    """A choice can rest on an earlier one that was invalid; the usual ones then stand in."""
    for choice in choices:
        try:
            return choice(features)
        except Undefined:
            continue
    raise features.mapping.operator.place.error(
        f"no usual choice of {name} has a value for {features.given}."
    )


def _add_tensors(features: Features, source: np.random.Generator) -> None:
    operator = features.mapping.operator
    for name, entry in operator.tensors.items():
        reference = features.given.get(name)
        if not isinstance(reference, Ref):
            label = "x" if name == features.input_name else name.split("_")[-1]
            reference = features.given[name] = Ref(label)
        if reference.name not in features.tensors:
            try:
                shape = dict.get(features, f"{name}_shape") or entry.shape(features)
                dtype = dict.get(features, f"{name}_dtype") or entry.dtype(features)
                features.tensors[reference.name] = fill(entry.fill(features), source, shape, dtype)
            except (Undefined, *NO_RESULT) as error:
                raise InputError(
                    f"Cannot make the tensor {name} of {features.mapping.source}: {error}."
                ) from None
        features.pop(name, None)
