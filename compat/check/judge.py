"""Judges a trial's differences against the rules. A rule excuses its own kind, at the elements it names."""

from collections.abc import Iterator
from functools import reduce
from itertools import compress
from typing import Any

import numpy as np

from compat.backends.worker import Outcome
from compat.check.compare import apart, compare, departs, estimates_of
from compat.check.expectation import consult, element_features, expect
from compat.check.trial import Difference, Trial
from compat.oracle import Estimate, Expected
from compat.spec.expression import Expression, Undefined
from compat.spec.features import Features
from compat.spec.functions import truth
from compat.spec.model import Rule
from compat.tensors import cast


def judge(trial: Trial, features: Features, rules: list[Rule], shares_faults: bool = False) -> None:
    """`rules` are those that are active in this environment, PyTorch's faults included.

    `shares_faults` is for a target that is PyTorch too: chance decides which side a memory fault kills.
    """
    assert trial.source and trial.target
    source, target = trial.source.forward, trial.target.forward
    if "skipped" in (source.status, target.status):
        trial.state = "skipped"
        return
    lacking = [rule for rule in rules if rule.role == "unavailable" and _holds(rule, features)]
    expected_gap = next((rule for rule in lacking if _message_fits(rule, target.message)), None)
    if target.status == "unavailable" or (expected_gap and target.status == "refused"):
        trial.state, trial.unavailable_rule = "unavailable", expected_gap.id if expected_gap else None
        return
    expected, trial.too_large = consult(features) if source.computed or target.computed else (None, False)
    compare(trial, expected)
    if expected:
        got = target.outputs[0] if target.computed else None
        gradient = trial.target_gradients().get(features.input_name)
        features.elements = element_features(expected, features.get("dims", 1), got, gradient)
    applying = [rule for rule in rules if rule.role != "unavailable" and _holds(rule, features)]
    verdict = Judgement(trial, features, expected, shares_faults)
    for difference in (*trial.differences, *trial.source_departures):
        verdict.explain(difference, applying)
    limits = [rule for rule in applying if rule.role == "limit"]
    used = {rule for difference in trial.differences for rule in difference.rules}
    trial.inside = [rule.id for rule in applying if rule.id in used or verdict.is_tested(rule, bool(limits))]
    agrees = source.computed and not any(each.phase == "forward" for each in trial.differences)
    trial.disproved = [rule.id for rule in limits + lacking if agrees]
    if trial.differences:
        trial.state = "differs"
    else:
        trial.state = "skipped" if trial.source.died else "same" if source.computed else "both-refuse"


def _holds(rule: Rule, features: Features) -> bool:
    return not rule.when or rule.when.holds(features) is True


def _message_fits(rule: Rule, message: str) -> bool:
    return not rule.message or any(text in message for text in rule.message)


def rule_phase(rule: Rule, kind: str) -> str:
    return "backward" if kind == "gradient" else rule.phase or "forward"


class Judgement:
    def __init__(
        self, trial: Trial, features: Features, expected: Expected | None, shares_faults: bool = False
    ) -> None:
        self.trial, self.features, self.expected = trial, features, expected
        self.shares_faults = shares_faults
        self._regions: dict[tuple[str, str], Any] = {}
        self._altered: dict[str, dict[str, Estimate]] = {}

    def region(self, rule: Rule) -> Any:
        """The output elements that the rule names: a mask, or one truth value for all."""
        if (key := (rule.role, rule.id)) not in self._regions:
            try:
                self._regions[key] = truth(rule.where(self.features)) if rule.where else True
            except Undefined:
                self._regions[key] = False
        return self._regions[key]

    def explain(self, difference: Difference, rules: list[Rule]) -> None:
        left = whole = np.array(True) if difference.mask is None else difference.mask
        for rule, covered in self._shares(difference, [r for r in rules if self._concerns(r, difference)]):
            if (whole & covered).any():
                difference.rules.append(rule.id)
                left = left & np.logical_not(covered)
        difference.explained = not left.any()

    def _shares(self, difference: Difference, rules: list[Rule]) -> Iterator[tuple[Rule, Any]]:
        """Where both sides are wrong, each in its own way, it takes a fault and a rule of the target."""
        if difference.mask is None:
            yield from ((rule, np.any(self.region(rule))) for rule in rules if not rule.beside)
            return
        faults = [(rule, self._faulty(rule, difference)) for rule in rules if rule.role == "fault"]
        excusable = difference.source_wrong
        for rule in (rule for rule in rules if rule.role != "fault"):
            covered = not rule.beside and self._fits(rule, difference, self.trial.arrays(difference)[0])
            named = [elements for fault, elements in faults if not rule.beside or fault.id in rule.beside]
            if np.any(doubly := difference.both_wrong & reduce(np.logical_or, named, False)):
                doubly &= self._fits(rule, difference, self.trial.oracle[difference.part])
                covered, excusable = covered | doubly, excusable | doubly
            yield rule, covered
        yield from ((fault, elements & excusable) for fault, elements in faults)

    def _concerns(self, rule: Rule, difference: Difference) -> bool:
        is_between_sides = any(difference is each for each in self.trial.differences)
        # Unless a rule says otherwise, it is about the target; PyTorch's faults are about the source.
        if rule.role == "fault":
            fits = "source" in difference.departs or (self.shares_faults and difference.kind == "crash")
            fits = fits and not (is_between_sides and self.features.mapping.is_shared(rule, self.features))
        else:
            fits = is_between_sides
        return (
            fits
            and difference.kind in rule.kinds
            and difference.phase == rule_phase(rule, difference.kind)
            and (not rule.part or difference.part in rule.part)
            and _message_fits(rule, difference.message)
        )

    def _named(self, rule: Rule, difference: Difference) -> Any:
        assert difference.mask is not None
        region = self.region(rule)
        try:
            if difference.phase == "backward" and np.ndim(region):
                assert self.expected and self.expected.reach
                region = self.expected.reach(difference.part, region)
            return np.broadcast_to(region, difference.mask.shape)
        except (ValueError, AssertionError):  # the rule's mask does not fit this result
            return False

    def _faulty(self, fault: Rule, difference: Difference) -> Any:
        named = self._named(fault, difference)
        if fault.non_finite and fault.non_finite.holds(self.features):
            return named & ~np.isfinite(self.trial.result(self.trial.source, difference))
        return named

    def _fits(self, rule: Rule, difference: Difference, reference: np.ndarray) -> Any:
        """The named elements at which the target is what the rule says, or close enough to `reference`."""
        if not np.any(named := self._named(rule, difference) & difference.mask):
            return False
        try:
            tests = list(self._tests(rule, difference, reference))
            allowed = reduce(np.logical_and, tests) if tests else not rule.non_finite
            # NaN in the values says nothing of the input's gradient, which often does not read them.
            keeps_bound = tests and difference.kind != rule.kinds[0] and self._is_of_input(difference)
            if rule.non_finite and not keeps_bound and rule.non_finite.holds(self.features):
                allowed = allowed | ~np.isfinite(self.trial.arrays(difference)[1])
            return named & allowed
        except (Undefined, ValueError):
            return False

    def _is_of_input(self, difference: Difference) -> bool:
        return difference.part == self.features.input_name

    def _tests(self, rule: Rule, difference: Difference, reference: np.ndarray) -> Iterator[Any]:
        target = self.trial.arrays(difference)[1]
        applies = (difference.kind == rule.kinds[0], self._is_of_input(difference))

        def values(*of_first_kind_and_gradient: Expression | None) -> list[Any]:
            return [each(self.features) for each in compress(of_first_kind_and_gradient, applies) if each]

        for result in values(rule.gives, rule.gradient_gives):
            yield ~apart(target, cast(result, target.dtype.name))
        bounds = values(rule.within, rule.gradient_within)
        if rule.as_if and rule.within and difference.part == "indices":  # where values are open, they are too
            bounds = [np.where(np.isinf(rule.within(self.features)), np.inf, 0)]
        if rule.as_if:
            yield self._is_as_if(rule, difference, reduce(np.minimum, bounds or [0.0]))
        else:
            yield from (~apart(reference, target, bound) for bound in bounds)

    def _is_as_if(self, rule: Rule, difference: Difference, slack: Any) -> Any:
        assert rule.as_if
        key = repr({name: each.text for name, each in rule.as_if.items()})  # the rules of one kernel share it
        if key not in self._altered:
            self._altered[key] = estimates_of(self.trial, expect(self.features, rule.as_if))
        target, estimate = self.trial.arrays(difference)[1], self._altered[key].get(difference.part)
        if not estimate or estimate.value.shape != target.shape:
            return False
        return np.isinf(slack) | ~departs(target, Estimate(estimate.value, estimate.bound + slack))

    def is_tested(self, rule: Rule, breaks_limit: bool) -> bool:
        """Whether the case got far enough to show what the rule predicts."""
        if rule.role == "fault" or (breaks_limit and rule.role != "limit" and not self._target_computed):
            return False
        return any(self._could_show(rule, kind) for kind in rule.kinds) and bool(np.any(self.region(rule)))

    @property
    def _target_computed(self) -> bool:
        return bool(self.trial.target and self.trial.target.forward.computed)

    def _could_show(self, rule: Rule, kind: str) -> bool:
        assert self.trial.source and self.trial.target
        phase = rule_phase(rule, kind)
        source: Outcome | None = getattr(self.trial.source, phase)
        target: Outcome | None = getattr(self.trial.target, phase)
        if not (source and target) or (phase == "backward" and "shape" in self.trial.kinds):
            return False
        if kind in ("crash", "timeout"):
            return target.status != "refused" or source.computed
        if kind in ("refuses", "accepts"):
            if rule.message and any(d.kind == kind and d.explained for d in self.trial.differences):
                return False  # a call that breaks two limits gives the error of one
            return source.computed == (kind == "refuses") and not target.died
        if not (source.computed and target.computed) or (kind != "shape" and "shape" in self.trial.kinds):
            return False
        about_indices = kind in ("indices", "ties") or rule.part == ("indices",)
        at_stake = kind in ("shape", "dtype") or self.trial.source.forward.outputs[0].size > 0
        return at_stake and (not about_indices or len(source.outputs) > 1)
