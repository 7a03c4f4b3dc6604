"""The tables of a page that say what each API takes."""

from collections.abc import Iterable

from compat.check.results import MappingResult
from compat.check.session import Setting
from compat.check.trial import Trial
from compat.report.pages.templating import code, listed, text
from compat.report.parameters import parameter_rows
from compat.spec.calls import Parameter, Signature
from compat.spec.model import Mapping
from compat.tensors import DTYPES, FLOATS

Support = dict[int | str, bool]  # whether any call was computed, for each rank and dtype that was tried


def signature_text(api: str, signature: Signature) -> str:
    def group(parameters: tuple[Parameter, ...]) -> str:
        positional = [str(each) for each in parameters if not each.keyword_only]
        keywords = [str(each) for each in parameters if each.keyword_only]
        return f"({', '.join(positional + ['*'] * bool(keywords) + keywords)})"

    return api + "".join(group(each) for each in (signature.init, signature.call) if each is not None)


def parameter_table(mapping: Mapping, setting: Setting) -> list[list[str]]:
    """In the layout of MindSpore's own difference pages."""
    rows, table = parameter_rows(mapping, setting), []
    for category, is_input in (("Parameter", False), ("Input", True)):
        own = [row for row in rows if row.is_input == is_input]
        for number, row in enumerate(own, 1):
            single = is_input and len(own) == 1
            table.append(
                [
                    "" if number > 1 else category + "s" * (not single),
                    "Single input" if single else f"{category} {number}",
                    *(code(each.name) if each else "-" for each in (row.source, row.target)),
                    text(" ".join(row.notes)) or "-",
                ]
            )
    return table


def support(results: Iterable[MappingResult], probes: dict[str, list[Trial]], side: int) -> Support:
    """`side` is 0 for the source and 1 for the target."""
    seen: Support = {}
    for result in results:
        outcomes = list(result.tally.support) + [
            (t.case.input.ndim, t.case.input.dtype.name, t.source.forward.computed, t.target.forward.computed)
            for t in probes.get(result.mapping.key, [])
            if t.source and t.target
        ]
        for rank, dtype, *computed in outcomes:
            for key in (rank, dtype):
                seen[key] = seen.get(key, False) or computed[side]
    return seen


def documented_support(mapping: Mapping) -> Support:
    dtypes: Support = {each: each in mapping.dtypes for each in DTYPES} if mapping.dtypes else {}
    return dtypes | dict.fromkeys(mapping.ranks or (), True)


def support_row(api: str, seen: Support) -> list[str]:
    others = [each for each in DTYPES if each not in FLOATS]
    taken = [each for each in others if seen.get(each)]
    lacking = [each for each in others if each not in taken]
    if not any(each in seen for each in others):
        rest = "?"
    elif len(lacking) < 3:
        rest = f"all but {listed(lacking)}" if lacking else "all"
    else:
        rest = ", ".join(taken) or "none"
    marks = [{True: "✓", False: "✗", None: "?"}[seen.get(each)] for each in FLOATS]
    return [code(api), ", ".join(map(str, ranks(seen))) or "?", *marks, rest]


def ranks(seen: Support) -> list[int]:
    return sorted(key for key, computed in seen.items() if computed and isinstance(key, int))
