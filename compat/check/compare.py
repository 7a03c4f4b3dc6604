"""Finds the differences between two runs, and which side departs from the oracle."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from compat.backends.worker import UPSTREAM, Outcome
from compat.cases.case import describe
from compat.check.expectation import rough_estimate
from compat.check.trial import SIDES, Difference, Trial
from compat.oracle import Estimate, Expected
from compat.oracle.windows import PADDING
from compat.tensors import cast, is_floating

SHARED_ERROR = 1 / 4  # a target within this part of PyTorch's error from PyTorch's result has the same fault


def apart(a: np.ndarray, b: np.ndarray, bound: Any = 0.0) -> np.ndarray:
    """Where two arrays differ by more than the bound. NaN equals NaN, and an infinity only itself."""
    if not (is_floating(a) or is_floating(b) or np.any(bound)):
        return a != b  # double precision would round large integers
    a, b = a.astype(np.float64, copy=False), b.astype(np.float64, copy=False)
    gap, equal = abs(a - b), a == b
    if (plainly_close := equal | (gap < bound)).all():
        return ~plainly_close
    close = np.isfinite(a) & np.isfinite(b) & (gap <= bound)
    return ~(equal | close | (np.isnan(a) & np.isnan(b)))


def departs(result: np.ndarray, estimate: Estimate) -> np.ndarray:
    wrong = apart(result, estimate.value, estimate.bound)
    if wrong.any() and is_floating(result):  # a value past the dtype's range rightly becomes infinite
        for end in (estimate.value - estimate.bound, estimate.value + estimate.bound):
            wrong &= result != cast(end, result.dtype.name)
    return wrong


def compare(trial: Trial, expected: Expected | None) -> None:
    """Fills in the trial's differences, the oracle's results, and where PyTorch departs from them."""
    assert trial.source and trial.target
    source, target = trial.source, trial.target
    estimates = estimates_of(trial, expected)
    trial.oracle = {part: each.value for part, each in estimates.items()}
    trial.source_departures = list(_source_departures(trial, estimates))
    found = trial.differences
    found += _compare_status(source.forward, target.forward, "forward", expected is not None)
    if not (source.forward.computed and target.forward.computed):
        return
    ours, theirs = source.forward.outputs, target.forward.outputs
    if [each.shape for each in ours] != [each.shape for each in theirs]:
        wrong = [
            bool(expected and any(e.shape != expected.output.value.shape for e in r)) for r in (ours, theirs)
        ]
        wrong[1] |= len(ours) != len(theirs)
        message = f"{' and '.join(map(describe, theirs))} for {' and '.join(map(describe, ours))}"
        found.append(Difference("shape", departs=_sides(*wrong), message=message))
        return
    for part, a, b in zip(("output", "indices"), ours, theirs, strict=False):
        if a.dtype != b.dtype:
            found.append(
                Difference("dtype", "forward", part, ("target",), f"{b.dtype.name} for {a.dtype.name}")
            )
    off = {each.part for each in trial.source_departures}
    found += _compare_elements("output", ours[0], theirs[0], estimates.get("output"), "output" in off)
    if len(ours) > 1:
        found += _compare_indices(ours[1], theirs[1], expected if "indices" in estimates else None)
    if source.backward and target.backward:
        found += _compare_status(source.backward, target.backward, "backward", True)
        if source.backward.computed and target.backward.computed:
            for at, ((name, _), a) in enumerate(zip(trial.gradients, source.backward.outputs, strict=True)):
                other = next(iter(target.backward.outputs[at:]), None)
                if other is None or (a.shape, a.dtype) != (other.shape, other.dtype):
                    message = f"{'nothing' if other is None else describe(other)} for {describe(a)}"
                    found.append(Difference("gradient", "backward", name, ("target",), message))
                else:
                    found += _compare_elements(name, a, other, estimates.get(name), name in off)


def estimates_of(trial: Trial, expected: Expected | None) -> dict[str, Estimate]:
    if not expected:
        return {}
    estimates = {"output": expected.output}
    if expected.indices is not None:
        estimates["indices"] = Estimate(expected.indices)
    if trial.source and trial.source.backward:
        estimates |= expected.backward(np.resize(UPSTREAM, expected.output.value.shape))
    return estimates


def _source_departures(trial: Trial, estimates: dict[str, Estimate]) -> Iterator[Difference]:
    assert trial.source
    forward, backward = trial.source.forward, trial.source.backward
    parts = [("values", "forward", "output"), ("indices", "forward", "indices")][: len(forward.outputs)]
    parts += [("gradient", "backward", name) for name, _ in trial.gradients]
    results = (*forward.outputs, *(backward.outputs if backward else ()))
    for (kind, phase, part), result in zip(parts, results, strict=False):
        if not (estimate := estimates.get(part)):
            continue
        if result.shape != estimate.value.shape:
            yield Difference("shape", phase, part, ("source",))
            return
        if (wrong := departs(result, estimate)).any():
            yield Difference(kind, phase, part, ("source",), mask=wrong, source_wrong=wrong)


def _sides(*wrong: Any) -> tuple[str, ...]:
    return tuple(side for side, each in zip(SIDES, wrong, strict=True) if each)


def _compare_status(source: Outcome, target: Outcome, phase: str, defined: bool) -> Iterator[Difference]:
    if source.died and source.status == target.status:
        return  # neither side gives a result; `Trial.state` keeps this from counting as the same
    if source.died or target.died:
        for side, outcome in zip(SIDES, (source, target), strict=True):
            if outcome.died:
                yield Difference(outcome.status, phase, departs=(side,), message=outcome.message)
    elif source.computed and not target.computed:
        yield Difference("refuses", phase, departs=("target",) if defined else (), message=target.message)
    elif target.computed and not source.computed:
        yield Difference(
            "accepts", phase, departs=("source",) if defined else ("target",), message=source.message
        )


def _compare_elements(
    part: str, source: np.ndarray, target: np.ndarray, estimate: Estimate | None, source_is_off: bool
) -> Iterator[Difference]:
    if source.dtype == target.dtype and source.tobytes() == target.tobytes():
        return
    if estimate and estimate.value.shape != source.shape:
        estimate = None
    scale = estimate or rough_estimate(source)
    spread = scale.bound if scale.spread is None else scale.spread
    if not np.isfinite(spread).all():
        spread = np.where(np.isfinite(spread), spread, rough_estimate(source).bound)
    if estimate and source_is_off:
        spread = _narrowed(spread, source, estimate)
    if not (mask := apart(source, target, spread)).any():
        return
    wrong = [departs(each, estimate) if estimate else np.zeros_like(mask) for each in (source, target)]
    # Each side may be off by the bound, in opposite directions. A target that alone leaves it gets only one.
    mask &= apart(source, target, 2 * spread) | (wrong[1] & ~wrong[0].any())
    if estimate:
        # At the end of the dtype's range, an infinity and a finite number can both be right.
        # At a pole there is no bound, so nothing shows that either is.
        both_right = ~(wrong[0] | wrong[1]) & np.isfinite(estimate.bound)
        mask &= ~both_right | (np.isfinite(source) & np.isfinite(target))
    if not mask.any():
        return
    error = np.nan_to_num(
        abs(source.astype(np.float64) - target.astype(np.float64))[mask], False, np.inf, np.inf
    )
    sides = _sides(*((each & mask).any() for each in wrong))
    # A source that is wrong nearby can land within the oracle's bound by chance, so a right target is enough.
    excusable = ~wrong[1] | wrong[0] & _errs_alike(source, target, scale.value)
    kind, phase = ("values", "forward") if part == "output" else ("gradient", "backward")
    yield Difference(kind, phase, part, sides, "", mask, excusable, wrong[0] & ~excusable, float(error.max()))


def _narrowed(spread: Any, source: np.ndarray, estimate: Estimate) -> np.ndarray:
    """A result that is wrong and too small, as after a wraparound, was not rounded at the oracle's scale."""
    share = np.fmin(abs(source.astype(np.float64) / estimate.value), 1)
    own = np.minimum(spread, np.fmax(spread * share, rough_estimate(source).bound))
    return np.where(departs(source, estimate) & np.isfinite(estimate.value), own, spread)


def _errs_alike(source: np.ndarray, target: np.ndarray, right: np.ndarray) -> np.ndarray:
    right = np.where(np.isfinite(right), right, 0)  # where there should be no number, all of one is error
    error = np.nan_to_num(abs(source.astype(np.float64) - right), False, 0, 0, 0)
    return ~apart(source, target, SHARED_ERROR * error) | ~(np.isfinite(source) | np.isfinite(target))


def _compare_indices(
    source: np.ndarray, target: np.ndarray, expected: Expected | None
) -> Iterator[Difference]:
    if not (differing := source != target).any():
        return
    if not (expected and expected.names_maximum and expected.output.value.shape == source.shape):
        yield Difference("indices", "forward", "indices", mask=differing)
        return
    tied = expected.names_maximum(source) & expected.names_maximum(target)
    wrong = [each != expected.indices for each in (source, target)]
    # A window of only padding has no right index to hold the target to.
    excusable = wrong[0] & (~wrong[1] | (expected.indices == PADDING))
    for kind, mask in (("indices", differing & ~tied), ("ties", differing & tied)):
        if mask.any():
            sides = _sides(*((each & mask).any() for each in wrong))
            yield Difference(kind, "forward", "indices", sides, "", mask, excusable, wrong[0] & ~excusable)
