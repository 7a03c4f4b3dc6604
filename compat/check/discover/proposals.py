"""A lead, written as a spec would have it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from compat.check.discover.learning import REFUSAL, Lead
from compat.check.discover.observing import Look
from compat.check.trial import Difference, Trial
from compat.spec.merging import add_to_mapping
from compat.spec.model import Mapping, Rule
from compat.spec.schema import Terms

GOOD_PRECISION = 0.9
NOTES = {
    "values": "The values differ.",
    "indices": "The indices differ.",
    "ties": "The index names another of the equal maxima.",
    "gradient": "The gradient of {part} differs.",
    "shape": "The shape differs.",
    "dtype": "The dtype of the {part} differs.",
    "crash": "The {phase} pass crashes.",
    "timeout": "The {phase} pass hangs.",
    "refuses": "The {phase} pass is refused.",
    "accepts": "PyTorch refuses the call, and the target computes a result.",
}


@dataclass
class Proposal:
    look: Look
    trial: Trial  # the smallest that shows it
    count: int  # of the cases that it was learnt from
    terms: dict[str, Any]  # for a mapping of a spec; empty where no condition was found
    rule: str | None = None
    condition: str | None = None
    # The rest is counted on new cases.
    inside: int = 0
    hits: int = 0
    explains: int = 0
    misses: int = 0  # differences with the same cause that no proposal explains
    disproved: bool = False

    @property
    def difference(self) -> Difference:
        return next(
            each for each in self.trial.differences if Look.of(each) == self.look and not each.explained
        )

    @property
    def precision(self) -> float | None:
        return self.hits / self.inside if self.inside else None

    @property
    def recall(self) -> float | None:
        return self.explains / (self.explains + self.misses) if self.explains + self.misses else None

    @property
    def confirmed(self) -> bool:
        return bool(self.explains) and (self.precision or 0) >= GOOD_PRECISION and not self.disproved


def propose(mapping: Mapping, lead: Lead, trial: Trial, taken: set[str | None]) -> Proposal:
    """`taken` holds the ids that are in use."""
    proposal = Proposal(lead.look, trial, int(lead.cases.sum()), {})
    if lead.condition:
        proposal.terms = lead.declaration or _terms(lead, taken)
        (rule,) = rules_of(mapping, proposal.terms)
        proposal.rule = rule.id
        atoms = " and ".join(each.text for each in lead.condition.atoms)
        proposal.condition = atoms or rule.condition
    return proposal


def rules_of(mapping: Mapping, terms: dict[str, Any]) -> list[Rule]:
    """Read as a spec is read, so that what is tested is what is printed."""
    blank = Mapping(mapping.operator, mapping.source, mapping.target, mapping.place)
    add_to_mapping(blank, Terms.model_validate(terms), mapping.place)
    return list(blank.rules.values())


def merged_terms(proposals: Iterable[Proposal]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for proposal in proposals:
        for key, value in proposal.terms.items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return {key: merged[key] for key in Terms.model_fields if key in merged}


def _terms(lead: Lead, taken: set[str | None]) -> dict[str, Any]:
    assert lead.condition
    atoms, look = lead.condition.atoms, lead.look
    note = NOTES[look.kind].format(**look._asdict())
    if (
        look == REFUSAL
        and atoms
        and not lead.condition.false_alarms
        and not any(a.per_element for a in atoms)
    ):
        holds = " or ".join(each.opposite for each in atoms)
        return {
            "requires": {_rule_id([], holds, taken): {"holds": holds, "note": "Other calls are refused."}}
        }
    entry = {
        "kind": look.kind,
        "phase": look.phase if look.phase == "backward" and look.kind != "gradient" else None,
        "part": look.part if look.kind in ("gradient", "dtype") else None,
        "when": " and ".join(each.text for each in atoms if not each.per_element),
        "where": " and ".join(each.text for each in atoms if each.per_element),
        "gives": lead.gives,
        "note": note,
    }
    rule_id = _rule_id([look.kind], " ".join(each.text for each in atoms), taken)
    return {"differences": {rule_id: {key: value for key, value in entry.items() if value}}}


def _rule_id(start: list[str], condition: str, taken: set[str | None]) -> str:
    filler = ("any", "all", "not", "or", "is", "abs")
    words = [word for word in re.findall(r"\b[a-z]\w*", condition.lower()) if word not in filler]
    stem = "-".join(list(dict.fromkeys(start + words))[:3]).replace("_", "-") or "limit"
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return next(each for each in (stem, *numbered) if each not in taken)
