"""What one operator's page says, ready for its template."""

from collections import Counter

from compat.check.options import Options
from compat.check.pages.evidence import Evidence, Trap
from compat.check.pages.measurements import Measurement
from compat.check.results import CheckResult, MappingResult
from compat.report.pages import words
from compat.report.pages.section import Section
from compat.report.pages.signatures import Signatures
from compat.report.pages.support import Support, documented_support, measured_support
from compat.report.pages.templating import code, listed, text
from compat.report.pages.versions import Versions
from compat.report.wording import counted, short_name
from compat.spec.model import Mapping
from compat.tensors import FLOATS


class Page:
    dtype_columns = FLOATS

    def __init__(self, result: CheckResult, evidence: Evidence, measurements: list[Measurement]) -> None:
        self.catalog, self.setting, self.options = result.catalog, result.setting, result.options
        self.evidence, self.operator = evidence, self.catalog.operators[evidence.operator]
        self.backward = result.options.backward and self.catalog.target.spec.backward
        self.names = words.names(self.catalog, self.setting)
        self.results = [each for each in result.mappings if each.mapping.operator is self.operator]
        self.running = [
            each
            for each in self.results
            if (each.verdict != "unavailable" if self.setting.measured else each.target)
        ]
        self.cases = sum(each.cases for each in self.results)
        self.current = next(each for each in measurements if each.target == self.setting.target)
        self.versions = Versions(measurements, [each.mapping for each in self.results])
        self.sections = [
            Section(number, topic, [self.catalog.by_key[key] for key in topic.mappings], self.names)
            for number, topic in enumerate(evidence.topics, 1)
        ]
        self.signs = Counter(each.sign for each in self.sections if each.topic.example)
        self.signatures = {
            each.mapping.key: Signatures(each.mapping, self.catalog, self.setting)
            for each in self._described()
        }

    def _described(self) -> list[MappingResult]:
        """Those that run, and the first of each source API that has none."""
        described = list(self.running)
        for result in self.results:
            if all(each.source != result.source for each in described):
                described.append(result)
        return described

    @property
    def mapping_rows(self) -> list[list[str]]:
        ordered = sorted(self.results, key=lambda each: each not in self.running)
        return [
            [code(each.source), code(each.target) if each.target else "-", self._verdict(each)]
            + [f"{each.cases:,}"] * self.setting.measured
            for each in ordered
        ]

    def _verdict(self, result: MappingResult) -> str:
        measured = self.current.by_key[result.mapping.key]
        if result.verdict == "differs":
            verdict = counted(
                len(result.findings), "difference" if self.setting.measured else "documented rule"
            )
        elif result.verdict == "same":
            verdict = "no difference found"
        else:
            verdict = words.why_unavailable(result.mapping, measured, self.current)
        kinds = words.kinds_found(measured)  # the sections below have the signs of all input
        return f"{words.sign(kinds) if kinds else words.verdict_sign(measured)} {verdict}"

    @property
    def notes(self) -> list[str]:
        """What the specs say about whole mappings and about missing kernels, each note once."""
        noted: dict[str, list[str]] = {}
        for each in self.results:
            gaps = [r.note for r in self.setting.rules(each.mapping) if r.role == "unavailable" and r.when]
            for note in filter(None, [each.mapping.note, *gaps]):
                noted.setdefault(note, []).append(code(short_name(each.target or each.source)))
        return [f"{listed(dict.fromkeys(apis))}: {text(note)}" for note, apis in noted.items()]

    def _support(self, source: str) -> tuple[Support, list[tuple[Mapping, Support]]]:
        own, probes = [each for each in self.running if each.source == source], self.evidence.probes
        if not self.setting.measured:
            return Support(source), [(each.mapping, documented_support(each.mapping)) for each in own]
        targets = [(each.mapping, measured_support([each], probes, "target")) for each in own]
        return measured_support(own, probes, "source"), targets

    @property
    def supports(self) -> list[tuple[Support, list[tuple[Mapping, Support]]]]:
        """Each source API with its counterparts."""
        return [self._support(api) for api in dict.fromkeys(each.source for each in self.running)]

    @property
    def support_rows(self) -> list[list[str]]:
        rows = []
        for source, targets in self.supports:
            rows += [source.row()] if source.ranks else []
            for _, each in targets:
                side = f" on {text(self.names['target'])}" if each.api == source.api else ""
                rows += [each.row(side)] if each.ranks or each.dtypes else []
        return rows

    @property
    def source_ranks(self) -> list[int]:
        return sorted({rank for source, _ in self.supports for rank in source.ranks})

    @property
    def gaps(self) -> list[str]:
        """A sentence for each group of APIs that lack the same ranks, dtypes and parameters."""
        grouped: dict[tuple[str, ...], list[Mapping]] = {}
        for source, targets in self.supports:
            for mapping, support in targets:
                absent = [code(name) for name, entry in mapping.parameters.items() if entry is None]
                lacks = support.lacks(source) + [f"{listed(absent, 'or')} argument"] * bool(absent)
                grouped.setdefault(tuple(lacks), []).append(mapping)
        named = [(self.short_names(mappings), lacks) for lacks, mappings in grouped.items() if lacks]
        return [
            f"{listed(names)} take{'s' * (len(names) == 1)} {listed(f'no {each}' for each in lacks)}."
            for names, lacks in named
        ]

    def apis(self, mappings: list[Mapping]) -> str:
        if len(mappings) > 1 and mappings == [each.mapping for each in self.running]:
            return "both" if len(mappings) == 2 else "all"
        return ", ".join(self.short_names(mappings))

    def short_names(self, mappings: list[Mapping]) -> list[str]:
        """A target API is named with its source, unless all the sources that it stands for are meant."""
        names = []
        for each in mappings:
            alike = [other.mapping for other in self.running if other.target == each.target]
            whose = "" if all(m in mappings for m in alike) else f" (for {code(short_name(each.source))})"
            names.append(code(short_name(str(each.target))) + whose)
        return list(dict.fromkeys(names))

    @property
    def traps(self) -> list[tuple[list[Mapping], Trap]]:
        """A trap that reads the same for several APIs is shown on the first."""
        alike: dict[tuple[object, ...], tuple[list[Mapping], Trap]] = {}
        for key, traps in self.evidence.traps.items():
            for trap in traps:
                notes = map(self.signatures[key].note_on, trap.parameters)
                reading = (trap.parameters, trap.positional, trap.wrong.kinds[0], *notes)
                alike.setdefault(reading, ([], trap))[0].append(self.catalog.by_key[key])
        return sorted(alike.values(), key=lambda pair: "refuses" in pair[1].wrong.kinds)

    @staticmethod
    def trap_effect(trap: Trap) -> str:
        assert trap.wrong.source and trap.wrong.target
        source, target, kind = trap.wrong.source.forward, trap.wrong.target.forward, trap.wrong.kinds[0]
        if not target.computed:
            return "crashes" if target.died else "raises an error"
        if (ours := source.outputs[0].shape) != (theirs := target.outputs[0].shape):
            return f"silently returns the shape {theirs} in place of {ours}"
        if len(source.outputs) != len(target.outputs):
            return (
                f"silently returns {counted(len(target.outputs), 'tensor')} in place of {len(source.outputs)}"
            )
        return f"silently returns {words.EFFECTS[kind].lower()}"

    @property
    def command(self) -> str:
        given = [
            f"--{name} {value}"
            for name in ("target", "device", "mode", "seed", "cases")
            if (value := getattr(self.options, name)) != getattr(Options, name)
        ]
        given += [] if self.options.backward else ["--no-backward"]
        return " ".join(["opparity check", self.operator.name, *given])
