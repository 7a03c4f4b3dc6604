"""`verify`: runs each call of a port against the call of the original that it stands for."""

from dataclasses import replace

import numpy as np

from compat.audit.align import align
from compat.audit.answers import Answerer, why_void
from compat.audit.auditing import in_own_words, summed_up
from compat.audit.evidence import conclude
from compat.audit.observers import Observation, Observer
from compat.audit.probes import Probe
from compat.audit.questions import Way, traced_way
from compat.audit.results import VERDICTS, Answer, Audit, Site
from compat.audit.scan.values import unknowns
from compat.audit.templates import mapped
from compat.audit.traces import Step, Traced
from compat.cases.case import Case
from compat.check.options import Progress, no_progress
from compat.errors import InputError
from compat.spec.calls import Call, Ref
from compat.spec.model import Mapping
from compat.workers.trace_recorder import is_watched

FILLS = ("normal", "negative", "positive", "relu")
NOT_NEGATIVE = FILLS[2:]
MISTRANSLATED = "The port's call does not say what the original's does."
NO_PORT = "No call of the port could be paired with this call of the original."
NO_ORIGINAL = "No call of the original could be paired with this call of the port."


def verify(
    answerer: Answerer, original: list[Traced], port: list[Traced], progress: Progress = no_progress
) -> Audit:
    title = answerer.catalog.target.spec.title
    if not answerer.observer.runs:
        raise InputError(f"{title} does not run here, so a port to it cannot be verified.")
    packages = {api.partition(".")[0] for api in answerer.catalog.operator_of}
    originals = [call for call in original if call.api.partition(".")[0] in packages]
    if not originals:
        raise InputError("The first trace holds no call of PyTorch. The order is ORIGINAL PORT.")
    targets = {each.target.partition(".")[0] for each in answerer.catalog.mappings if each.target}
    ports = [call for call in port if call.api.partition(".")[0] not in packages - targets]
    if port and not ports:
        raise InputError(f"The second trace holds no call of {title}. The order is ORIGINAL PORT.")
    alignment = align(originals, ports)
    answerer.start()
    worst: dict[tuple[str, int, str, str], Site] = {}
    for done, (left, right) in enumerate(alignment.pairs):
        progress("Verifying", done, len(alignment.pairs))
        site = _site(right, _Pair(answerer, left, right).answer())
        site.original, site.original_at = _text(left), f"{left.file}:{left.line}"
        key = (site.file, site.line, site.api, site.code)  # one line may run at many sizes
        worst[key] = min(worst.get(key, site), site, key=lambda each: VERDICTS.index(each.answer.verdict))
    for calls, reason in ((alignment.only_original, NO_PORT), (alignment.only_port, NO_ORIGINAL)):
        for call in calls:
            site = _site(call, Answer("unchecked", reason=reason))
            worst.setdefault((site.file, site.line, site.api, site.code + reason), site)
    return summed_up("verify", answerer, list(worst.values()))


def _site(call: Traced, answer: Answer) -> Site:
    return Site(call.file, call.line, call.api, _text(call), answer)


def _text(call: Traced) -> str:
    def text(step: Step) -> str:
        whole = step.as_call()
        return f"{whole.api}{whole.init or whole.call}"

    return f"{text(call.pad)}, then {text(call)}" if call.pad else text(call)


def _after_pad(call: Call, pad: Step | None) -> Call:
    return mapped(call, lambda value: pad.as_call() if value == Ref("x") else value) if pad else call


class _Pair:
    def __init__(self, answerer: Answerer, original: Traced, port: Traced) -> None:
        self.answerer, self.original, self.port = answerer, original, port

    def answer(self) -> Answer:
        try:
            return self._answer()
        except InputError as error:
            return Answer("unchecked", reason=str(error))

    def _answer(self) -> Answer:
        answerer, api = self.answerer, self.original.api
        if not (signature := answerer.session.setting.source_signatures.get(api)):
            raise InputError(f"No spec describes {api}.")
        for step in filter(None, (self.original, self.original.pad, self.port, self.port.pad)):
            if unknowns([each.decoded() for each in (step.init, step.call) if each]):
                raise InputError(f"An argument of {step.api} is an object that a trace cannot hold.")
        self._require(self.original.pad, answerer.observer, side=0)
        observer = self._observer()
        way = traced_way(self.original, signature)
        mappings = answerer.catalog.of_source(api)
        mapping = next((each for each in mappings if each.target == self.port.api), mappings[0])
        prober = answerer.prober(api, way)
        probes = {name: probe for name in FILLS if (probe := prober.traced(name))}
        if not probes:
            raise InputError(prober.obstacle)
        observed = dict(zip(probes, self._run(observer, mapping, list(probes.values())), strict=True))
        seen = {name: each for name, each in observed.items() if each.state != "void"}
        if not seen:
            raise InputError(why_void(next(iter(observed.values()))))
        answer = conclude(list(seen.values()), "measured")
        wrong = [name for name, each in seen.items() if each.is_wrong]
        if not wrong:
            return self._with_other_size(answer, observer, mapping, way)
        if not set(wrong) & set(NOT_NEGATIVE):
            answer.verdict, answer.condition = "depends", "differs unless the input is never negative"
        elif wrong == ["relu"]:
            answer.verdict, answer.condition = "depends", "differs when a window holds equal values"
        translated = answerer.observer.observe(mapping, list(probes.values()))
        self._explain(answer, translated)
        answer.fix, answer.fix_evidence = answerer.fix(mapping, translated)
        if answer.fix and self.original.pad:
            answer.fix_evidence += "; that is after the original's padding, which must come first"
        elif answer.fix and self.port.pad:
            answer.fix_evidence += f"; remove the padding of line {self.port.pad.line}"
        return in_own_words(answer, "", [way], signature)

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
        worker = observer.session.workers[side]
        if step and not (self._knows(observer, step, side) and worker.describe([step.api])):
            raise InputError(f"{step.api} is not an operator of {worker.environment}.")

    def _run(self, observer: Observer, mapping: Mapping, probes: list[Probe]) -> list[Observation]:
        probes = [self._before_padding(probe) for probe in probes]
        call = self.port.as_call()
        names = dict(zip(call.tensor_names(), probes[0].case.tensors, strict=False))
        if len(names) < len(call.tensor_names()):
            raise InputError("The port's call takes a tensor that the original's does not.")
        call = mapped(call, lambda value: Ref(names[value.name]) if isinstance(value, Ref) else value)
        return observer.observe(mapping, probes, [_after_pad(call, self.port.pad)] * len(probes))

    def _before_padding(self, probe: Probe) -> Probe:
        """The original's pad becomes part of its call, which then takes a corner of the padded input."""
        if not (self.original.pad and (tensor := self.original.unpadded_input)):
            return probe
        padded = probe.case.input
        shape = (*padded.shape[:2], *tensor.shape[2:]) if padded.ndim > 2 else tensor.shape
        tensors = probe.case.tensors | {"x": np.resize(padded, shape)}
        way = replace(probe.way, tensors=probe.way.tensors | {probe.features.input_name: tensor})
        return replace(probe, way=way, case=Case(_after_pad(probe.case.call, self.original.pad), tensors))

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
        probe = self.answerer.prober(mapping.source, replace(way, tensors={name: larger})).traced("normal")
        if probe and self._run(observer, mapping, [probe])[0].is_wrong:
            size = "x".join(map(str, larger.shape[2:]))
            answer.warnings.append(f"It is the same at the traced size, but differs at {size}.")
        return answer
