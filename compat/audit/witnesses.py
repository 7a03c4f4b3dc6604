"""Inputs on which a known rule shows with a site's arguments, although chance would seldom draw them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from compat.audit.observers import Observer, may_show, not_ruled_out
from compat.audit.probes import USUAL_DTYPE, Probe, Prober, arguments_only
from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.spec.features import Described, Features
from compat.spec.model import Rule

# Random values can hide a small error, so a rule gets several runs, and a small input several samples.
RUNS, SAMPLES, SMALL = 4, 8, 2**16
SHORT_AXES = (1, 2, 3, 4)
# The error of a float32 coordinate grows with it. Primes, since a length that divides is seldom rounded.
LONG_AXES = (263, 389, 509, 761, 1009, 1999, 3001, 4999, 6007, 8191)
ORDINARY = {"dtype": USUAL_DTYPE, "has_nan": False, "has_inf": False, "empty": False, "largest": 4.0}


class Witnesses:
    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self._examples: dict[str, list[tuple[str, Case]]] = {}

    def like_examples(self, prober: Prober) -> list[Probe]:
        """Chance seldom meets a rule that needs one exact size, but its stored example has that size."""
        found = list(self._near_examples(prober))  # all first, so that widening one changes no other's draws
        return [_in_more_samples(self.observer, prober, probe) if shows else probe for probe, shows in found]

    def _near_examples(self, prober: Prober) -> Iterator[tuple[Probe, bool]]:
        if (mapping := prober.mapping).key not in self._examples:
            self._examples[mapping.key] = stored_examples(self.observer.catalog, mapping)
        rules = {rule.id: rule for rule in self.observer.session.setting.rules(mapping)}
        for name, example in self._examples[mapping.key]:
            when = rules[name].when if name in rules else None
            if not when or when.holds(prober.settled) is not None:
                continue
            wanted = RUNS if self.observer.runs else 1
            for varied, probe in enumerate(prober.like(example)):
                is_inside = when.holds(probe.features)
                shows = bool(is_inside) and may_show(rules[name], probe)
                if shows or (is_inside and not varied):
                    yield probe, shows
                if not (wanted := wanted - shows) or (varied and not is_inside):
                    break


@dataclass
class AxisSearch:
    """With other arguments than its example's, a rule can need a shorter or a far longer axis."""

    observer: Observer
    prober: Prober
    usual: Sequence[Probe]

    @cached_property
    def rules(self) -> list[Rule]:
        settled = arguments_only(self.prober.mapping, self.prober.signature, self.prober.way)
        settled.update(ORDINARY)
        return not_ruled_out(
            [each for each in self.observer.rules(self.prober.mapping) if each.when], settled
        )

    def probes(self, lengths: Sequence[int]) -> Iterator[Probe]:
        by_size = sorted(self.usual, key=lambda probe: -probe.case.input.size)
        for smallest in {each.case.input.ndim: each for each in by_size}.values() if self.rules else ():
            for axis in range(2, smallest.case.input.ndim):
                yield from self._along(axis, lengths, smallest)

    def _along(self, axis: int, lengths: Sequence[int], base: Probe) -> Iterator[Probe]:
        prober, name, sizes = self.prober, base.given[base.features.input_name].name, base.case.input.shape
        for length in lengths:
            shape = (1, 1, *sizes[2:axis], length, *sizes[axis + 1 :])
            # Most shapes are ruled out before any tensor is made.
            described = Features(
                prober.mapping, prober.signature, base.given, {name: Described(shape)}, ORDINARY
            )
            inside = not_ruled_out(self.rules, described)
            probe = prober.reshaped(base, shape) if inside else None
            if probe and any(may_show(rule, probe) for rule in inside):
                yield _in_more_samples(self.observer, prober, probe)


def _in_more_samples(observer: Observer, prober: Prober, probe: Probe) -> Probe:
    has_more_tensors = len(probe.case.tensors) > 1  # those fit one batch size only
    if not observer.runs or has_more_tensors or probe.case.input.ndim < 2:
        return probe
    batch, channels, *sizes = probe.case.input.shape
    elements = channels * max(math.prod(sizes), math.prod(probe.features.get("outputs", ())))
    samples = min(SAMPLES, SMALL // elements)
    return (samples > batch and prober.reshaped(probe, (samples, channels, *sizes))) or probe
