"""Inputs on which a known rule shows with a site's arguments, although chance would seldom draw them."""

import math
from collections.abc import Iterator

from compat.audit.examples import Examples
from compat.audit.observers import Observer, may_show
from compat.audit.probes import Probe, Prober

# Random values can hide a small error, so a rule gets several runs, and a small input several samples.
RUNS, SAMPLES, SMALL = 4, 8, 2**16


class Witnesses:
    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self._examples = Examples(observer.session)

    def like_examples(self, prober: Prober) -> list[Probe]:
        """Chance seldom meets a rule that needs one exact size, but its stored example has that size."""
        found = list(self._near_examples(prober))  # all first, so that widening one changes no other's draws
        return [in_more_samples(self.observer, prober, probe) if shows else probe for probe, shows in found]

    def _near_examples(self, prober: Prober) -> Iterator[tuple[Probe, bool]]:
        for rule in self.observer.session.setting.rules(prober.mapping):
            if not rule.when or rule.when.holds(prober.settled) is not None:
                continue
            example = self._examples.of(rule, prober)
            wanted = RUNS if self.observer.runs and rule.role != "limit" else 1  # no value hides a refusal
            for varied, probe in enumerate(example.probes(prober) if example else ()):
                is_inside = rule.when.holds(probe.features)
                shows = bool(is_inside) and may_show(rule, probe)
                if shows or (is_inside and not varied):
                    yield probe, shows
                if not (wanted := wanted - shows) or (varied and not is_inside):
                    break


def in_more_samples(observer: Observer, prober: Prober, probe: Probe) -> Probe:
    has_more_tensors = len(probe.case.tensors) > 1  # those fit one batch size only
    if not observer.runs or has_more_tensors or probe.case.input.ndim < 2:
        return probe
    batch, channels, *sizes = probe.case.input.shape
    elements = channels * max(math.prod(sizes), math.prod(probe.features.get("outputs", ())))
    samples = min(SAMPLES, SMALL // elements)
    return (samples > batch and prober.reshaped(probe, (samples, channels, *sizes))) or probe
