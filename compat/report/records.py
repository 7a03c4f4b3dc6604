"""The JSON of `list`, `check` and `try`. Fields are only ever added."""

import math
from dataclasses import asdict
from typing import Any

from compat.check.results import CheckResult, MappingResult, TryResult
from compat.check.scripts import script
from compat.check.session import Setting
from compat.check.tally import Finding
from compat.check.trial import Difference, Trial
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping

SCHEMA = 1
MAX_PRINTED_ELEMENTS = 20_000  # of a case whose values are written out


def envelope(setting: Setting) -> dict[str, Any]:
    environment = {"source": asdict(setting.source), "target": asdict(setting.target)}
    return {"schema": SCHEMA, "environment": environment | {"measured": setting.measured}}


def list_record(mappings: list[Mapping], setting: Setting) -> dict[str, Any]:
    return envelope(setting) | {
        "mappings": [
            {
                "source": each.source,
                "target": each.target,
                "op": each.operator.name,
                "rules": list(each.rules),
            }
            for each in mappings
        ]
    }


def check_record(result: CheckResult) -> dict[str, Any]:
    mappings = [_mapping_record(each, result) for each in result.mappings]
    run = {"ok": result.ok, "seed": result.options.seed, "backward": result.options.backward}
    return envelope(result.setting) | run | {"cases": result.cases, "mappings": mappings}


def _mapping_record(result: MappingResult, whole: CheckResult) -> dict[str, Any]:
    tally = result.tally
    return {
        "source": result.source,
        "target": result.target,
        "verdict": result.verdict,
        "cases": result.cases if whole.setting.measured else 0,
        "outcomes": dict(sorted(tally.states.items())),
        "findings": [_finding_record(each, result, whole) for each in result.findings],
        "stale": [rule.id for rule in result.stale],
        "disproved": sorted(result.disproved),
        "warnings": result.warnings,
        "source_off_oracle": sum(each.count for each in tally.off_oracle.values()),
    }


def _finding_record(finding: Finding, result: MappingResult, whole: CheckResult) -> dict[str, Any]:
    precision = result.precision(finding.cause)
    return {
        "kinds": finding.kinds,
        "rules": finding.rules,
        "departs": finding.departs,
        "note": result.mapping.rule(finding.cause).note if finding.explained else None,
        "code": result.mapping.rule(finding.cause).code if finding.explained else None,
        "count": finding.count,
        "precision": precision and round(precision, 4),
        **difference_record(finding.difference),
        **example_record(finding.trial, whole.catalog, whole.setting, finding.difference.phase),
    }


def difference_record(difference: Difference) -> dict[str, Any]:
    has_error = difference.mask is not None and 0 < difference.error < math.inf
    return {
        "phase": difference.phase,
        "part": difference.part,
        "message": difference.message or None,
        "share": None if difference.mask is None else difference.share,
        "error": difference.error if has_error else None,
    }


def example_record(
    trial: Trial, catalog: Catalog, setting: Setting, phase: str = "forward"
) -> dict[str, Any]:
    small = sum(array.size for array in trial.case.tensors.values()) <= MAX_PRINTED_ELEMENTS
    return {
        "target_call": trial.target_call and str(trial.target_call),
        "case": trial.case.to_json() if small else None,
        "script": script(catalog, setting, trial, phase == "backward") or None if small else None,
    }


def try_record(results: list[TryResult], catalog: Catalog, setting: Setting) -> dict[str, Any]:
    return envelope(setting) | {
        "results": [
            {
                "call": each.call,
                "source": each.mapping.source,
                "target": each.target,
                "target_call": each.trial.target_call and str(each.trial.target_call),
                "verdict": each.verdict,
                "outcome": each.trial.state,
                "measured": setting.measured,
                "rough": each.trial.is_rough,
                "kinds": each.kinds,
                "rules": each.rules,
                "codes": [code for rule in each.rules if (code := each.mapping.rule(rule).code) is not None],
                "departs": each.departs,
                "differences": [
                    {"kind": d.kind, "rules": d.rules if d.explained else [], "departs": list(d.departs)}
                    | difference_record(d)
                    for d in each.trial.differences
                ],
            }
            for each in results
        ]
    }
