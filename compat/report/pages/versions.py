"""The environments that were measured, and the rules that hold in only some of them."""

from compat.check.pages.measurements import Measured, Measurement
from compat.report.pages.templating import code, listed, text
from compat.spec.model import Environment, Mapping, Rule


class Versions:
    def __init__(self, measurements: list[Measurement], mappings: list[Mapping]) -> None:
        self.mappings = {each.key: each for each in mappings}
        self.measurements = [m for m in measurements if m.measured and m.by_key.keys() & self.mappings.keys()]

    @property
    def rows(self) -> list[list[str]]:
        """A rule counts once for an operator, however many of its APIs show it."""
        rows = []
        for measurement in self.measurements:
            source, target = measurement.source, measurement.target
            own = [each for each in measurement.mappings if each.key in self.mappings]
            rules = {(self.mappings[each.key].operator.name, rule) for each in own for rule in each.rules}
            counts = (
                sum(each.verdict != "unavailable" for each in own),
                sum(each.cases for each in own),
                len(rules),
                sum(len(each.unexplained) for each in own),
            )
            environment = map(text, (target.version, target.device, target.mode, source.version))
            rows.append([*environment, *(f"{count:,}" for count in counts)])
        return rows

    @property
    def labels(self) -> list[str]:
        """They name the device and the mode only where that tells the measurements apart."""
        targets = [each.target for each in self.measurements]
        varying = [name for name in ("device", "mode") if len({getattr(t, name) for t in targets}) > 1]
        return [text(" ".join(str(getattr(t, name)) for name in ("version", *varying))) for t in targets]

    @property
    def changes(self) -> list[tuple[Rule, list[Mapping], list[str]]]:
        """The rules that some measurements reproduce and others do not."""
        grouped: dict[tuple[str, ...], tuple[Rule, list[Mapping], list[str]]] = {}
        found = [each.by_key for each in self.measurements]
        for key, mapping in self.mappings.items():
            for rule in mapping.rules.values():
                cells = [_seen(rule, each.get(key)) for each in found]
                if {"yes", "no"} <= set(cells):
                    grouped.setdefault((rule.id, rule.note, *cells), (rule, [], cells))[1].append(mapping)
        return list(grouped.values())

    def elsewhere(self, source: Environment, target: Environment) -> list[tuple[Rule, list[Mapping], str]]:
        """The rules for other environments that `changes` does not show, each with its scope."""
        shown = {(rule.id, each.key) for rule, mappings, _ in self.changes for each in mappings}
        grouped: dict[tuple[str, ...], tuple[Rule, list[Mapping], str]] = {}
        for key, mapping in self.mappings.items():
            for rule in mapping.rules.values():
                if not rule.is_active(source, target) and (rule.id, key) not in shown:
                    grouped.setdefault((rule.id, rule.note), (rule, [], scope(rule)))[1].append(mapping)
        return list(grouped.values())


def scope(rule: Rule) -> str:
    parts = [f"versions {code(rule.versions)}"] if rule.versions else []
    parts += [f"PyTorch {code(rule.source_versions)}"] if rule.source_versions else []
    parts += [text(listed(rule.devices, "or"))] if rule.devices else []
    return ", ".join(parts + ([f"{text(listed(rule.modes, 'or'))} mode"] if rule.modes else []))


def _seen(rule: Rule, measured: Measured | None) -> str:
    """A measurement that is older than a rule says nothing about it."""
    if measured and rule.id in measured.rules:
        return "yes"
    return "no" if measured and rule.id in measured.absent else "not run"
