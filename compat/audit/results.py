"""What an audit or a verification found. Reporters read nothing else."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from compat.audit.scan.files import Location
from compat.check.trial import Difference

Verdict = Literal["differs", "depends", "unchecked", "same"]
VERDICTS: tuple[Verdict, ...] = ("differs", "depends", "unchecked", "same")  # worst first
# What happens silently comes before what announces itself.
KINDS = (
    "values", "indices", "gradient", "ties", "shape", "dtype",
    "crash", "timeout", "refuses", "unavailable", "accepts"
)  # fmt: skip


@dataclass
class Answer:
    """What is known of one call, wherever it stands."""

    verdict: Verdict
    basis: str = ""  # measured, specs (predicted from the rules) or documented
    kinds: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)  # a sentence for each
    condition: str | None = None  # of `depends`: when it differs
    reason: str | None = None  # of `unchecked`
    input: str | None = None  # on which `difference` was seen
    difference: Difference | None = None
    cases: int = 0  # that were run
    differing: int = 0  # of those, where the shapes were generated
    translation: str | None = None
    fix: str | None = None
    fix_evidence: str | None = None
    warnings: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


@dataclass
class Site:
    file: str
    line: int
    api: str
    code: str
    answer: Answer
    cell: int | None = None
    line_on_disk: int = 0  # differs from `line` in a notebook
    original: str | None = None  # of a port's call: the call that it stands for
    original_at: str | None = None
    suppressed: str | None = None  # why it does not count

    @property
    def place(self) -> str:
        return str(Location(self.file, self.cell or 0, self.line))


@dataclass
class Audit:
    command: Literal["audit", "verify"]
    target: str
    environment: dict[str, Any]
    sites: list[Site]
    files: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)
    other_calls: int = 0
    caveats: dict[str, list[str]] = field(
        default_factory=dict
    )  # an unusual input -> the APIs that differ on it
    notices: list[str] = field(default_factory=list)

    @property
    def counted(self) -> list[Site]:
        return [site for site in self.sites if not site.suppressed]

    def counts(self) -> dict[str, int]:
        verdicts = Counter(site.answer.verdict for site in self.counted)
        suppressed = len(self.sites) - len(self.counted)
        return {verdict: verdicts[verdict] for verdict in VERDICTS} | {"suppressed": suppressed}

    def fails(self, fail_on: str) -> bool:
        """`fail_on` is the mildest verdict that fails, or `never`."""
        if fail_on == "never":
            return False
        failing = VERDICTS[: list[str](VERDICTS).index(fail_on) + 1]
        unread = fail_on == "unchecked" and bool(self.unreadable)
        return unread or any(site.answer.verdict in failing for site in self.counted)


def by_severity(kinds: set[str]) -> list[str]:
    return [kind for kind in KINDS if kind in kinds]
