"""The ranks and dtypes that each API takes, as a table and in prose."""

from collections import defaultdict
from dataclasses import dataclass, field

from compat.check.results import MappingResult
from compat.check.trial import Trial
from compat.report.pages.templating import code, listed
from compat.spec.model import Mapping
from compat.tensors import DTYPES, FLOATS

ALL, SOME, NONE, UNTRIED = "✓", "◐", "✗", "?"
OTHER_DTYPES = [each for each in DTYPES if each not in FLOATS]


@dataclass
class Support:
    api: str
    ranks: list[int] = field(default_factory=list)
    dtypes: dict[str, str] = field(default_factory=dict)  # a mark for each that was tried
    computed: set[str] = field(default_factory=set)  # the dtypes of any call, even of an empty input

    def marked(self, mark: str, among: list[str]) -> list[str]:
        return [each for each in among if self.dtypes.get(each) == mark]

    def row(self, side: str = "") -> list[str]:
        marks = [self.dtypes.get(each, UNTRIED) for each in FLOATS]
        groups = [
            f"{mark} {_names(names)}" for mark in (ALL, SOME) if (names := self.marked(mark, OTHER_DTYPES))
        ]
        rest = "; ".join(groups) or (NONE if self.marked(NONE, OTHER_DTYPES) else UNTRIED)
        return [code(self.api) + side, ", ".join(map(str, self.ranks)) or UNTRIED, *marks, rest]

    def lacks(self, source: "Support") -> list[str]:
        """What the source computes and this API never does, as phrases."""
        ranks = [rank for rank in source.ranks if self.ranks and rank not in self.ranks]
        never = [each for each in self.marked(NONE, list(DTYPES)) if each not in self.computed]
        dtypes = [each for each in never if source.dtypes.get(each) in (ALL, SOME)]
        if set(OTHER_DTYPES) <= set(never) and len(set(dtypes) - set(FLOATS)) > 1:
            dtypes = [*(each for each in dtypes if each in FLOATS), "integer"]
        phrases = [f"{listed((f'{rank}-D' for rank in ranks), 'or')} input"] if ranks else []
        return phrases + ([f"{listed(dtypes, 'or')} input"] if dtypes else [])


def _names(dtypes: list[str]) -> str:
    others = [each for each in OTHER_DTYPES if each not in dtypes]
    if len(others) < 3:
        return f"all but {listed(others)}" if others else "all"
    return ", ".join(dtypes).replace("int8, int16, int32, int64", "int8 to int64")


def measured_support(results: list[MappingResult], probes: dict[str, list[Trial]], side: str) -> Support:
    """The marks rest on the probes alone: which odd call gets through in a rare dtype is chance."""
    ranks, generated = set(), set()
    probed: dict[str, set[bool]] = defaultdict(set)
    for result in results:
        for rank, dtype, *computed in result.tally.support:
            if computed[side == "target"]:
                ranks.add(rank)
                generated.add(dtype)
        for trial in probes.get(result.mapping.key, []):
            if (run := getattr(trial, side)) and run.forward.status != "skipped":
                probed[trial.case.input.dtype.name].add(run.forward.computed)
                ranks |= {trial.case.input.ndim} if run.forward.computed else set()
    marks = {dtype: ALL if all(seen) else SOME if any(seen) else NONE for dtype, seen in probed.items()}
    return Support(getattr(results[0], side), sorted(ranks), marks, generated)


def documented_support(mapping: Mapping) -> Support:
    marks = {each: ALL if each in mapping.dtypes else NONE for each in DTYPES} if mapping.dtypes else {}
    return Support(str(mapping.target), mapping.ranks or [], marks)
