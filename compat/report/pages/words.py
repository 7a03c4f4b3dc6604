"""The signs and phrases that the pages and the index share."""

import re
from collections.abc import Iterable

from compat.check.pages.measurements import Measured, Measurement
from compat.check.session import Setting
from compat.report.pages.templating import code, text
from compat.report.wording import SILENT_KINDS, names_by_device
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping, Rule

SIGNS = SILENT, CRASH, LOUD, UNUSUAL, FAULT, SAME, ABSENT = "🔴", "💥", "🟡", "🟣", "🔵", "🟢", "⚪"
EFFECTS = {
    "values": "Other values",
    "indices": "Other indices",
    "ties": "Another index of an equal maximum",
    "gradient": "Another gradient",
    "shape": "Another shape",
    "dtype": "Another dtype",
    "crash": "Crash",
    "timeout": "Hang",
    "refuses": "Refused",
    "accepts": "Accepted",
}


def names(catalog: Catalog, setting: Setting) -> dict[str, str]:
    source, target = catalog.source.spec.title, catalog.target.spec.title
    by_title = {"source": source, "target": target if target != source else f"target {target}"}
    return names_by_device(setting) or by_title


def sign(kinds: Iterable[str]) -> str:
    """Of the most harmful kind."""
    kinds = set(kinds)
    return SILENT if kinds & set(SILENT_KINDS) else CRASH if kinds & {"crash", "timeout"} else LOUD


def kinds_found(measured: Measured, ordinary_only: bool = False) -> set[str]:
    """Without the faults of the source."""
    hidden = measured.unusual if ordinary_only else []
    found = [kinds for rule, kinds in measured.rules.items() if rule not in hidden] + measured.unexplained
    return {kind for kinds in found for kind in kinds}


def verdict_sign(measured: Measured) -> str:
    if kinds := kinds_found(measured, ordinary_only=True):
        return sign(kinds)
    if measured.rules:
        return UNUSUAL
    return FAULT if measured.faults else SAME if measured.verdict == "same" else ABSENT


def why_unavailable(mapping: Mapping, measured: Measured, measurement: Measurement) -> str:
    if not mapping.target:
        return "no counterpart"
    if not measurement.measured:
        return "not run"
    return f"does not run on {text(measurement.target.device)}" if measured.cases else "not in this version"


def clause(rule: Rule) -> str:
    """The condition in words. For a limit, it is the condition that must hold."""
    if rule.words:
        return text(re.sub(r"`?\{(\w+)\}`?", r"`\1`", rule.words))
    if rule.holds:
        return code(rule.holds.text)
    parts = [code(rule.when.text)] if rule.when else []
    return ", and ".join(parts + ([f"an output element has {code(rule.where.text)}"] if rule.where else []))
