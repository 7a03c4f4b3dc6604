"""The signs and phrases that the pages and the index share."""

import re
from collections.abc import Iterable, Sequence

from compat.check.pages.measurements import Measured, Measurement
from compat.report.pages.templating import code, text
from compat.report.wording import SILENT_KINDS
from compat.spec.model import Mapping, Rule

SILENT, CRASH, LOUD, SAME, ABSENT = "🔴", "💥", "🟡", "🟢", "⚪"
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


def sign(kinds: Iterable[str]) -> str:
    """Of the most harmful kind."""
    kinds = set(kinds)
    return SILENT if kinds & set(SILENT_KINDS) else CRASH if kinds & {"crash", "timeout"} else LOUD


def differences(measured: Measured) -> list[Sequence[str]]:
    """The kinds of each."""
    return [*measured.rules.values(), *measured.unexplained]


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


def version_label(measurement: Measurement, among: Sequence[Measurement]) -> str:
    """Names the device and the mode only where they tell the measurements apart."""
    parts = [measurement.target.version or "documented"]
    for name in ("device", "mode"):
        if len({getattr(each.target, name) for each in among}) > 1:
            parts.append(getattr(measurement.target, name))
    return text(" ".join(parts))


def version_rows(measurements: Sequence[Measurement], keys: Iterable[str]) -> list[list[object]]:
    """One row for each measurement that covers any of these mappings."""
    rows: list[list[object]] = []
    keys = set(keys)
    for each in measurements:
        if own := [measured for measured in each.mappings if measured.key in keys]:
            environment = (each.target.version, each.target.device, each.target.mode, each.source.version)
            counts = (
                sum(measured.verdict != "unavailable" for measured in own),
                sum(measured.cases for measured in own),
                sum(len(differences(measured)) for measured in own),
                sum(len(measured.unexplained) for measured in own),
            )
            rows.append([*map(text, environment), *(f"{count:,}" for count in counts)])
    return rows
