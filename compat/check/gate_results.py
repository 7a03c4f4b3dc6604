"""The result of the gate, which the terminal, JSON, JUnit and Markdown views read."""

from dataclasses import dataclass, field
from typing import Literal

from compat.check.baseline import Accepted, Baseline
from compat.check.gate_symptoms import needs_backward
from compat.check.results import CheckResult, MappingResult
from compat.check.trial import Difference, Trial

Change = Literal["stopped", "new", "kind", "spread", "gone"]


@dataclass(frozen=True)
class Failure:
    change: Change
    summary: str  # one sentence
    trial: Trial | None = None  # the smallest case
    symptom: str | None = None
    rule: str | None = None
    difference: Difference | None = None
    about_gradients: bool = False  # for a rule, which has neither a symptom nor a difference to say so

    @property
    def phase(self) -> str:
        if self.difference:
            return self.difference.phase
        return "backward" if self.about_gradients or needs_backward(self.symptom or "") else "forward"


@dataclass
class GatedMapping:
    checked: MappingResult
    accepted: Accepted
    failures: list[Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def accepted_count(self) -> int:
        accepted = self.accepted
        return len(accepted.entries) + len(accepted.stale) + len(accepted.narrower) + accepted.not_running


@dataclass
class GateResult:
    check: CheckResult
    mappings: list[GatedMapping]
    updated: Baseline | None = None

    @property
    def failures(self) -> list[tuple[GatedMapping, Failure]]:
        return [(each, failure) for each in self.mappings for failure in each.failures]

    @property
    def ok(self) -> bool:
        return not self.failures
