"""Finds the one target call that stands for the translations of all of a site's cases."""

from collections import Counter
from typing import Any

from compat.audit.probes import Probe
from compat.audit.scan.values import common_length
from compat.audit.templates import Slot, by_name, open_parameters, value_in
from compat.spec.calls import Call, Signature, show
from compat.spec.functions import alike, twice
from compat.spec.model import Mapping
from compat.spec.translate import _with_keywords, target_name

Passed = list[tuple[Probe, Any]]  # what the translations give one parameter of the target


def generalise(
    mapping: Mapping, probes: list[Probe], calls: list[Call], source: Signature, target: Signature
) -> Call | None:
    """A guess, which is to be run. None where an argument follows from the input's shape."""
    slots = open_parameters(probes)
    translations = [by_name(call, target) for call in calls]
    origins = {target_name(mapping, name, source, target): name for name in source.parameters}
    given: dict[str, Any] = {}
    for name in dict.fromkeys(name for each in translations for name in each):
        passed = [(p, each[name]) for p, each in zip(probes, translations, strict=True) if name in each]
        origin, read = origins.get(name, ""), _names_behind(mapping, name, origins.get(name))
        carriers = Counter(
            slot
            for probe, value in passed
            for slot in slots
            if slot in read and alike(probe.features.argument(slot), value)
        )
        carrier, carried = next(iter(carriers.most_common(1)), ("", 0))
        is_constant = len({show(value) for _, value in passed}) == 1
        # A stride that the site leaves out follows the kernel; one that it gives only happens to equal it.
        is_derived = bool(origin) and all(probe.way.given.get(origin) is None for probe in probes)
        own = _best_spelling(origin, passed, probes)
        if origin in slots and (carriers[origin] or _matches(own, passed)):
            given[name] = own
        elif carried == len(passed) and (is_derived or not is_constant):
            given[name] = _best_spelling(carrier, passed, probes)
        elif is_constant:
            given[name] = passed[0][1]
        else:
            return None
    # A variable that had the default in every case must still reach the target.
    for name, origin in origins.items():
        if origin in slots and name in target.parameters and name not in given:
            values = {show(probe.features.argument(origin)) for probe in probes}
            given |= {name: Slot(origin)} if values == {show(target.parameters[name].default)} else {}
    call = target.build(calls[0].api, given)
    return _with_keywords(call, {name: given[name] for name in given if name not in target.parameters})


def _names_behind(mapping: Mapping, name: str, origin: str | None) -> set[str]:
    """What the spec reads to work out this argument. Any other is equal to it only by chance."""
    entry = mapping.adds.get(name) or mapping.parameters.get(origin or "")
    features = mapping.operator.features | mapping.features
    found, new = {origin or ""}, set(entry.value.names if entry and entry.value else ())
    while new:
        found |= new
        new = {each for feature in new & features.keys() for each in features[feature].names} - found
    return found


def _best_spelling(name: str, passed: Passed, probes: list[Probe]) -> Any:
    """The target may want `[h, w]` as `(h, w)`, `(k,)` as `k`, or `(0, p)` as `(0, 0, p, p)`."""
    whole, written = Slot(name), [probe.way.given.get(name) for probe in probes]
    if not (length := common_length(written)):
        return whole
    parts = tuple(Slot(name, at) for at in range(length))
    spatial = parts[2:] or parts  # of a whole shape
    others = [parts[0] if length == 1 else parts, twice(parts), spatial]
    spellings = [whole, *others] if isinstance(written[0], tuple) else [*others, whole]
    return max(spellings, key=lambda each: _matches(each, passed))


def _matches(spelling: Any, passed: Passed) -> int:
    return sum(show(value_in(spelling, probe)) == show(value) for probe, value in passed)
