"""`audit`: finds the calls of a code base, and answers for each."""

import gc
import multiprocessing
import signal
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from typing import Literal

from compat.audit.answers import Answerer
from compat.audit.changed_modules import attach_changes
from compat.audit.notices import of_other_environments, of_relatives, of_second_derivatives
from compat.audit.replays import attach
from compat.audit.results import Answer, Audit, Site
from compat.audit.scan.files import display
from compat.audit.scan.scanning import NO_CTRL_C, Scanning
from compat.audit.scan.uses import Use
from compat.audit.site_answers import answer_site
from compat.audit.traces import Trace, Traced
from compat.check.options import Progress, default_jobs, no_progress

Asked = tuple[Use, list[Traced]]
SITES_WORTH_A_PROCESS = 30

_inherited: tuple[Answerer, list[Asked]]  # by the forked processes


def audit(
    answerer: Answerer,
    scanning: Scanning,
    traces: Sequence[Trace] = (),
    progress: Progress = no_progress,
) -> Audit:
    catalog, jobs = answerer.catalog, answerer.options.jobs or default_jobs()
    progress("Reading", 0, 0)
    files, found = scanning.files, scanning.result(catalog.operator_of)
    trace = [call for each in traces for call in each.calls]
    known = [call for call in trace if call.api in catalog.operator_of]
    uses, elsewhere = attach(found.uses, known, files)
    if uses:
        answerer.start()
    changed = attach_changes(found.uses, found.changes, answerer.session.setting.source_signatures)
    sites = []
    for (use, _), answer in zip(uses, _answers(answerer, uses, jobs, progress), strict=True):
        ignored = use.ignored and f"ignored: {use.ignored}"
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
    result.notices += found.warnings + changed + of_other_environments(traces, answerer.session.setting)
    result.notices += of_relatives(found.relatives)
    if sites and answerer.options.backward:
        traced = [at for each in traces for at in each.second_derivative_locations()]
        result.notices += of_second_derivatives(found.second_derivatives + traced)
    if elsewhere:
        names = sorted({call.file for call in elsewhere})
        result.notices.append(f"The trace also has calls in files that were not audited: {', '.join(names)}.")
    if trace and not known:
        result.notices.append("The trace holds no PyTorch call that the specs describe.")
    return result


def summed_up(command: Literal["audit", "verify"], answerer: Answerer, sites: list[Site]) -> Audit:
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


def _answers(answerer: Answerer, asked: list[Asked], jobs: int, progress: Progress) -> list[Answer]:
    """Predictions are shared out by API, so that they do not depend on the number of processes."""
    global _inherited
    distinct = dict.fromkeys((use.api, repr(use.calls)) for use, _ in asked)
    apis = [api for api, _ in Counter(api for api, _ in distinct).most_common()]
    jobs = min(jobs, len(apis), len(asked) // SITES_WORTH_A_PROCESS)
    answers: dict[int, Answer] = {}
    if answerer.observer.runs or jobs < 2 or "fork" not in multiprocessing.get_all_start_methods():
        for at, site in enumerate(asked):
            progress("Checking", at, len(asked))
            answers[at] = answer_site(answerer, *site)
    else:
        _inherited = answerer, asked
        gc.freeze()  # a collection in a child would copy every page
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), signal.signal, NO_CTRL_C) as pool:
            for own, caveats in pool.map(_answer_api, apis):
                answers |= own
                for what, differing in caveats.items():
                    answerer.caveats[what] |= differing
    return [answers[at] for at in range(len(asked))]


def _answer_api(api: str) -> tuple[dict[int, Answer], dict[str, set[str]]]:
    answerer, asked = _inherited
    own = {at: answer_site(answerer, use, calls) for at, (use, calls) in enumerate(asked) if use.api == api}
    return own, answerer.caveats
