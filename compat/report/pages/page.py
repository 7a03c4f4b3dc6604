"""What one operator's page says, ready for its template."""

from collections import Counter
from typing import Any

from compat.check.options import Options
from compat.check.pages.evidence import Evidence, Trap
from compat.check.pages.gather import Gathered
from compat.check.pages.measurements import Measurement
from compat.check.results import MappingResult
from compat.check.scripts import link
from compat.report.pages import tables, words
from compat.report.pages.section import Section
from compat.report.pages.templating import code, listed, text
from compat.report.parameters import parameter_rows
from compat.report.wording import counted, short_name, side_names
from compat.spec.model import Mapping
from compat.tensors import FLOATS


class Page:
    def __init__(self, gathered: Gathered, evidence: Evidence, measurements: list[Measurement]) -> None:
        result, self.evidence, self.fallback = gathered.result, evidence, gathered.fallback
        self.catalog, self.setting, self.options = result.catalog, result.setting, result.options
        self.backward = result.options.backward and self.catalog.target.spec.backward
        self.operator = self.catalog.operators[evidence.operator]
        self.names = side_names(self.setting) | {"title": self.catalog.target.spec.title}
        self.results = [each for each in result.mappings if each.mapping.operator is self.operator]
        self.running = [each for each in self.results if each.verdict != "unavailable"]
        if not self.setting.measured:
            self.running = [each for each in self.results if each.target]
        self.cases = sum(each.cases for each in self.results)
        self.current = next(each for each in measurements if each.target == self.setting.target)
        keys = [each.mapping.key for each in self.results]
        self.measurements = [each for each in measurements if each.measured and each.by_key.keys() & keys]
        self.versions = words.version_rows(self.measurements, keys)
        self.sections = [
            Section(number, topic, [self.catalog.by_key[key] for key in topic.mappings], self.names)
            for number, topic in enumerate(evidence.topics, 1)
        ]
        self.signs = Counter(each.sign for each in self.sections if each.topic.example)
        self.dtype_columns = list(FLOATS)

    @property
    def mapping_rows(self) -> list[list[str]]:
        ordered = sorted(self.results, key=lambda each: each not in self.running)
        return [
            [code(each.source), code(each.target) if each.target else "-", self._verdict(each)]
            + [f"{each.cases:,}"] * self.setting.measured
            for each in ordered
        ]

    def _verdict(self, result: MappingResult) -> str:
        if result.verdict == "unavailable":
            measured = self.current.by_key[result.mapping.key]
            return f"{words.ABSENT} {words.why_unavailable(result.mapping, measured, self.current)}"
        if result.verdict == "same":
            return f"{words.SAME} no difference found"
        kinds = [kind for finding in result.findings for kind in finding.kinds]
        return f"{words.sign(kinds)} {counted(len(result.findings), 'difference')}"

    @property
    def notes(self) -> list[str]:
        """What the specs say about whole mappings, each note once."""
        noted: dict[str, list[str]] = {}
        for each in self.results:
            gaps = [rule for rule in self.setting.rules(each.mapping) if rule.role == "unavailable"]
            for note in filter(None, [each.mapping.note, *(rule.note for rule in gaps)]):
                noted.setdefault(note, []).append(
                    code(short_name(each.target) if each.target else each.source)
                )
        return [f"{listed(dict.fromkeys(apis))}: {text(note)}" for note, apis in noted.items()]

    def signatures(self, result: MappingResult) -> list[dict[str, Any]]:
        found = []
        for side, api in (("source", result.source), ("target", result.target)):
            if signature := getattr(self.setting, f"{side}_signatures").get(api):
                address = link(getattr(self.catalog, side), str(api), getattr(self.setting, side).version)
                found.append(
                    {"api": api, "text": tables.signature_text(str(api), signature), "link": address}
                )
        return found

    @property
    def described(self) -> list[MappingResult]:
        """Those that run, and one for each source API that has none, so that its signature is shown."""
        covered = {each.source for each in self.running}
        return (
            self.running
            + list({r.source: r for r in reversed(self.results) if r.source not in covered}.values())[::-1]
        )

    def parameter_table(self, mapping: Mapping) -> list[list[str]]:
        return tables.parameter_table(mapping, self.setting)

    @property
    def source_support(self) -> dict[str, tables.Support]:
        apis = dict.fromkeys(each.source for each in self.running if self.setting.measured)
        probes = self.evidence.probes
        return {api: tables.support((r for r in self.running if r.source == api), probes, 0) for api in apis}

    @property
    def source_ranks(self) -> list[int]:
        return sorted({rank for seen in self.source_support.values() for rank in tables.ranks(seen)})

    @property
    def support_rows(self) -> list[list[str]]:
        if not self.setting.measured:
            known = [(str(each.target), tables.documented_support(each.mapping)) for each in self.running]
            return [tables.support_row(api, seen) for api, seen in known if seen]
        rows = []
        for api, seen in self.source_support.items():
            rows.append(tables.support_row(api, seen))
            for each in self.running:
                if each.source == api:
                    rows.append(
                        tables.support_row(str(each.target), tables.support([each], self.evidence.probes, 1))
                    )
        return rows

    def apis(self, section: Section) -> str:
        if len(section.mappings) == len(self.running) > 1:
            return "both" if len(self.running) == 2 else "all"
        return ", ".join(map(code, self.short_names(section.mappings)))

    def short_names(self, mappings: list[Mapping]) -> list[str]:
        """A target API that stands for several of the source's is named with its source."""
        uses = Counter(each.target for each in self.running)
        return [
            short_name(str(each.target))
            + (f" for {short_name(each.source)}" if uses[each.target] > 1 else "")
            for each in mappings
        ]

    def trap_notes(self, mapping: Mapping, trap: Trap) -> list[str]:
        rows = parameter_rows(mapping, self.setting)
        named = [(row.target.name, row) for row in rows if row.target and row.notes]
        return [
            f"{code(name)}: {text(' '.join(row.notes))}" for name, row in named if name in trap.parameters
        ]

    def trap_effect(self, trap: Trap) -> str:
        first = min(trap.wrong.differences, key=lambda each: trap.wrong.kinds.index(each.kind))
        if first.kind == "shape" and first.part == "output" and trap.wrong.source and trap.wrong.target:
            ours, theirs = (run.forward.outputs[0].shape for run in (trap.wrong.source, trap.wrong.target))
            if ours != theirs:
                return f"returns the shape {theirs} in place of {ours}"
        if first.kind == "refuses":
            return f"raises {text(first.message.partition(':')[0][:40])}"
        return (
            "crashes"
            if first.kind in ("crash", "timeout")
            else f"returns {words.EFFECTS[first.kind].lower()}"
        )

    @property
    def version_labels(self) -> list[str]:
        return [words.version_label(each, self.measurements) for each in self.measurements]

    @property
    def version_changes(self) -> list[list[str]]:
        """The rules that some measurements reproduce and others do not."""
        grouped: dict[tuple[str, ...], list[Mapping]] = {}
        for mapping in (each.mapping for each in self.results):
            found = [each.by_key.get(mapping.key) for each in self.measurements]
            for rule in (*mapping.rules.values(), *mapping.operator.faults.values()):
                cells = [
                    "not run"
                    if not each or each.verdict == "unavailable"
                    else "yes"
                    if rule.id in each.rules
                    else "no"
                    for each in found
                ]
                if {"yes", "no"} <= set(cells) and rule.role != "fault":
                    grouped.setdefault((f"{code(rule.id)}: {text(rule.note)}", *cells), []).append(mapping)
        return [
            [note, ", ".join(map(code, self.short_names(mappings))), *cells]
            for (note, *cells), mappings in grouped.items()
        ]

    @property
    def command(self) -> str:
        options, plain = self.options, Options()
        given = [
            f"--{name} {getattr(options, name)}"
            for name in ("target", "device", "mode", "seed", "cases")
            if getattr(options, name) != getattr(plain, name)
        ]
        return " ".join(
            ["opparity check", self.operator.name, *given, *["--no-backward"] * (not options.backward)]
        )
