"""The result of a check, which the terminal, the gate and the docs all read."""

from dataclasses import dataclass

from compat.check.options import Options
from compat.check.session import Setting
from compat.check.tally import Finding, Tally
from compat.check.trial import Trial, Verdict
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping, Rule
from compat.spec.schema import KINDS


@dataclass
class MappingResult:
    mapping: Mapping
    tally: Tally
    expected: list[Rule]  # the rules that this run should reproduce

    @property
    def source(self) -> str:
        return self.mapping.source

    @property
    def target(self) -> str | None:
        return self.mapping.target

    @property
    def cases(self) -> int:
        return self.tally.states.total() - self.tally.states["skipped"]

    @property
    def verdict(self) -> Verdict:
        """`same` needs a case that both sides computed."""
        return "differs" if self.tally.findings else "same" if self.tally.states["same"] else "unavailable"

    @property
    def findings(self) -> list[Finding]:
        """Silently wrong values first."""
        return sorted(
            self.tally.findings.values(), key=lambda f: (KINDS.index(f.kinds[0]), f.explained, f.cause)
        )

    @property
    def unexplained(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.explained]

    @property
    def stale(self) -> list[Rule]:
        """The rules that no case reproduces. A list of ranks or dtypes that PyTorch shares is not one."""
        if self.verdict == "unavailable":
            return []
        unseen = [rule for rule in self.expected if not self.tally.hits[rule.id]]
        return [rule for rule in unseen if rule.id not in self.disproved and not rule.implicit]

    @property
    def disproved(self) -> dict[str, Trial]:
        """For each limit that a case breaks without a refusal, the smallest such trial."""
        return self.tally.disproved

    @property
    def ok(self) -> bool:
        return not (self.unexplained or self.stale or self.disproved)

    @property
    def warnings(self) -> list[str]:
        """The cases that the verdict says less about than about the others."""
        counts = {
            "gave no result on either side, or were skipped": self.tally.states["skipped"],
            "differed at first, but not when repeated in a fresh process": self.tally.unconfirmed,
            "got a rough comparison, being too large for the oracle": self.tally.rough,
        }
        return [f"{count:,} of its cases {what}." for what, count in counts.items() if count]

    def precision(self, rule_id: str) -> float | None:
        """Of the cases inside the rule's condition, the share that really differ."""
        inside = self.tally.inside[rule_id]
        return self.tally.hits[rule_id] / inside if inside else None


@dataclass
class CheckResult:
    catalog: Catalog
    options: Options
    setting: Setting
    mappings: list[MappingResult]

    @property
    def cases(self) -> int:
        return sum(each.cases for each in self.mappings) if self.setting.measured else 0

    @property
    def ok(self) -> bool:
        """Whether the specs explain all that was found, and all that they say was found."""
        return all(each.ok for each in self.mappings)


@dataclass
class TryResult:
    """One call on one mapping."""

    call: str
    mapping: Mapping
    trial: Trial
    translated: bool = True  # false where the user wrote the target's call

    @property
    def target(self) -> str | None:
        return self.trial.target_call.api if self.trial.target_call else self.mapping.target

    @property
    def verdict(self) -> Verdict:
        return self.trial.verdict

    @property
    def kinds(self) -> list[str]:
        return self.trial.kinds

    @property
    def rules(self) -> list[str]:
        return self.trial.rules

    @property
    def departs(self) -> list[str]:
        return self.trial.departs
