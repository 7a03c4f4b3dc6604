"""Reduces a case to the smallest one that still shows the same thing."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from compat.cases.case import Case
from compat.check.session import Session
from compat.check.tally import case_size, trial_size
from compat.check.trial import Trial
from compat.spec.calls import Signature
from compat.spec.functions import compact, is_int
from compat.spec.model import Mapping
from compat.tensors import cast, is_floating

CANDIDATES_AT_ONCE = 40


def shrink(
    session: Session, mapping: Mapping, trial: Trial, shows: Callable[[Trial], bool], budget: int
) -> Trial:
    """Runs at most about `budget` cases."""
    signature = session.setting.source_signatures[mapping.source]
    tried: set[tuple[Any, ...]] = set()
    best = trial
    while budget > 0 and "timeout" not in trial.kinds:
        size = case_size(best.case)
        fresh = {
            key: case for case in _simpler(best.case, signature) if (key := _identity(case)) not in tried
        }
        ranked = sorted(
            (smaller, at, key) for at, key in enumerate(fresh) if (smaller := case_size(fresh[key])) < size
        )
        keys = [key for _, _, key in ranked[: min(budget, CANDIDATES_AT_ONCE)]]
        if not keys:
            break
        tried.update(keys)
        budget -= len(keys)
        shown = filter(shows, session.run(mapping, [fresh[key] for key in keys]))
        # A crash in place of a result would depend on the state of the memory.
        best = min([best, *(each for each in shown if _kills(trial) or not _kills(each))], key=trial_size)
    # The smaller case must stand on its own, as its script will.
    return best if best is trial or shows(session.run(mapping, [best.case], alone=True)[0]) else trial


def _kills(trial: Trial) -> bool:
    return bool(trial.target and trial.target.died)


def _identity(case: Case) -> tuple[Any, ...]:
    contents = ((each.dtype.name, each.shape, hash(each.tobytes())) for each in case.tensors.values())
    return (str(case.call), case.backward, *contents)


def _simpler(case: Case, signature: Signature) -> Iterator[Case]:
    given = signature.bind(case.call)

    def with_arguments(arguments: dict[str, Any], tensors: dict[str, np.ndarray] = case.tensors) -> Case:
        call = signature.build(case.call.api, arguments)
        return Case(call, {name: tensors[name] for name in call.tensor_names()}, case.backward)

    yield replace(case, backward=False)
    for name, value in given.items():
        if not signature.parameters[name].required and not hasattr(value, "name"):
            yield with_arguments({key: each for key, each in given.items() if key != name})
        for other in _simpler_values(value):
            yield with_arguments(given | {name: other})
    for tensors in _simpler_tensors(case.tensors):
        yield replace(case, tensors=tensors)
    # Sizes and arguments often hang together, so one axis is also reduced to 1 in all of them at once.
    for axis in range(-min(case.input.ndim, 3), 0):
        arguments = {name: _flattened(value, axis) for name, value in given.items()}
        for length in (1, 2):
            cut = _cropped(case.tensors, case.input.ndim + axis, slice(length))
            yield with_arguments(arguments, cut)
            yield with_arguments(arguments, {n: a * 0 if a.dtype == np.int64 else a for n, a in cut.items()})


def _flattened(value: Any, axis: int) -> Any:
    if not isinstance(value, tuple | list) or len(value) < -axis or not is_int(value[axis]):
        return value
    items = list(value)
    items[axis] = min(items[axis], 1)
    return type(value)(items)


def _simpler_values(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | list) and value:
        yield compact(value)
        for at, item in enumerate(value):
            for other in _simpler_values(item):
                yield type(value)([*value[:at], other, *value[at + 1 :]])
    elif is_int(value) and value > 0:
        yield from {value - 1, value // 2, 1, 2}
    elif isinstance(value, float) and math.isfinite(value):
        yield from {2.0, 1.5, 0.5, round(value, 1), round(value, 2)}


def _cropped(tensors: dict[str, np.ndarray], axis: int, part: slice) -> dict[str, np.ndarray]:
    """Crops the input, and each tensor that is as long on that axis."""
    length = next(iter(tensors.values())).shape[axis]
    index = (*[slice(None)] * axis, part)
    return {name: a[index] if a.shape[axis : axis + 1] == (length,) else a for name, a in tensors.items()}


def _parts(length: int) -> list[slice]:
    half = length // 2
    return [slice(1), slice(2), slice(-1, None), slice(half), slice(half, None), slice(-1), slice(1, None)]


def _simpler_tensors(tensors: dict[str, np.ndarray]) -> Iterator[dict[str, np.ndarray]]:
    first = next(iter(tensors.values()))
    yield {name: cast(a, "float32") if a.dtype == first.dtype else a for name, a in tensors.items()}
    for axis, length in enumerate(first.shape):
        if length > 1:
            yield from (_cropped(tensors, axis, part) for part in _parts(length))
    for name, array in tensors.items():
        for axis, length in enumerate(array.shape if len(tensors) > 1 else ()):
            if length > 1:
                yield from (tensors | _cropped({name: array}, axis, part) for part in _parts(length))
        yield from (tensors | {name: each} for each in _plainer(array))


def _plainer(array: np.ndarray) -> Iterator[np.ndarray]:
    if not 0 < array.size <= 256:
        return
    values, ramp = array.astype(np.float64), np.arange(1, array.size + 1).reshape(array.shape)
    ranks = np.unique(values, return_inverse=True)[1].reshape(array.shape) + 1
    finite = np.isfinite(values)
    options = [ramp, -ramp, np.where(finite, ramp, values), np.where(finite, ranks, values), ramp * 0]
    if is_floating(array):
        with np.errstate(all="ignore"):
            options += [np.round(values), np.round(values * 4) / 4]
        options += [
            np.where(ramp == at + 1, ramp, values) for at in np.flatnonzero(~(abs(values) < 1000))[:8]
        ]
    yield from (cast(each, array.dtype.name) for each in options)
