"""Reduces a trial to what the search needs: its features, and which of its elements differ."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from compat.check.expectation import element_features, expect
from compat.check.judge import Judgement
from compat.check.session import Setting
from compat.check.trial import Difference, Trial
from compat.oracle import ELEMENT_FEATURES, TARGET_FEATURES
from compat.spec.calls import Ref
from compat.spec.expression import Expression
from compat.spec.features import CASE_FEATURES, UNKNOWN, Features
from compat.spec.model import Mapping, Rule
from compat.spec.schema import KINDS

SAMPLES = 32  # output elements of one case; each is a bit of a uint32
ALL = 2**SAMPLES - 1
POSSIBLE = {(kind, "forward") for kind in KINDS if kind != "gradient"} | {
    (kind, "backward") for kind in ("gradient", "refuses", "crash", "timeout")
}


class Look(NamedTuple):
    """What one rule can excuse."""

    kind: str
    phase: str
    part: str

    @classmethod
    def of(cls, difference: Difference) -> "Look":
        return cls(difference.kind, difference.phase, difference.part)


class Surprise(NamedTuple):
    cause: str  # the same for differences that may have one reason
    elements: int  # a bit for each sample that differs; 0 where the difference has no output elements


@dataclass
class Observation:
    values: dict[str, Any]  # by feature; for a feature of elements, an array of the samples
    surprises: dict[Look, Surprise]
    clear: set[tuple[str, str]]  # the kinds and phases that it could have shown, and did not
    trial: Trial | None  # kept where there is a surprise


def cause_of(difference: Difference) -> str:
    """Which side departs from the oracle varies within one reason, so only a message tells them apart."""
    return replace(difference, departs=()).cause


def pack(samples: np.ndarray) -> np.ndarray:
    """From truth values, with the samples or one value for all on the last axis, to bits."""
    if samples.shape[-1] == 1:
        return samples[..., 0] * np.uint32(ALL)
    return np.packbits(np.ascontiguousarray(samples), axis=-1).view(np.uint32)[..., 0]


def observe(setting: Setting, mapping: Mapping, trial: Trial) -> Observation:
    assert trial.source and trial.target
    features, target = setting.features(mapping, trial.case), trial.target.forward
    expected = expect(features) if trial.source.forward.computed else None
    if expected:
        got = target.outputs[0] if target.computed else None
        features.elements = element_features(expected, features.get("dims", 1), got)
    shape = expected.output.value.shape if expected and expected.output.value.size else None
    judgement = Judgement(trial, features, expected)
    unexplained = [each for each in trial.differences if not each.explained]
    masks = [_unexcused(each, mapping, judgement, shape) for each in unexplained]
    places = _sample_places(shape, [mask for mask in masks if mask is not None])
    surprises = {
        Look.of(each): Surprise(cause_of(each), 0 if mask is None else int(pack(mask.ravel()[places])))
        for each, mask in zip(unexplained, masks, strict=True)
    }
    values = {name: _sampled(features.get(name, UNKNOWN), shape, places) for name in _names(features)}
    clear = _clear(setting.rules(mapping), mapping, judgement)
    return Observation(values, surprises, clear, trial if surprises else None)


def _names(features: Features) -> list[str]:
    """Where two features say the same, the earlier one is proposed."""
    mapping = features.mapping
    tensors = [name for name in features.parameters if isinstance(features.argument(name), Ref)]
    plain = [name for name in features.parameters if name not in tensors]
    described = [f"{name}_{suffix}" for name in tensors[1:] for suffix in ("shape", "dtype")]
    written = _independent_of_target(mapping.operator.features | mapping.features)
    return [*CASE_FEATURES, *written, *plain, *described, *ELEMENT_FEATURES]


def _independent_of_target(written: dict[str, Expression]) -> list[str]:
    """A feature that reads the target's result tells what went wrong, and so cannot predict it."""
    dependent = {*TARGET_FEATURES}
    while more := {name for name, each in written.items() if each.names & dependent} - dependent:
        dependent |= more
    return [name for name in written if name not in dependent]


def _unexcused(difference: Difference, mapping: Mapping, judgement: Judgement, shape: Any) -> Any:
    """The output elements that differ outside the regions of the known rules."""
    if difference.mask is None or difference.phase != "forward" or difference.mask.shape != shape:
        return None
    left = difference.mask
    for rule in difference.rules:
        left = left & np.logical_not(judgement.region(mapping.rule(rule)))
    return left if left.any() else difference.mask


def _sample_places(shape: Any, masks: list[np.ndarray]) -> np.ndarray:
    """Half of the samples go to elements that differ, since these can be few among many."""

    def spread(places: np.ndarray, count: int) -> np.ndarray:
        return places[np.linspace(0, len(places) - 1, count).round().astype(int)]

    differing = [spread(np.flatnonzero(mask), SAMPLES // 2 // len(masks)) for mask in masks]
    others = spread(np.arange(np.prod(shape or 1)), SAMPLES - sum(map(len, differing)))
    return np.concatenate([*differing, others])


def _sampled(value: Any, shape: Any, places: np.ndarray) -> Any:
    if isinstance(value, np.ndarray):
        return value.flat[places] if value.shape == shape else UNKNOWN
    if isinstance(value, tuple):
        return tuple(_sampled(each, shape, places) for each in value)
    return value


def _clear(rules: list[Rule], mapping: Mapping, judgement: Judgement) -> set[tuple[str, str]]:
    """A call that the target refuses says nothing about its values, nor about its crashes."""
    trial = judgement.trial
    limits = [rule.when for rule in rules if rule.role == "limit" and rule.when]
    limited = "refuses" in trial.kinds or any(each.holds(judgement.features) for each in limits)
    shown = {(each.kind, each.phase) for each in trial.differences}
    clear = {
        (kind, phase)
        for kind, phase in POSSIBLE - shown
        if judgement.is_tested(Rule("", "difference", (kind,), "", mapping.place, phase=phase), limited)
    }
    # Both sides hardly ever refuse a gradient, so those that both compute have to bound such a rule.
    return clear | ({("accepts", "backward")} if ("refuses", "backward") in clear else set())
