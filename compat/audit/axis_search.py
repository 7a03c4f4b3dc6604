"""With other arguments than its example's, a rule can need a shorter, a far longer or one exact axis."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from compat.audit.observers import Observer, may_show, not_ruled_out
from compat.audit.probes import USUAL_DTYPE, Probe, Prober, arguments_only
from compat.audit.questions import Way
from compat.audit.witnesses import RUNS, in_more_samples
from compat.spec.expression import Undefined
from compat.spec.features import Described, Features
from compat.spec.model import Rule

SHORT = (1, 2, 3, 4)
# The error of a float32 coordinate grows with it. Primes, since a length that divides is seldom rounded.
LONG = (263, 389, 509, 761, 1009, 1999, 3001, 4999, 6007, 8191)
EVERY = range(5, 1025)
CHANNELS = (1, 3)  # a colour image can get a kernel of its own
MOST_HITS, MOST_POSITIONS = 16, 2**16
ORDINARY = {"dtype": USUAL_DTYPE, "has_nan": False, "has_inf": False, "empty": False, "largest": 4.0}


class Axis:
    """One axis of a probe's input, at other lengths."""

    def __init__(self, observer: Observer, prober: Prober, base: Probe, at: int, rules: list[Rule]) -> None:
        self.observer, self.prober, self.base, self.at, self.rules = observer, prober, base, at, rules
        self._near: dict[str, Rule] = {}

    def short(self) -> Iterator[tuple[int, Probe]]:
        return chain.from_iterable(map(self._probes, SHORT))

    def long(self) -> Iterator[tuple[int, Probe]]:
        return chain.from_iterable(map(self._probes, LONG))

    def exact(self) -> Iterator[tuple[int, Probe]]:
        """Every length, for the rules that so far held of the call but at none of its positions."""
        rules = list(self._near.values())
        hits = (length for length in EVERY if rules and self._may_name_a_position(rules, length))
        showing = filter(None, map(self._probes, islice(hits, MOST_HITS)))
        return chain.from_iterable(islice(showing, RUNS if self.observer.runs else 1))

    def _probes(self, length: int) -> list[tuple[int, Probe]]:
        found = []
        for described, inside in self._inputs(self.rules, length):
            self._near |= {rule.id: rule for rule in inside if _names_nothing(rule, described)}
            probe = self.prober.reshaped(self.base, described["shape"]) if inside else None
            if probe and any(may_show(rule, probe) for rule in inside):
                found.append((length, in_more_samples(self.observer, self.prober, probe)))
        return found

    def _may_name_a_position(self, rules: list[Rule], length: int) -> bool:
        inputs = self._inputs(rules, length)
        return not all(_names_nothing(rule, described) for described, inside in inputs for rule in inside)

    def _inputs(self, rules: list[Rule], length: int) -> Iterator[tuple[Features, list[Rule]]]:
        """One channel, and more if a rule asks for their number. Each comes with the rules that may hold."""
        for channels in CHANNELS:
            described = self._described(channels, length)
            yield described, not_ruled_out(rules, described)
            if "C" not in described:
                return

    def _described(self, channels: int, length: int) -> Features:
        """Most lengths are ruled out before any tensor is made. Positions run along this axis alone."""
        given, sizes = self.base.given, self.base.case.input.shape
        shape = (1, channels, *sizes[2 : self.at], length, *sizes[self.at + 1 :])
        tensors = {given[self.base.features.input_name].name: Described(shape)}
        features = Features(self.prober.mapping, self.prober.signature, given, tensors, ORDINARY)

        def find(name: str) -> Any:
            if name != "position":
                raise Undefined(f"{name} is not known")
            outputs = enumerate(features["outputs"], 2)
            return tuple(np.arange(min(n, MOST_POSITIONS) if at == self.at else 1) for at, n in outputs)

        features.elements = find
        return features


def _names_nothing(rule: Rule, features: Features) -> bool:
    return rule.where is not None and rule.where.holds(features) is False


def axes(observer: Observer, prober: Prober, probes: Sequence[Probe]) -> Iterator[Axis]:
    """For each kind of probe and each rule that the call leaves open, those of the smallest that does too."""
    rules = _left_open([each for each in observer.rules(prober.mapping) if each.when], prober, prober.way)
    unplaced: dict[tuple[Any, ...], list[Rule]] = {}
    for probe in sorted(probes, key=lambda each: each.case.input.size):
        kind = _kind(probe, prober.open)
        own = left = unplaced.setdefault(kind, rules)
        if left and prober.open:  # the values that were drawn for those arguments can rule more out
            own = _left_open(left, prober, Way(probe.given))
        unplaced[kind] = [rule for rule in left if rule not in own]
        for at in range(2, probe.case.input.ndim) if own else ():
            yield Axis(observer, prober, probe, at, own)


def _kind(probe: Probe, open_names: list[str]) -> tuple[Any, ...]:
    """Its rank, and the flags and modes that were drawn for it. They decide where the samples lie."""
    values = map(probe.features.argument, open_names)
    return probe.case.input.ndim, *(isinstance(each, bool | str) and each for each in values)


def _left_open(rules: list[Rule], prober: Prober, way: Way) -> list[Rule]:
    settled = arguments_only(prober.mapping, prober.signature, way)
    settled.update(ORDINARY)
    return not_ruled_out(rules, settled)
