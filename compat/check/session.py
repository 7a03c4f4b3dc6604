"""Both frameworks, started and ready to run cases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from compat.backends.worker import Job, Worker
from compat.cases.case import Case
from compat.check.judge import judge
from compat.check.options import Options
from compat.check.predict import documented_trial
from compat.check.trial import Trial
from compat.errors import InputError
from compat.spec.calls import Call, Parameter, Ref, Signature
from compat.spec.catalog import Catalog
from compat.spec.expression import Expression
from compat.spec.features import Features
from compat.spec.model import Environment, Mapping, Rule
from compat.spec.translate import translate
from compat.spec.validation import validate
from compat.tensors import is_floating


@dataclass(frozen=True)
class Setting:
    """What the frameworks said about themselves, or the specs' snapshot of that if they were not started."""

    source: Environment
    target: Environment
    source_signatures: dict[str, Signature]
    target_signatures: dict[str, Signature]
    measured: bool

    @property
    def shares_faults(self) -> bool:
        """A target that shares PyTorch's code shares its memory faults."""
        return self.source.framework == self.target.framework

    def with_source_version(self, version: str) -> "Setting":
        signatures = {api: replace(each, version=version) for api, each in self.source_signatures.items()}
        return replace(self, source=replace(self.source, version=version), source_signatures=signatures)

    def rules(self, mapping: Mapping) -> list[Rule]:
        rules = (*mapping.rules.values(), *mapping.faults)
        return [rule for rule in rules if rule.is_active(self.source, self.target)]

    def untested_versions(self, catalog: Catalog) -> list[tuple[str, str | None]]:
        """For each side whose version is new to the specs: what they were tested with, and that version."""
        sides = ((catalog.source, self.source), (catalog.target, self.target))
        return [(tested, side.version) for each, side in sides if (tested := each.tested_instead(side))]

    def unsafe_conditions(self, mapping: Mapping) -> list[Expression]:
        """The calls that corrupt this PyTorch's memory."""
        faults = (rule for rule in mapping.faults if rule.alone)
        of_this_version = (rule.when for rule in faults if rule.is_active(self.source, self.target))
        return [*filter(None, (mapping.operator.unsafe, *of_this_version))]

    def source_signature(self, api: str) -> Signature:
        """The installed PyTorch can lack an API of the specs."""
        if api not in self.source_signatures:
            raise InputError(f"{self.source} has no {api}.")
        return self.source_signatures[api]

    def features(self, mapping: Mapping, case: Case) -> Features:
        signature = self.source_signature(mapping.source)
        return Features(mapping, signature, signature.bind(case.call), case.tensors)

    def translate(self, features: Features) -> Call | None:
        """None where the target has no such API."""
        mapping = features.mapping
        source, target = (
            self.source_signatures[mapping.source],
            self.target_signatures.get(mapping.target or ""),
        )
        if mapping.target and not target and not self.measured:
            target = Signature(None, (Parameter(source.call[0].name),))  # so the rest is printed as keywords
        return translate(features, source, target) if target else None


def recorded_setting(catalog: Catalog, options: Options) -> Setting:
    source, target = catalog.source, catalog.target
    if options.mode and options.mode not in target.spec.modes:
        raise InputError(
            f"{target.spec.title} has no mode {options.mode}; it has {', '.join(target.spec.modes)}."
        )
    environment = target.environment(options.device, options.mode)
    return Setting(source.environment(), environment, source.signatures, target.signatures, False)


class Session:
    """Use it in a `with` statement, which starts the workers and ends them."""

    def __init__(self, options: Options, catalog: Catalog | None = None) -> None:
        self.options = options
        self.catalog = catalog or Catalog(options.target, options.specs)
        self.setting = recorded_setting(self.catalog, options)
        self.workers: list[Worker] = []
        if self.catalog.target.spec.worker:
            target = Worker(self.catalog.target, options.python, options.device, options.mode)
            self.workers = [Worker(self.catalog.source), target]

    def __enter__(self) -> "Session":
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        if not self.workers or self.setting.measured:
            return
        source, target = self.workers
        target.launch()
        sources = source.describe(self.catalog.operator_of)
        targets = target.describe({each.target: None for each in self.catalog.mappings if each.target})
        if sources.keys() - self.catalog.source.signatures.keys():
            validate(self.catalog.mappings, sources, {})
        self.setting = Setting(source.environment, target.environment, sources, targets, True)

    def close(self) -> None:
        for worker in self.workers:
            worker.close()

    def run(
        self,
        mapping: Mapping,
        cases: Sequence[Case],
        against: Sequence[Call] | None = None,
        alone: bool = False,
    ) -> list[Trial]:
        """`against` gives each case a target call in place of the translation; only faults then apply."""
        described = [(case, self.setting.features(mapping, case)) for case in cases]
        return self.run_described(mapping, described, against, alone)

    def run_described(
        self,
        mapping: Mapping,
        described: Sequence[tuple[Case, Features]],
        against: Sequence[Call] | None = None,
        alone: bool = False,
    ) -> list[Trial]:
        with np.errstate(all="ignore"):
            cases, features = [case for case, _ in described], [each for _, each in described]
            calls = [*against] if against else list(map(self.setting.translate, features))
            trials = [Trial(case, call, "unavailable") for case, call in zip(cases, calls, strict=True)]
            rules = [rule for rule in self.setting.rules(mapping) if not against or rule.role == "fault"]
            ready = [(trial, each) for trial, each in zip(trials, features, strict=True) if trial.target_call]
            if not ready:
                return trials
            if not self.workers:
                return [documented_trial(t.case, t.target_call, f, rules) for t, f in ready if t.target_call]
            self._execute(ready, alone, self.setting.unsafe_conditions(mapping))
            for trial, each in ready:
                judge(trial, each, rules, self.setting.shares_faults)
                each.elements = None  # frees the oracle's windows
                each.clear()
        return trials

    def _execute(self, ready: list[tuple[Trial, Features]], alone: bool, unsafe: list[Expression]) -> None:
        source_jobs, target_jobs = [], []
        for trial, features in ready:
            case, operator = trial.case, features.mapping.operator
            if case.backward and self.options.backward and self.catalog.target.spec.backward:
                named = [(name, features.given.get(name)) for name in operator.gradients]
                trial.gradients = [
                    (name, each.name)
                    for name, each in named
                    if isinstance(each, Ref) and is_floating(case.tensors[each.name])
                ]
            isolated = alone or any(each.holds(features) for each in unsafe)
            source_jobs.append(Job(case.call, case.tensors, [name for _, name in trial.gradients], isolated))
        for (trial, _), job, run in zip(ready, source_jobs, self.workers[0].run(source_jobs), strict=True):
            assert trial.target_call
            trial.source = run
            gradients = job.gradients if run.forward.computed else []
            isolated = alone or (job.alone and self.setting.shares_faults)
            target_jobs.append(Job(trial.target_call, job.tensors, gradients, isolated))
        for (trial, _), run in zip(ready, self.workers[1].run(target_jobs), strict=True):
            trial.target = run
