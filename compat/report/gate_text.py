"""The words and the JSON of the gate, which its views share."""

from collections import Counter
from typing import Any

from compat.check.gate_results import Change, Failure, GatedMapping, GateResult
from compat.report.records import check_record, example_record
from compat.report.wording import counted, kind_label

CHANGES: dict[Change, str] = {
    "stopped": "stopped running",
    "new": "new difference",
    "kind": "changed kind",
    "spread": "changed spread",
    "gone": "no longer reproduces",
}


def subject(failure: Failure) -> str:
    """What changed, in a few words."""
    kind = kind_label(failure.difference.kind, failure.phase) if failure.difference else None
    return ", ".join(filter(None, (kind, failure.rule))) or failure.symptom or "the mapping"


def headline(result: GateResult) -> str:
    if not result.ok:
        changes = Counter(failure.change for _, failure in result.failures)
        found = ", ".join(f"{label} ({changes[name]})" for name, label in CHANGES.items() if changes[name])
        return f"The gate failed: {found}."
    accepted = counted(sum(each.accepted_count for each in result.mappings), "finding")
    if result.updated:
        return f"The baseline now accepts {accepted} in these mappings."
    if not any(ran(each, result) for each in result.mappings):
        return "The gate has nothing to compare: none of these mappings runs here."
    if any(each.accepted_count for each in result.mappings):
        return f"The gate passed. The baseline accepts {accepted}."
    return "The gate passed."


def ran(gated: GatedMapping, result: GateResult) -> bool:
    return result.check.setting.measured and gated.checked.verdict != "unavailable"


def totals(result: GateResult) -> str:
    running = sum(ran(each, result) for each in result.mappings)
    idle = len(result.mappings) - running
    cases = f"{counted(result.check.cases, 'case')}, seed {result.check.options.seed}"
    return f"{cases}: {counted(running, 'mapping')} compared" + (f", {idle} not run here." if idle else ".")


def example(failure: Failure, result: GateResult) -> dict[str, Any]:
    """The keys `target_call`, `case` and `script`."""
    if not failure.trial:
        return dict.fromkeys(("target_call", "case", "script"))
    return example_record(failure.trial, result.check.catalog, result.check.setting, failure.phase)


def gate_record(result: GateResult) -> dict[str, Any]:
    record = check_record(result.check)
    record["ok"] = result.ok
    for mapping, gated in zip(record["mappings"], result.mappings, strict=True):
        mapping["accepted"], mapping["warnings"] = gated.accepted_count, gated.warnings
        mapping["failures"] = [
            {"change": each.change, "summary": each.summary, "symptom": each.symptom, "rule": each.rule}
            | example(each, result)
            for each in gated.failures
        ]
    return record
