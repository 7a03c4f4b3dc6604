"""Answers for one call: whether the target does the same, and what to write there."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property

import numpy as np

from compat.audit.advice import Advisor
from compat.audit.axis_search import Axis, axes
from compat.audit.evidence import conclude
from compat.audit.observers import Observation, Observer
from compat.audit.prediction import Prediction
from compat.audit.probes import UNUSUAL, Probe, Prober
from compat.audit.questions import Way
from compat.audit.results import Answer
from compat.audit.witnesses import Witnesses
from compat.check.options import Options
from compat.check.session import Session
from compat.errors import StartError
from compat.spec.model import Mapping

CASES = {"measured": 24, "specs": 12, "documented": 12}  # for each distinct call
TRACED_CASES = 3
MIN_CASES_A_WAY = 6
SEARCHED = 5  # times as many cases are drawn as are run, to reach the rules with narrow conditions
ROOMY_ELEMENTS = 300
NOT_MEASURED = "It breaks no documented limit. Its results were not measured."


class Answerer(ExitStack):
    """A context manager, which ends the workers. They start when the first call needs them."""

    def __init__(self, options: Options, run: bool = True, strict: bool = False) -> None:
        super().__init__()
        self.options, self.strict = options, strict
        self.session = self.enter_context(closing(Session(options)))
        self.catalog, self.observer = self.session.catalog, Observer(self.session, run)
        prediction = Prediction(self.catalog, self.session.setting, options.python)
        self.session.setting = prediction.setting  # until the workers start
        basis = self.observer.basis
        self._why_never_same = {"specs": prediction.why_never_same, "documented": NOT_MEASURED}.get(basis)
        self.caveats: dict[str, set[str]] = {what: set() for what in UNUSUAL}
        self.notices = prediction.notices if basis == "specs" else []
        self._answers: dict[str, Answer] = {}
        self._asked_unusual: set[str] = set()
        self._witnesses = Witnesses(self.observer)

    def start(self) -> None:
        if self.observer.runs:
            self.session.start()

    @cached_property
    def fallback(self) -> Observer | None:
        if not (name := self.catalog.target.spec.fallback):
            return None
        session = self.enter_context(closing(Session(replace(self.options, target=name))))
        if not session.workers:
            return None
        session.workers[0] = self.session.workers[0]  # one PyTorch serves both
        try:
            session.start()
        except StartError as error:
            self.notices.append(f"No replacement from {name} is offered. {str(error).splitlines()[0]}")
            return None
        return Observer(session, run=True)

    def answer(self, api: str, ways: list[Way], advise: bool = True) -> Answer:
        """Its texts hold marks for the site's own words; see `templates.spelled`."""
        key = repr((api, ways, advise))
        if key not in self._answers:
            self._answers[key] = self._answer(api, ways, advise)
        return self._answers[key]

    def prober(self, api: str, way: Way) -> Prober:
        signature = self.session.setting.source_signatures[api]
        return Prober(self.catalog.of_source(api)[0], signature, way, self.options.seed)

    @np.errstate(all="ignore")
    def _answer(self, api: str, ways: list[Way], advise: bool) -> Answer:
        mappings, title = self.catalog.of_source(api), self.catalog.target.spec.title
        if not mappings[0].target and mappings[0].place is mappings[0].operator.place:
            return Answer("unchecked", reason=f"The specs of {title} say nothing about this API.")
        probers = [self.prober(api, way) for way in ways]
        drawn = [(prober, self._usual_probes(prober, len(ways))) for prober in probers]
        if not (probes := [probe for _, own in drawn for probe in own]):
            return Answer("unchecked", reason=probers[0].obstacle)
        if self.strict:
            probes += [
                p
                for by, own in drawn
                for base in _roomy(own)[:2]
                for w in UNUSUAL
                for p in by.unusual(base, w)
            ]
        mapping, observed = self._first_available(mappings, probes)
        untraced = [(by, own) for by, own in drawn if own and not by.way.tensors]
        # A prediction has to be quick, so it looks further only where it would say `same`.
        if self.observer.runs or not any(each.is_wrong for each in observed):
            like = [[*self._witnesses.like_examples(by), *by.off_defaults(own)] for by, own in untraced]
            observed += self.observer.observe(mapping, [probe for each in like for probe in each])
            untraced = [(by, own + more) for (by, own), more in zip(untraced, like, strict=True)]
        if not any(each.is_wrong for each in observed):
            probes = [probe for by, _ in untraced for probe in by.with_each_kind_of_values()]
            observed += self.observer.observe(mapping, probes)
        is_settled = any(each.is_wrong for each in observed)
        further, on_which_axis = self._on_other_axes(mapping, [] if is_settled else untraced)
        observed += further
        if not (seen := [each for each in observed if each.state != "void"]):
            return Answer("unchecked", reason=why_void(observed[0]))
        answer = conclude(seen, self.observer.basis)
        if answer.condition:
            answer.condition += on_which_axis
        if answer.kinds == ["unavailable"] and not answer.causes:
            answer.causes = [mapping.note or f"{title} has no counterpart of this API here."]
        if answer.verdict == "same":
            # The ways that PyTorch refuses are dead branches; one that was too large to try is not.
            untried = [by.obstacle for by, own in drawn if not own and not by.is_refused]
            if untried or self._why_never_same:
                reason = next(iter(untried), self._why_never_same)
                answer = replace(answer, verdict="unchecked", reason=reason)
        if advise:
            self._advise(answer, mapping, seen)
            self._note_caveats(mapping, probers, seen)
        return answer

    def _on_other_axes(
        self, mapping: Mapping, untraced: list[tuple[Prober, list[Probe]]]
    ) -> tuple[list[Observation], str]:
        """Stops at the first stage that differs. The words say how long an axis that took."""
        found = [axis for by, own in untraced for axis in axes(self.observer, by, own)]
        observed: list[Observation] = []
        for stage in (Axis.short, Axis.long, Axis.exact):
            lengths = {probe: length for axis in found for length, probe in stage(axis)}
            observed += (new := self.observer.observe(mapping, list(lengths)))
            if wrong := [lengths[each.probe] for each in new if each.is_wrong]:
                how = "that showed it" if self.observer.runs else "for which that is predicted"
                words = f"; the shortest axis {how} has {min(wrong):,} elements"
                return observed, "" if stage is Axis.short else words
        return observed, ""

    def _usual_probes(self, prober: Prober, ways: int) -> list[Probe]:
        if prober.way.tensors:
            plain = list(prober.usual(TRACED_CASES))
            return [*plain, *prober.unseen_values()] if plain else []
        mode = self.options.mode or next(iter(self.catalog.target.spec.modes))
        count = self.options.cases or min(CASES[self.observer.basis], self.catalog.target.spec.modes[mode])
        count = max(count // ways, min(count, MIN_CASES_A_WAY))
        if not self.observer.runs:
            return list(prober.usual(count * max(1, len(prober.open) - 1)))
        rules = self.session.setting.rules(prober.mapping)
        probes, reached = [], set()
        for at, probe in enumerate(prober.usual(count * SEARCHED)):
            features = self.observer.features(prober.mapping, probe)
            inside = tuple(rule.id for rule in rules if rule.when and rule.when.holds(features))
            if at < count or inside not in reached:
                probes.append(probe)
            reached.add(inside)
        return probes

    def _first_available(
        self, mappings: list[Mapping], probes: list[Probe]
    ) -> tuple[Mapping, list[Observation]]:
        tried = []
        for mapping in mappings:
            tried.append((mapping, observed := self.observer.observe(mapping, probes)))
            if any(each.state not in ("unavailable", "void") for each in observed):
                return tried[-1]
        return tried[0]

    def _advise(self, answer: Answer, mapping: Mapping, seen: list[Observation]) -> None:
        advisor = Advisor(self.observer, mapping)
        if answer.kinds != ["unavailable"]:
            answer.translation = advisor.translation([each.probe for each in seen])
        if warning := advisor.name_for_name_warning(seen):
            answer.warnings.append(warning)
        if self.observer.runs:
            answer.fix, answer.fix_evidence = self.fix(mapping, seen)
            if answer.verdict == "same" and answer.fix != answer.translation:  # no one spelling suits all
                answer.translation = advisor.example(seen[0].probe)

    def fix(self, mapping: Mapping, seen: list[Observation]) -> tuple[str | None, str]:
        """The first call that agrees on all these cases: a native one if there is any."""
        if found := Advisor(self.observer, mapping).tested_fix(seen):
            return found
        probes = [each.probe for each in sorted(seen, key=lambda each: not each.is_wrong)]
        for observer, other in self._alternatives(mapping):
            # Most alternatives fail at once, on the case that the first one failed.
            first = observer.observe(other, probes[:1])
            if (not first[0].is_wrong or first[0].is_sources_fault) and (
                found := Advisor(observer, other).tested_fix(first + observer.observe(other, probes[1:]))
            ):
                return found
        return None, "no single call that was tried agrees in every case"

    def _alternatives(self, mapping: Mapping) -> Iterator[tuple[Observer, Mapping]]:
        for other in self.catalog.of_source(mapping.source):
            if other is not mapping:
                yield self.observer, other
        if self.fallback:
            for other in self.fallback.catalog.of_source(mapping.source):
                yield self.fallback, other

    def _note_caveats(self, mapping: Mapping, probers: list[Prober], seen: list[Observation]) -> None:
        """Unusual input is tried where usual input agrees; without running, once for each API."""
        base = next(iter(_roomy([each.probe for each in seen if each.state == "same"])), None)
        if self.strict or not base or (not self.observer.runs and mapping.source in self._asked_unusual):
            return
        self._asked_unusual.add(mapping.source)
        prober = next(each for each in probers if each.way is base.way)
        open_caveats = [what for what, apis in self.caveats.items() if mapping.source not in apis]
        probes = [probe for what in open_caveats for probe in prober.unusual(base, what)]
        for each in self.observer.observe(mapping, probes):
            if each.is_wrong and each.probe.unusual:
                self.caveats[each.probe.unusual].add(mapping.source)


def _roomy(probes: list[Probe]) -> list[Probe]:
    """First those with enough windows for a NaN to land in every place, and still quick to run."""
    return sorted(probes, key=lambda probe: abs(math.log(probe.case.input.size / ROOMY_ELEMENTS or 1)))


def why_void(observation: Observation) -> str:
    trial = observation.trial
    if trial and trial.source and trial.source.forward.message:
        return f"PyTorch itself does not compute this call: {trial.source.forward.message}"
    return "The cases could not be run."
