"""The results of `discover` as JSON, and as a spec."""

from typing import Any

import yaml

from compat.check.discover.proposals import Proposal
from compat.check.discover.running import Discovery
from compat.check.session import Setting
from compat.report.records import MAX_PRINTED_ELEMENTS, envelope


class SpecDumper(yaml.SafeDumper):
    """The style of the shipped specs: indented lists, and those of plain values on one line."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        return super().represent_sequence(tag, sequence, not any(isinstance(each, dict) for each in sequence))


def spec_text(discoveries: list[Discovery]) -> str:
    """The confirmed proposals, as a file that `--specs` reads."""
    mappings = [{"source": d.source, "target": d.target} | d.terms for d in discoveries if d.terms]
    return yaml.dump({"mappings": mappings}, Dumper=SpecDumper, sort_keys=False, width=1000)


def discover_record(discoveries: list[Discovery], setting: Setting) -> dict[str, Any]:
    mappings = [
        {
            "source": each.source,
            "target": each.target,
            "cases": each.cases,
            "proposals": list(map(_proposal_record, each.proposals)),
            "new_unexplained": each.new_unexplained,
            "still_unexplained": each.still_unexplained,
        }
        for each in discoveries
    ]
    return envelope(setting) | {"mappings": mappings, "yaml": spec_text(discoveries)}


def _proposal_record(proposal: Proposal) -> dict[str, Any]:
    case = proposal.trial.case
    small = sum(array.size for array in case.tensors.values()) <= MAX_PRINTED_ELEMENTS
    return proposal.look._asdict() | {
        "rule": proposal.rule,
        "condition": proposal.condition,
        "count": proposal.count,
        "precision": proposal.precision,
        "recall": proposal.recall,
        "confirmed": proposal.confirmed,
        "departs": list(proposal.difference.departs),
        "message": proposal.difference.message or None,
        "case": case.to_json() if small else None,
    }
