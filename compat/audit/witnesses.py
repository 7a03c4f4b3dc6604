"""Inputs on which a known rule shows with a site's arguments, although chance would seldom draw them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from compat.audit.observers import Observer, may_show
from compat.audit.probes import USUAL_DTYPE, Example, Probe, Prober, further_tensors
from compat.cases.examples import stored_examples
from compat.spec.model import Mapping, Rule

# Random values can hide a small error, so a rule gets several runs, and a small input several samples.
RUNS, SAMPLES, SMALL = 4, 8, 2**16


class Witnesses:
    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self._examples: dict[str, dict[str, Example]] = {}

    def like_examples(self, prober: Prober) -> list[Probe]:
        """Chance seldom meets a rule that needs one exact size, but its stored example has that size."""
        found = list(self._near_examples(prober))  # all first, so that widening one changes no other's draws
        return [in_more_samples(self.observer, prober, probe) if shows else probe for probe, shows in found]

    def _near_examples(self, prober: Prober) -> Iterator[tuple[Probe, bool]]:
        for rule in self.observer.session.setting.rules(prober.mapping):
            if not rule.when or rule.when.holds(prober.settled) is not None:
                continue
            example = self._own(prober.mapping).get(rule.id) or self._borrowed(prober, rule)
            wanted = RUNS if self.observer.runs else 1
            for varied, probe in enumerate(prober.like(example) if example else ()):
                is_inside = rule.when.holds(probe.features)
                shows = bool(is_inside) and may_show(rule, probe)
                if shows or (is_inside and not varied):
                    yield probe, shows
                if not (wanted := wanted - shows) or (varied and not is_inside):
                    break

    def _own(self, mapping: Mapping) -> dict[str, Example]:
        """The float32 examples by rule. The smallest case often lacks a batch axis, and gets one."""
        if mapping.key not in self._examples:
            self._examples[mapping.key] = own = {}
            for rule, case in stored_examples(self.observer.catalog, mapping):
                if case.input.dtype.name == USUAL_DTYPE and case.input.ndim:
                    features, further = (
                        self.observer.session.setting.features(mapping, case),
                        further_tensors(case),
                    )
                    batch = () if further or features.get("batched", True) else (1,)
                    own[rule] = Example(
                        _sensible(features.given, mapping), (*batch, *case.input.shape), further
                    )
        return self._examples[mapping.key]

    def _borrowed(self, prober: Prober, rule: Rule) -> Example | None:
        """A fault that the target shares, or that aborts by chance, has examples in few of its mappings."""
        if rule.role != "fault" or not prober.open or not (dims := prober.settled.get("dims")):
            return None
        for other in self.observer.catalog.mappings:
            is_kin = rule.id in other.operator.faults and other.operator.faults[rule.id].place == rule.place
            if is_kin and (example := self._own(other).get(rule.id)) and not example.further:
                lengths = (1,) * dims + example.shape[2:]
                return replace(example, shape=example.shape[:2] + lengths[-dims:])
        return None


def _sensible(given: dict[str, Any], mapping: Mapping) -> dict[str, Any]:
    """PyTorch lets some mistakes pass, such as a stride of 0. An unresolved argument is not taken for one."""

    def is_mistake(name: str, value: Any) -> bool:
        invalid = factor.invalid if (factor := mapping.operator.domain.get(name)) else ()
        return type(value) is int and value <= 0 and any(each.text == str(value) for each in invalid)

    return {name: value for name, value in given.items() if not is_mistake(name, value)}


def in_more_samples(observer: Observer, prober: Prober, probe: Probe) -> Probe:
    has_more_tensors = len(probe.case.tensors) > 1  # those fit one batch size only
    if not observer.runs or has_more_tensors or probe.case.input.ndim < 2:
        return probe
    batch, channels, *sizes = probe.case.input.shape
    elements = channels * max(math.prod(sizes), math.prod(probe.features.get("outputs", ())))
    samples = min(SAMPLES, SMALL // elements)
    return (samples > batch and prober.reshaped(probe, (samples, channels, *sizes))) or probe
