"""What to write on the target, and what not to."""

from dataclasses import dataclass
from typing import Any

from compat.audit.evidence import describe_input, outcome
from compat.audit.generalising import generalise
from compat.audit.observers import Observation, Observer
from compat.audit.probes import Probe
from compat.audit.scan.values import Unknown
from compat.audit.templates import (
    by_name,
    filled,
    left_out,
    name_for_name,
    open_parameters,
    written,
)
from compat.errors import InputError
from compat.spec.calls import Call, Signature, show
from compat.spec.functions import alike
from compat.spec.model import Mapping
from compat.spec.translate import target_name

NAME_FOR_NAME_CASES = 6


@dataclass
class Advisor:
    observer: Observer
    mapping: Mapping

    @property
    def source(self) -> Signature:
        return self.observer.session.setting.source_signatures[self.mapping.source]

    @property
    def target(self) -> Signature | None:
        return self.observer.session.setting.target_signatures.get(self.mapping.target or "")

    def template(self, probes: list[Probe]) -> Call | None:
        calls = [call for probe in probes if (call := self.observer.translate(self.mapping, probe))]
        if not calls:
            return None
        if not self.target:  # known from documents only
            return calls[0] if len(set(map(str, calls))) == 1 else None
        return generalise(self.mapping, probes, calls, self.source, self.target)

    def translation(self, probes: list[Probe]) -> str | None:
        """For all the cases if one call does for them, and else for one."""
        template = self.template(probes)
        return written(template, probes[0]) if template else self.example(probes[0])

    def example(self, probe: Probe) -> str | None:
        if not (call := self.observer.translate(self.mapping, probe)):
            return None
        values = "".join(
            f"{name}={show(probe.features.argument(name))}, " for name in open_parameters([probe])
        )
        return f"{written(call, probe)}   (for {values}input {describe_input(probe)})"

    def tested_fix(self, seen: list[Observation]) -> tuple[str, str] | None:
        """The call to write and how it was tested, given what the translation did with the cases."""
        seen = [each for each in seen if each.state != "void" and not each.is_sources_fault]
        if not seen or any(each.is_wrong for each in seen):
            return None
        probes = [each.probe for each in seen]
        if not (template := self.template(probes)):
            return None
        # What is printed must be what ran, and a template can spell a case otherwise than its translation.
        others = [
            each.probe
            for each in seen
            if each.trial and str(each.trial.target_call) != str(filled(template, each.probe))
        ]
        again = self.observer.observe(self.mapping, others, [filled(template, each) for each in others])
        failed = [each.probe for each in again if each.state != "same"]
        # An unresolved argument was tried in every spelling that PyTorch takes; the target may take fewer.
        if not failed:
            proviso = ""
        elif all(map(_has_loose_argument, failed)):
            proviso = ", given a number or a full tuple for each size"
        elif all(_has_loose_argument(probe) or _has_unresolved_tuple(probe) for probe in failed):
            proviso = ", given a single number for each size"
        else:
            return None
        # If all the cases of one way fail, a spelling that the source shows is to blame.
        if {id(each.way) for each in probes} != {id(each.way) for each in probes if each not in failed}:
            return None
        count = len(seen) - len(failed)
        if any(each.is_rough for each in (*seen, *again)):
            proviso += ", by a rough comparison without the oracle"
        if lost := left_out(template, probes):
            proviso += f", leaving out {' and '.join(lost)}"
        return written(template, probes[0]), f"run: the same in {count} case{'s' * (count != 1)}{proviso}"

    def name_for_name_warning(self, seen: list[Observation]) -> str | None:
        """Only where the translation is right and a copy of the arguments is not."""
        if not self.target or (self.target.init is None) != (self.source.init is None):
            return None
        suspects = []
        seen = seen if self.observer.runs else seen[:: max(1, len(seen) // NAME_FOR_NAME_CASES * 2)]
        for probe in (
            each.probe for each in seen if each.state == "same" and not _has_loose_argument(each.probe)
        ):
            copy = name_for_name(self.mapping, probe, self.source)
            if (notes := self._departures(filled(copy, probe), probe)) is not None:
                suspects.append((probe, copy, notes))
            if len(suspects) == (NAME_FOR_NAME_CASES if self.observer.runs else 1):
                break
        if not suspects:
            return None
        (probe, copy, notes), result = suspects[0], "is not the same call"
        if self.observer.runs:
            calls = [filled(copy, probe) for probe, copy, _ in suspects]
            tried = self.observer.observe(self.mapping, [each[0] for each in suspects], calls)
            at = next((at for at, each in enumerate(tried) if each.is_wrong), None)
            if at is None:
                return None
            (probe, copy, notes), result = suspects[at], outcome(tried[at])
        return " ".join([f"Name for name, {written(copy, probe)} {result}.", *notes])

    def _departures(self, copy: Call, probe: Probe) -> list[str] | None:
        """The specs' notes on the arguments that the copy gets wrong; None if it gets none wrong."""
        target, translation = self.target, self.observer.translate(self.mapping, probe)
        assert target and translation
        defaults = {name: each.default for name, each in target.parameters.items()}
        wanted, got = defaults | by_name(translation, target), defaults | by_name(copy, target)
        equal = (lambda a, b: show(a) == show(b)) if self.observer.runs else alike
        wrong = [name for name in wanted | got if not equal(wanted.get(name, ...), got.get(name, ...))]
        try:
            target.bind(copy)
        except InputError:
            wrong.append("")
        notes = {name: each.note for name, each in self.mapping.adds.items()} | {
            target_name(self.mapping, name, self.source, target): each.note
            for name, each in self.mapping.parameters.items()
            if each
        }
        return [f"{name}: {notes[name]}" for name in wrong if notes.get(name)] if wrong else None


def _has_loose_argument(probe: Probe) -> bool:
    """Whether an unresolved argument was tried in a spelling that PyTorch alone may understand."""
    return any(
        value is None or isinstance(value, list) or (isinstance(value, tuple) and len(value) < 2)
        for value in _guessed_whole(probe)
    )


def _has_unresolved_tuple(probe: Probe) -> bool:
    return any(isinstance(value, tuple) for value in _guessed_whole(probe))


def _guessed_whole(probe: Probe) -> list[Any]:
    """Of any other argument the spelling is known, so the offered call has to take it."""
    unresolved = (name for name, value in probe.way.given.items() if isinstance(value, Unknown))
    return [probe.features.argument(name) for name in unresolved]
