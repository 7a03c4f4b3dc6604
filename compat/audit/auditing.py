"""`audit`: finds the calls of a code base, and answers for each."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from compat.audit.answers import Answerer
from compat.audit.questions import Way, anonymous, scanned_way, spellings, traced_way
from compat.audit.replays import attach
from compat.audit.results import Answer, Audit, Site
from compat.audit.scan.evaluate import MORE
from compat.audit.scan.files import absolute, display
from compat.audit.scan.sites import scan
from compat.audit.scan.uses import Arguments, Use
from compat.audit.templates import spelled
from compat.audit.traces import Traced
from compat.check.options import Progress, no_progress
from compat.errors import InputError
from compat.spec.calls import Signature

HANDED_ON = "The API is handed on as a value, and no call of it was found. A trace would show its arguments."


def audit(
    answerer: Answerer,
    files: Sequence[Path],
    roots: Sequence[Path] = (),
    trace: Sequence[Traced] = (),
    progress: Progress = no_progress,
) -> Audit:
    catalog = answerer.catalog
    progress("Reading", 0, 0)
    found = scan(files, list(catalog.operator_of), roots, answerer.options.jobs or _cores())
    known = [call for call in trace if call.api in catalog.operator_of]
    uses, elsewhere = attach(found.uses, known, files)
    if uses:
        answerer.start()
    sites = []
    for done, (use, calls) in enumerate(uses):
        progress("Checking", done, len(uses))
        ignored = use.ignored and f"ignored: {use.ignored}"
        answer = _answer(answerer, use, calls)
        sites.append(
            Site(
                display(use.path),
                use.line,
                use.api,
                use.code,
                answer,
                use.cell,
                use.line_on_disk,
                suppressed=ignored,
            )
        )
    result = summed_up("audit", answerer, sites)
    result.files, result.unreadable, result.other_calls = len(files), found.unreadable, found.other_calls
    result.notices += found.warnings
    if elsewhere:
        names = sorted({call.file for call in elsewhere})
        result.notices.append(f"The trace also has calls in files that were not audited: {', '.join(names)}.")
    if trace and not known:
        result.notices.append("The trace holds no PyTorch call that the specs describe.")
    return result


def summed_up(command: Any, answerer: Answerer, sites: list[Site]) -> Audit:
    setting = answerer.session.setting
    environment = {
        "source": asdict(setting.source),
        "target": asdict(setting.target),
        "measured": setting.measured,
    }
    caveats = {what: sorted(apis) for what, apis in answerer.caveats.items() if apis}
    return Audit(
        command, str(setting.target), environment, sites, caveats=caveats, notices=list(answerer.notices)
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _answer(answerer: Answerer, use: Use, traced: list[Traced]) -> Answer:
    setting = answerer.session.setting
    if not (signature := setting.source_signatures.get(use.api)):
        return Answer("unchecked", reason=f"{setting.source} has no {use.api}.")
    operator = answerer.catalog.operator_of[use.api]

    def scanned(arguments: Arguments) -> Way:
        return scanned_way(arguments, operator, signature)

    ways, misfit = _bound(scanned, use.calls)
    if traced:
        replayed, misfit = _bound(lambda call: traced_way(call, signature), traced)
        # A trace of PyTorch has every argument by name; the source tells which were given by position.
        positional = ways[0].positional if ways else ()
        replayed = [_by_position(way, positional, signature) for way in replayed]
        if replayed:
            return in_own_words(answerer.answer(use.api, anonymous(replayed)), use.code, replayed, signature)
    if not ways:
        return Answer("unchecked", reason=misfit or HANDED_ON)
    assumptions = sorted({text for call in use.calls for text in call.assumptions})
    assumptions += sorted(
        {f"{call.kwargs[MORE]} may hold any other argument" for call in use.calls if MORE in call.kwargs}
    )

    def ask(ways: list[Way]) -> Answer:
        return in_own_words(answerer.answer(use.api, anonymous(ways)), use.code, ways, signature)

    free = _bound(scanned, use.unassumed)[0]
    answer = _beyond_assumptions(ask(ways), ask(free)) if free else ask(ways)
    return replace(answer, assumptions=assumptions)


def _beyond_assumptions(assumed: Answer, general: Answer) -> Answer:
    """`general` is for whatever a caller may pass. What holds only for a default is not `same`."""
    if general.verdict == "unchecked":
        return assumed
    if assumed.verdict == "unchecked" or assumed.verdict == general.verdict == "same":
        return general
    if assumed.verdict == "same":
        condition = f"the same as assumed; with other values it {general.condition or 'differs'}"
        return replace(general, verdict="depends", condition=condition)
    # A replacement that spelled out the default would change the program.
    return replace(assumed, fix=general.fix, fix_evidence=general.fix_evidence) if general.fix else assumed


def _by_position(way: Way, positional: tuple[str, ...], signature: Signature) -> Way:
    defaults = {name: signature.parameters[name].default for name in positional}
    return Way(way.given | (defaults | way.given), positional, way.tensors)


def _bound(bind: Callable[[Any], Way], calls: Sequence[Any]) -> tuple[list[Way], str | None]:
    """The calls that fit the signature, and what is wrong with one that does not."""
    ways, misfit = [], None
    for call in calls:
        try:
            ways.append(bind(call))
        except InputError as error:
            misfit = f"The arguments do not fit PyTorch's signature: {error}"
    return ways, misfit


def in_own_words(answer: Answer, code: str, ways: list[Way], signature: Signature) -> Answer:
    words = spellings(code, ways, signature)
    return replace(
        answer,
        condition=answer.condition and spelled(answer.condition, words),
        translation=answer.translation and spelled(answer.translation, words),
        fix=answer.fix and spelled(answer.fix, words),
        warnings=[spelled(each, words) for each in answer.warnings],
    )


def import_roots(paths: Sequence[Path]) -> list[Path]:
    return [absolute(path) for path in (*paths, Path.cwd()) if path.is_dir()]
