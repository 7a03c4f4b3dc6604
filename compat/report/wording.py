"""The words that every view uses for kinds, sides, rules and names."""

import re
from collections.abc import Sequence

from compat.check.results import CheckResult
from compat.check.session import Setting
from compat.check.trial import Difference
from compat.spec.model import Rule, starts_with_phrase

SILENT_KINDS = ("values", "indices", "ties", "gradient", "shape", "dtype")
KIND_LABELS = {
    "values": "wrong values",
    "indices": "wrong indices",
    "ties": "other tie",
    "gradient": "wrong gradient",
    "shape": "wrong shape",
    "dtype": "other dtype",
    "crash": "crashes",
    "timeout": "hangs",
    "refuses": "refuses",
    "accepts": "accepts",
}


def printable(text: str) -> str:
    """Control characters could rewrite the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def kind_label(kind: str, phase: str = "forward") -> str:
    return KIND_LABELS[kind] + (" backward" if phase == "backward" and kind != "gradient" else "")


def short_name(api: str) -> str:
    """Without the package, and with F for the functional module."""
    return re.sub(r"\bnn\.functional\.", "F.", api.partition(".")[2] or api)


def side_names(setting: Setting) -> dict[str, str]:
    source, target = setting.source.framework, setting.target.framework
    return names_by_device(setting) or {"source": source, "target": target if target != source else "target"}


def names_by_device(setting: Setting) -> dict[str, str] | None:
    """For one framework on two devices."""
    sides = {"source": setting.source, "target": setting.target}
    if not setting.shares_faults or setting.target.is_on(setting.source.device):
        return None
    return {side: f"{each.framework} {each.device.upper()}" for side, each in sides.items()}


def departure(departs: Sequence[str], setting: Setting) -> str:
    names = [side_names(setting)[side] for side in departs]
    return f"{' and '.join(names)} depart{'s' * (len(names) == 1)} from the oracle" if names else ""


def condition_words(rule: Rule) -> str:
    """A clause that starts with `when`, `unless` or `always`."""
    if not (rule.words or rule.holds or rule.when or rule.where):
        return "always"
    words = re.sub(r"\{(\w+)\}", r"\1", rule.words or (rule.holds.text if rule.holds else rule.condition))
    return f"{'unless' if rule.holds else 'when'}{',' * starts_with_phrase(words)} {words}"


def extent(difference: Difference) -> str:
    """How much of the result differs, or else the message."""
    if difference.mask is None:
        return difference.message
    things = {"output": "values", "indices": "indices"}.get(
        difference.part, f"gradients of {difference.part}"
    )
    count, total = int(difference.mask.sum()), difference.mask.size
    amount = f"{count} of {total}" if total <= 100 or count * 100 < total else f"{difference.share:.0%} of"
    finite = 0 < difference.error < float("inf")
    return f"{amount} {things} differ{'s' * (count == 1)}" + (
        f", by up to {difference.error:.2g}" if finite else ""
    )


def environment_line(setting: Setting) -> str:
    basis = "" if setting.measured else "; documented, not measured"
    return f"{setting.source} against {setting.target}{basis}"


def untested_versions(result: CheckResult) -> list[str]:
    """Why a run may have news although nothing is broken."""
    catalog, setting = result.catalog, result.setting
    lines = [
        f"The specs were tested with {tested}. What is different in {version} shows as news."
        for tested, version in setting.untested_versions(catalog)
    ]
    if not catalog.target.was_tested_on(setting.target):
        device = setting.target.device
        lines.append(f"The specs were not tested on {device}. What is different there shows as news.")
    return lines
