"""The support matrix. It reads the stored measurement, so a run of one operator keeps the other rows."""

from collections.abc import Iterable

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
        self.names = words.names(self.catalog, self.setting)
        # An empty column would claim that gradients agree.
        self.backward = result.options.backward and self.catalog.target.spec.backward
        self.kinds = {name: kinds for name, kinds in COLUMNS.items() if self.backward or name != "Gradient"}
        self.columns = [*self.kinds, f"{text(self.names['source'])} wrong"]
        self.versions = Versions(measured, self.catalog.mappings)
        self.cases = sum(each.cases for each in current.mappings)
        pairs = _pooled([(self.catalog.by_key[each.key], each) for each in current.mappings])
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
        """Source APIs, by the sign of their preferred counterpart."""
        preferred = {each.source: each for _, each in reversed(self.shown)}
        signs = [words.verdict_sign(each) for each in preferred.values()] + [words.ABSENT] * len(
            self.unmapped
        )
        return {each: signs.count(each) for each in words.SIGNS if each in signs}

    @property
    def rows(self) -> list[list[str]]:
        """The mappings of an operator share a row if they have the same marks."""
        alike: dict[tuple[str, ...], list[Mapping]] = {}
        for mapping, each in self.shown:
            absent = each.verdict == "unavailable"
            reason = words.why_unavailable(mapping, each, self.current) if absent else ""
            marks = [""] * len(self.columns) if absent else self._marks(each)
            alike.setdefault((mapping.operator.name, words.verdict_sign(each), reason, *marks), []).append(
                mapping
            )
        rows = []
        for (operator, sign, reason, *marks), mappings in alike.items():
            targets = _names(each.target for each in mappings)
            counterpart = f"{targets} ({reason})" if targets and reason else targets or text(reason)
            rows.append(
                [sign, f"[{_names(each.source for each in mappings)}]({operator}.md)", counterpart, *marks]
            )
        return rows

    def _marks(self, measured: Measured) -> list[str]:
        found, ordinary = words.kinds_found(measured), words.kinds_found(measured, ordinary_only=True)
        seen = [(ordinary & {*kinds}, found & {*kinds}) for kinds in self.kinds.values()]
        seen.append(({*measured.faults} - {*measured.unusual}, {*measured.faults}))
        return ["●" if ordinarily else "○" if at_all else "" for ordinarily, at_all in seen]


def _pooled(pairs: list[tuple[Mapping, Measured]]) -> list[tuple[Mapping, Measured]]:
    """One mapping can miss a rare cause on ordinary input by chance, so all of an operator's count."""
    ordinary = {
        (mapping.operator.name, cause)
        for mapping, each in pairs
        for cause in (*each.rules, *each.faults)
        if cause not in each.unusual
    }
    pooled = []
    for mapping, each in pairs:
        unusual = [cause for cause in each.unusual if (mapping.operator.name, cause) not in ordinary]
        pooled.append((mapping, each.model_copy(update={"unusual": unusual})))
    return pooled


def _names(apis: Iterable[str | None]) -> str:
    return ", ".join(code(short_name(api)) for api in dict.fromkeys(apis) if api)
