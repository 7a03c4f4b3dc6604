"""What a batch of trials adds up to. Tallies merge, so memory does not grow with the number of cases."""

import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from compat.cases.case import Case
from compat.check.trial import SIDES, Difference, Trial
from compat.spec.schema import KINDS
from compat.tensors import dtype_name


def _bulk(case: Case) -> tuple[int, int]:
    """How many unusual traits the tensors have, and how many elements."""
    shapes = [array.shape for array in case.tensors.values()]
    unusual = sum(0 in shape for shape in shapes) + (case.input.dtype != np.float32)
    return unusual, sum(math.prod(size or 1 for size in shape) for shape in shapes)


def case_size(case: Case) -> tuple[float, ...]:
    """Orders cases from the simplest."""
    unusual, elements = _bulk(case)
    text = str(case.call)
    digits = sum(map(int, filter(str.isdecimal, text)))
    return (unusual, elements, len(text), digits, case.backward, _untidiness(case) if elements <= 256 else 0)


def _untidiness(case: Case) -> float:
    with np.errstate(all="ignore"):
        values = np.concatenate([array.astype(np.float64).ravel() for array in case.tensors.values()])
        plain = abs(values) < 1000
        return float(4 * (~plain).sum() + (values[plain] % 1 != 0).sum() + (values[plain] * 4 % 1 != 0).sum())


def _outline(trial: Trial) -> tuple[float, ...]:
    """An example is best when it shows one thing, on a call that has a result."""
    outputs = trial.source.forward.outputs if trial.source else ()
    return (len(trial.causes()), any(each.size == 0 for each in outputs), *_bulk(trial.case))


def trial_size(trial: Trial) -> tuple[float, ...]:
    return (*_outline(trial), *case_size(trial.case))


@dataclass
class Finding:
    """The differences with one cause, and the smallest trial that shows it."""

    cause: str  # a rule's id, or the look of an unexplained difference
    explained: bool
    trial: Trial
    count: int = 1
    all_kinds: set[str] = field(default_factory=set)
    all_departs: set[str] = field(default_factory=set)
    ordinary: bool = True  # false if only unusual tensors showed it

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in KINDS if kind in self.all_kinds]

    @property
    def departs(self) -> list[str]:
        return [side for side in SIDES if side in self.all_departs]

    @property
    def rules(self) -> list[str]:
        return [self.cause] if self.explained else []

    @property
    def difference(self) -> Difference:
        """The most harmful one in the trial."""
        return min(self.trial.causes()[self.cause], key=lambda each: KINDS.index(each.kind))

    def merge(self, other: "Finding") -> None:
        self.count += other.count
        self.all_kinds |= other.all_kinds
        self.all_departs |= other.all_departs
        self.ordinary |= other.ordinary
        self.trial = smaller(self.trial, other.trial)


def smaller(held: Trial | None, new: Trial) -> Trial:
    """The earlier wins a tie, so that tallies merge to the same example however they are grouped."""
    if held and (outlines := (_outline(held), _outline(new)))[0] != outlines[1]:
        return held if outlines[0] < outlines[1] else new  # spares most trials the full comparison
    return held if held and trial_size(held) <= trial_size(new) else new


@dataclass
class Tally:
    states: Counter[str] = field(default_factory=Counter)
    findings: dict[str, Finding] = field(default_factory=dict)
    inside: Counter[str] = field(default_factory=Counter)  # by rule: the cases inside its condition
    hits: Counter[str] = field(default_factory=Counter)  # and those of them that really differ
    disproved: dict[str, Trial] = field(default_factory=dict)
    stopped: Trial | None = None  # has no kernel, although no rule says so
    support: Counter[tuple[int, str, bool, bool]] = field(
        default_factory=Counter
    )  # rank, dtype, computed by each
    gradients: int = 0  # cases whose gradients were compared
    unconfirmed: int = 0  # differences that went away in a fresh process
    off_oracle: dict[str, Finding] = field(default_factory=dict)  # PyTorch, where no fault explains it
    rough: int = 0  # cases that were compared without the oracle, for their size

    def add(self, trial: Trial) -> None:
        self.states[trial.state] += 1
        self.rough += trial.is_rough
        self.inside.update(trial.inside)
        self.hits.update({rule for each in trial.differences for rule in each.rules})
        for cause, differences in trial.causes().items():
            kinds, departs = (
                {each.kind for each in differences},
                {s for each in differences for s in each.departs},
            )
            ordinary = (cause in self.findings and self.findings[cause].ordinary) or trial.case.is_ordinary
            _merge(
                self.findings, Finding(cause, differences[0].explained, trial, 1, kinds, departs, ordinary)
            )
        for each in trial.source_departures:
            if not each.explained:
                _merge(self.off_oracle, Finding(each.cause, False, trial, 1, {each.kind}, {"source"}))
        for rule in trial.disproved:
            self.disproved[rule] = smaller(self.disproved.get(rule), trial)
        if trial.source and trial.target:
            computed = (trial.source.forward.computed, trial.target.forward.computed)
            self.support[(trial.case.input.ndim, dtype_name(trial.case.input.dtype), *computed)] += 1
            self.gradients += bool(trial.target.backward and trial.target.backward.computed)
            if trial.state == "unavailable" and not trial.unavailable_rule and computed[0]:
                self.stopped = smaller(self.stopped, trial)

    def merge(self, other: "Tally") -> None:
        for name in ("states", "inside", "hits", "support"):
            getattr(self, name).update(getattr(other, name))
        for name in ("findings", "off_oracle"):
            for finding in getattr(other, name).values():
                _merge(getattr(self, name), finding)
        for rule, trial in other.disproved.items():
            self.disproved[rule] = smaller(self.disproved.get(rule), trial)
        self.stopped = smaller(self.stopped, other.stopped) if other.stopped else self.stopped
        self.gradients += other.gradients
        self.unconfirmed += other.unconfirmed
        self.rough += other.rough


def _merge(findings: dict[str, Finding], new: Finding) -> None:
    if new.cause in findings:
        findings[new.cause].merge(new)
    else:
        findings[new.cause] = new
