"""Two ways to learn what a target does with a case: run it, or read the specs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from compat.audit.probes import Probe, arguments_only
from compat.check.expectation import elements_on_demand
from compat.check.session import Session
from compat.check.trial import Trial
from compat.spec.calls import Call, Ref
from compat.spec.features import Features
from compat.spec.model import Mapping, Rule


@dataclass
class Observation:
    """`void` shows nothing: PyTorch refuses the case, or it was not run. `maybe` is predicted, not seen."""

    probe: Probe
    state: Literal["same", "differs", "maybe", "unavailable", "void"]
    kinds: list[str] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    trial: Trial | None = None

    @property
    def is_rough(self) -> bool:
        return bool(self.trial and self.trial.is_rough)

    @property
    def is_wrong(self) -> bool:
        return self.state not in ("same", "void")

    @property
    def is_sources_fault(self) -> bool:
        """PyTorch is known to be wrong here, so a replacement is not held to its result."""
        return bool(self.rules) and all(rule.role == "fault" or rule.beside for rule in self.rules)


class Observer:
    """One target. It predicts if it is told not to run, or if the target cannot run."""

    def __init__(self, session: Session, run: bool) -> None:
        self.session, self.catalog = session, session.catalog
        self.basis = "documented" if not session.workers else "measured" if run else "specs"
        self.runs = self.basis == "measured"
        self.backward = session.options.backward and self.catalog.target.spec.backward

    def features(self, mapping: Mapping, probe: Probe) -> Features:
        signature = self.session.setting.source_signatures[mapping.source]
        known = probe.features if probe.features.mapping is mapping else None
        return Features(mapping, signature, probe.given, probe.case.tensors, known)

    def rules(self, mapping: Mapping) -> list[Rule]:
        return [each for each in self.session.setting.rules(mapping) if self._can_show(each)]

    def translate(self, mapping: Mapping, probe: Probe) -> Call | None:
        return self.session.setting.translate(self.features(mapping, probe))

    def observe(
        self, mapping: Mapping, probes: Sequence[Probe], against: Sequence[Call] | None = None
    ) -> list[Observation]:
        if not mapping.target and not against:
            return [Observation(probe, "unavailable", ["unavailable"]) for probe in probes]
        if not self.runs:
            with np.errstate(all="ignore"):
                return list(self._predictions(mapping, probes, self.rules(mapping)))
        trials = self.session.run(mapping, [probe.case for probe in probes], against)
        seen = (_measured(probe, trial, mapping) for probe, trial in zip(probes, trials, strict=True))
        fatal = [rule for rule in self.rules(mapping) if rule.role == "fault" and "crash" in rule.kinds]
        return [self._unless_by_luck(each, mapping, fatal) for each in seen]

    @np.errstate(all="ignore")
    def _unless_by_luck(self, seen: Observation, mapping: Mapping, fatal: list[Rule]) -> Observation:
        """Whether a write outside a buffer kills the process is chance, and a verdict must not be."""
        if seen.state != "same" or not fatal or not (seen.trial and seen.trial.source):
            return seen
        fatal = [rule for rule in fatal if seen.trial.source.backward or not rule.needs_backward]
        predicted = _predict(seen.probe, self.features(mapping, seen.probe), fatal)
        if predicted.state != "differs":
            return seen
        return Observation(seen.probe, "maybe", ["crash"], predicted.rules, seen.trial)

    def _predictions(
        self, mapping: Mapping, probes: Sequence[Probe], rules: list[Rule]
    ) -> Iterator[Observation]:
        """Most rules are ruled out by the site's own arguments and the dtype, once for all its cases."""
        possible: dict[tuple[int, Any], list[Rule]] = {}
        for probe in probes:
            if (key := (id(probe.way), probe.case.input.dtype)) not in possible:
                settled = arguments_only(mapping, probe.signature, probe.way)
                settled.given |= {name: each for name, each in probe.given.items() if isinstance(each, Ref)}
                settled["dtype"] = probe.case.input.dtype.name
                possible[key] = self._showing(not_ruled_out(rules, settled), settled)
            features = self.features(mapping, probe)
            yield _predict(probe, features, possible[key], self.session.setting.shares_faults)

    def _showing(self, rules: list[Rule], features: Features) -> list[Rule]:
        """A call that returns no indices cannot show wrong ones, though it may show their gradient."""
        if features.get("return_indices", True):
            return rules
        hidden = {"indices", "ties"} | (set() if self.backward else {"gradient"})
        kept = ((rule, tuple(kind for kind in rule.kinds if kind not in hidden)) for rule in rules)
        return [replace(rule, kinds=kinds) for rule, kinds in kept if kinds or not rule.kinds]

    def _can_show(self, rule: Rule) -> bool:
        """A working program makes no call that PyTorch refuses, so it does not matter who accepts one."""
        return rule.kinds != ("accepts",) and (self.backward or not rule.needs_backward)


def _measured(probe: Probe, trial: Trial, mapping: Mapping) -> Observation:
    if trial.state == "skipped" or (trial.source and not trial.source.forward.computed):
        return Observation(probe, "void", trial=trial)
    if trial.state == "unavailable":
        rules = [mapping.rule(trial.unavailable_rule)] if trial.unavailable_rule else []
        return Observation(probe, "unavailable", ["unavailable"], rules, trial)
    kinds = [kind for kind in trial.kinds if kind != "accepts"]
    rules = [mapping.rule(each) for each in trial.rules]
    return Observation(probe, "differs" if kinds else "same", kinds, rules, trial)


def may_show(rule: Rule, probe: Probe) -> bool:
    return _predict(probe, probe.features, [rule]).is_wrong


def not_ruled_out(rules: list[Rule], features: Features) -> list[Rule]:
    possible = (rule for rule in rules if not rule.when or rule.when.holds(features) is not False)
    return [rule for rule in possible if not features.mapping.is_shared(rule, features)]


def _predict(probe: Probe, features: Features, rules: list[Rule], shares_faults: bool = False) -> Observation:
    """A target that is PyTorch too may have the same fault, which then makes no difference."""
    inside = not_ruled_out(rules, features)
    if lacking := [rule for rule in inside if rule.role == "unavailable"]:
        return Observation(probe, "unavailable", ["unavailable"], lacking)
    if limits := [rule for rule in inside if rule.role == "limit" and not rule.needs_backward]:
        inside = limits  # a call that is refused has no values to be wrong
    if inside:
        features.elements = elements_on_demand(features)
        inside = [rule for rule in inside if not features.mapping.is_shared(rule, features)]
    answers = {rule.id: [each.holds(features) for each in (rule.when, rule.where) if each] for rule in inside}
    features.elements = None  # frees the oracle's windows
    inside = [rule for rule in inside if False not in answers[rule.id]]
    precise = (rule for rule in inside if not (rule.imprecise or (shares_faults and rule.role == "fault")))
    is_sure = any(None not in answers[rule.id] for rule in precise)
    kinds = list(dict.fromkeys(rule.kinds[0] for rule in inside))
    return Observation(probe, "differs" if is_sure else "maybe" if inside else "same", kinds, inside)
