"""Gives each traced call to the site that made it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePath

from compat.audit.scan.files import absolute
from compat.audit.scan.uses import Use
from compat.audit.scan.values import is_literal
from compat.audit.traces import Traced


def attach(
    uses: Sequence[Use], calls: Sequence[Traced], files: Sequence[Path]
) -> tuple[list[tuple[Use, list[Traced]]], list[Traced]]:
    """The sites with their calls, and the calls from other files. One that the scan missed is a site."""

    @cache
    def locate(file: str) -> Path | None:
        """The trace may come from another folder or machine, so the ends of the paths decide."""
        if (path := absolute(file)).exists():
            return next((each for each in files if each.name == path.name and each.samefile(path)), None)
        lengths = {each: _shared_end(each, PurePath(file)) for each in files if each.name == path.name}
        best = [each for each, length in lengths.items() if length == max(lengths.values())]
        return best[0] if len(best) == 1 else None

    sites: list[tuple[Use, list[Traced]]] = [(use, []) for use in uses]
    elsewhere = []
    for call in calls:
        if not (path := locate(call.file)):
            elsewhere.append(call)
            continue
        matches = [
            (use, own)
            for use, own in sites
            if use.api == call.api and use.path == path and use.line <= call.line <= use.end_line
        ]
        if not matches:
            matches = [(Use(path, call.line, call.line, 1, call.api, str(call.as_call()), []), [])]
            sites += matches
        # Of calls within calls, the innermost; of several on one line, those whose literals fit.
        line = max(use.line for use, _ in matches)
        matches = [(use, own) for use, own in matches if use.line == line]
        best = max(_fit(use, call) for use, _ in matches)
        for use, own in matches:
            if _fit(use, call) == best:
                own.append(call)
    return sorted(sites, key=lambda site: (site[0].path, site[0].cell or 0, site[0].line)), elsewhere


def _shared_end(a: PurePath, b: PurePath) -> int:
    pairs = list(zip(reversed(a.parts), reversed(b.parts), strict=False))
    return next((at for at, (x, y) in enumerate(pairs) if x != y), len(pairs))


def _fit(use: Use, call: Traced) -> int:
    """Minus the number of the site's literal arguments that the call does not have."""
    args, kwargs = (call.init or call.call).decoded()
    values = [*args, *kwargs.values()]

    def missing(passed: list[object]) -> int:
        return sum(is_literal(value) and value not in values for value in passed)

    return -min((missing([*each.args, *each.kwargs.values()]) for each in use.calls), default=0)
