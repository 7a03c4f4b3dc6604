"""One call of a port, run against the call of the original that it stands for."""

from dataclasses import replace
from typing import Any

import numpy as np

from compat.audit.answers import Answerer, why_void
from compat.audit.evidence import conclude
from compat.audit.observers import Observation, Observer
from compat.audit.probes import Probe, Prober
from compat.audit.questions import Way, traced_way
from compat.audit.results import Answer
from compat.audit.scan.values import unknowns
from compat.audit.site_answers import in_own_words
from compat.audit.templates import mapped
from compat.audit.traces import Step, Traced
from compat.backends.worker import Job
from compat.cases.case import Case
from compat.errors import InputError
from compat.spec.calls import Call, Ref
from compat.spec.model import Mapping
from compat.workers.trace_recorder import is_watched

FILLS = ("normal", "negative", "positive", "relu")
UNPADDED = "unpadded"
MISTRANSLATED = "The port's call does not say what the original's does."


def _renamed(call: Call, tensors: dict[str, Any]) -> Call:
    return mapped(call, lambda value: tensors.get(value.name, value) if isinstance(value, Ref) else value)


def _condition_on_input(seen: dict[str, Observation]) -> str | None:
    wrong = [name for name in FILLS if name in seen and seen[name].is_wrong]
    if wrong == ["relu"]:
        return "differs when a window holds equal values"
    # Zeros of padding and zeros of a ReLU tie, but the ReLU discards the gradient at its zeros.
    is_right_after_relu = "relu" not in wrong or set(seen["relu"].kinds) <= {"gradient"}
    if wrong and "positive" in seen and "positive" not in wrong and is_right_after_relu:
        return "differs unless the input is never negative"
    return None


class Pair:
    def __init__(self, answerer: Answerer, original: Traced, port: Traced) -> None:
        self.answerer, self.original, self.port = answerer, original, port

    def answer(self) -> Answer:
        try:
            return self._answer()
        except InputError as error:
            return Answer("unchecked", reason=str(error))

    def _answer(self) -> Answer:
        answerer, api = self.answerer, self.original.api
        if api not in answerer.catalog.operator_of:
            raise InputError(f"No spec describes {api}.")
        signature = answerer.session.setting.source_signature(api)
        for step in filter(None, (self.original, self.original.pad, self.port, self.port.pad)):
            if unknowns([each.decoded() for each in (step.init, step.call) if each]):
                raise InputError(f"An argument of {step.api} is an object that a trace cannot hold.")
            if step.changed:
                raise InputError(
                    f"The script sets {', '.join(step.changed)} of a {step.api} after it is built, "
                    "which the layer may ignore. Pass it to the constructor."
                )
        self._require(self.original.pad, answerer.observer, side=0)
        observer = self._observer()
        if self.port.pad and len(self.port.pad.as_call().tensor_names()) != 1:
            raise InputError("The port's padding takes a tensor of which a trace has no values.")
        way = traced_way(self.original, signature)
        mappings = answerer.catalog.of_source(api)
        mapping = next((each for each in mappings if each.target == self.port.api), mappings[0])
        prober = answerer.prober(api, way)
        if not (probes := self._probes(prober)):
            raise InputError(prober.obstacle)
        observed = dict(zip(probes, self._run(observer, mapping, list(probes.values())), strict=True))
        seen = {name: each for name, each in observed.items() if each.state != "void"}
        if not seen:
            raise InputError(why_void(next(iter(observed.values()))))
        answer = conclude(list(seen.values()), "measured")
        if answer.difference and answer.difference.message.startswith("AttributeError: module"):
            raise InputError(f"{answerer.session.setting.target} has no {self.port.api}.")
        if not any(each.is_wrong for each in seen.values()):
            return self._with_other_size(answer, observer, mapping, way)
        if condition := _condition_on_input(seen):
            answer.verdict, answer.condition = "depends", condition
        mapping, way = self._in_ports_form(mapping, way)
        prober = answerer.prober(mapping.source, way)
        again = [probe for name, probe in self._probes(prober).items() if name in seen]
        translated = answerer.observer.observe(mapping, again)
        self._explain(answer, translated)
        answer.fix, answer.fix_evidence = answerer.fix(mapping, translated)
        if answer.fix and self.original.pad:
            answer.fix_evidence += "; that is after the original's padding, which must come first"
        elif answer.fix and self.port.pad:
            answer.fix_evidence += f"; remove the padding of line {self.port.pad.line}"
        return in_own_words(answer, "", [way], signature)

    def _probes(self, prober: Prober) -> dict[str, Probe]:
        probes = prober.traced(FILLS)
        probes |= {f"{probe.unusual} {at}": probe for at, probe in enumerate(prober.unseen_values())}
        return {name: self._padded(probe) for name, probe in probes.items()}

    def _in_ports_form(self, mapping: Mapping, way: Way) -> tuple[Mapping, Way]:
        """A module is mended with a module, even if the original calls a function."""
        signatures = self.answerer.session.setting.source_signatures
        for other in self.answerer.catalog.mappings:
            if (
                other.operator is mapping.operator
                and other.target == self.port.api
                and other.source in signatures
            ):
                ours, theirs = (signatures[each.source].parameters for each in (mapping, other))
                is_same_call = ours.keys() <= theirs.keys() and all(
                    ours[name].default == theirs[name].default for name in ours.keys() & theirs.keys()
                )
                if is_same_call:
                    return other, way
        return mapping, way

    def _observer(self) -> Observer:
        """The target's, or that of its replacements if the port uses one of them."""
        observer = self.answerer.observer
        if not self._knows(observer, self.port, side=1):
            observer = self.answerer.fallback or observer
        self._require(self.port, observer, side=1)
        self._require(self.port.pad, self.answerer.observer, side=1)
        return observer

    @staticmethod
    def _knows(observer: Observer, step: Step, side: int) -> bool:
        apis = [(each.source, each.target)[side] or "" for each in observer.catalog.mappings]
        return is_watched(step.api, apis)

    def _require(self, step: Step | None, observer: Observer, side: int) -> None:
        """A trace is a file from anywhere, so it may name nothing but what the tracer records."""
        if step and not self._knows(observer, step, side):
            raise InputError(f"{step.api} is not a pooling, resampling or padding API that can be run here.")

    def _run(self, observer: Observer, mapping: Mapping, probes: list[Probe]) -> list[Observation]:
        call = self.port.as_call()
        names = dict(zip(call.tensor_names(), probes[0].case.tensors, strict=False))
        if len(names) < len(call.tensor_names()):
            raise InputError("The port's call takes a tensor that the original's does not.")
        start = UNPADDED if self.original.pad else "x"
        fed = _renamed(self.port.pad.as_call(), {"x": Ref(start)}) if self.port.pad else Ref(start)
        call = _renamed(call, {name: Ref(own) for name, own in names.items()} | {"x": fed})
        return observer.observe(mapping, probes, [call] * len(probes))

    def _padded(self, probe: Probe) -> Probe:
        """PyTorch pads first, so that the oracle sees a plain call. The port gets what went into the pad."""
        if not (self.original.pad and (tensor := self.original.unpadded_input)):
            return probe
        drawn = probe.case.input
        is_reduced = drawn.shape != next(iter(probe.way.tensors.values())).shape
        unpadded = np.resize(drawn, drawn.shape[:2] + tensor.shape[2:] if is_reduced else tensor.shape)
        job = Job(self.original.pad.as_call(), {"x": unpadded})
        if len(job.call.tensor_names()) != 1:
            raise InputError("The original's padding takes a tensor of which a trace has no values.")
        if not (padded := self.answerer.session.workers[0].run([job])[0].forward).computed:
            raise InputError(f"PyTorch does not compute the original's padding: {padded.message}")
        tensors = probe.case.tensors | {"x": padded.outputs[0], UNPADDED: unpadded}
        return replace(probe, case=Case(probe.case.call, tensors, backward=False))

    def _explain(self, answer: Answer, translated: list[Observation]) -> None:
        """The target is to blame if the best translation goes wrong in the same way, and else the port."""
        alike = [each for each in translated if answer.kinds[0] in each.kinds]
        if not alike:
            answer.causes = [MISTRANSLATED]
        elif (best := conclude(alike, "measured")).causes:
            answer.rules, answer.causes = best.rules, best.causes

    def _with_other_size(self, answer: Answer, observer: Observer, mapping: Mapping, way: Way) -> Answer:
        """A port can be right by luck of the size. A call that names sizes was written for this one."""
        name, tensor = next(iter(way.tensors.items()))
        if (
            self.original.pad
            or len(way.tensors) > 1
            or "size" in " ".join(way.given).replace("kernel_size", "")
        ):
            return answer
        larger = replace(
            tensor, shape=(*(min(n, 2) for n in tensor.shape[:2]), *(n + 1 for n in tensor.shape[2:]))
        )
        probes = self.answerer.prober(mapping.source, replace(way, tensors={name: larger})).traced(["normal"])
        if probes and self._run(observer, mapping, [probes["normal"]])[0].is_wrong:
            size = "x".join(map(str, larger.shape[2:]))
            answer.warnings.append(f"It is the same at the traced size, but differs at {size}.")
        return answer
