"""The support matrix. It reads the stored measurement, so a run of one operator keeps the other rows."""

from compat.check.pages.gather import has_page
from compat.check.pages.measurements import Measured, Measurement
from compat.check.results import CheckResult
from compat.report.pages import words
from compat.report.pages.templating import code, text
from compat.report.pages.versions import Versions
from compat.report.wording import short_name
from compat.spec.model import Mapping

INDEX = "README.md"
COLUMNS = {
    "Values": ("values", "indices", "ties"),
    "Gradient": ("gradient",),
    "Shape, dtype": ("shape", "dtype"),
    "Crash": ("crash", "timeout"),
    "Refused": ("refuses",),
    "Accepted": ("accepts",),
}


class Index:
    def __init__(self, result: CheckResult, current: Measurement, measured: list[Measurement]) -> None:
        self.catalog, self.setting = result.catalog, result.setting
        self.current = current
        self.names = words.names(self.catalog)
        # An empty column would claim that gradients agree.
        self.backward = result.options.backward and self.catalog.target.spec.backward
        self.kinds = {name: kinds for name, kinds in COLUMNS.items() if self.backward or name != "Gradient"}
        self.columns = [*self.kinds, f"{text(self.names['source'])} wrong"]
        self.versions = Versions(measured, self.catalog.mappings)
        self.cases = sum(each.cases for each in current.mappings)
        pairs = [(self.catalog.by_key[each.key], each) for each in current.mappings]
        paged = {mapping.operator.name for mapping, _ in pairs if has_page(mapping)}
        self.pairs = [(mapping, each) for mapping, each in pairs if mapping.operator.name in paged]
        self.unmapped = [mapping.source for mapping, _ in pairs if mapping.operator.name not in paged]
        # A counterpart that does not run would only dilute the row of one that does.
        running = {each.source for each in current.mappings if each.verdict != "unavailable"}
        first = {api: self.catalog.of_source(api)[0] for api in self.catalog.operator_of}
        self.shown = [
            (mapping, each)
            for mapping, each in self.pairs
            if each.verdict != "unavailable" or (each.source not in running and mapping is first[each.source])
        ]
        self.idle = [pair[0].target for pair in self.pairs if pair not in self.shown]

    @property
    def totals(self) -> dict[str, int]:
        """Source APIs, by the most harmful difference of their preferred counterpart."""
        preferred = {each.source: each for _, each in reversed(self.shown)}
        signs = [words.verdict_sign(each) for each in preferred.values()] + [words.ABSENT] * len(
            self.unmapped
        )
        return {each: signs.count(each) for each in words.SIGNS if each in signs}

    @property
    def rows(self) -> list[list[str]]:
        return [self._row(*pair) for pair in self.shown]

    def _row(self, mapping: Mapping, measured: Measured) -> list[str]:
        source = f"[{code(short_name(mapping.source))}]({mapping.operator.name}.md)"
        target = code(short_name(mapping.target)) if mapping.target else ""
        if measured.verdict == "unavailable":
            reason = words.why_unavailable(mapping, measured, self.current)
            return [
                words.ABSENT,
                source,
                f"{target} ({reason})" if target else text(reason),
                *[""] * len(self.columns),
            ]
        found = words.differences(measured)
        counts = [sum(bool({*each} & {*kinds}) for each in found) for kinds in self.kinds.values()]
        counts.append(len(measured.faults))
        return [
            words.verdict_sign(measured),
            source,
            target,
            *(f"**{count}**" if count else "·" for count in counts),
        ]
