"""`check`: runs the fixed and the generated cases of each mapping, and shrinks what it finds."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from compat.cases.case import Case
from compat.cases.examples import stored_examples, written_examples
from compat.cases.generator import Generator
from compat.check.batches import BATCH_SIZE, Batch, batches, case_count, run_batch
from compat.check.lanes import Lanes
from compat.check.options import Options, Progress, no_progress
from compat.check.results import CheckResult, MappingResult
from compat.check.session import Session
from compat.check.shrink import shrink
from compat.check.tally import Tally
from compat.check.trial import Trial
from compat.spec.model import Mapping

MAX_SHRUNK = 8  # unexplained findings of one mapping


@dataclass(frozen=True)
class Shrinking:
    mapping: str
    trial: Trial
    cause: str
    disproves: bool = False


def run_check(
    patterns: Sequence[str],
    options: Options,
    progress: Progress = no_progress,
    extra_cases: dict[str, list[Case]] | None = None,
) -> CheckResult:
    """`extra_cases`, by the key of a mapping, run beside the specs' own examples."""
    session = Session(options)
    mappings = session.catalog.select(patterns)
    tasks = sum(bool(each.target) for each in mappings) * math.ceil((options.cases or 1) / BATCH_SIZE)
    progress("Starting the frameworks", 0, 0)
    with Lanes(session, max(tasks, 1)) as lanes:
        return check_mappings(lanes, mappings, progress, extra_cases)


def check_mappings(
    lanes: Lanes,
    mappings: list[Mapping],
    progress: Progress = no_progress,
    extra_cases: dict[str, list[Case]] | None = None,
    shrinking: bool = True,
) -> CheckResult:
    session = lanes.session
    planned = plan(session, mappings, extra_cases or {})
    tallies = zip(planned, lanes.map(run_batch, planned), strict=True)
    result = collect(session, mappings, tallies, sum(map(len, planned)), progress)
    if shrinking:
        shrink_findings(lanes, result, progress)
    return result


def plan(session: Session, mappings: list[Mapping], extra_cases: dict[str, list[Case]]) -> list[Batch]:
    planned: list[Batch] = []
    for mapping in mappings:
        stored = [case for _, case in stored_examples(session.catalog, mapping)]
        fixed = written_examples(session.catalog, mapping) + stored + extra_cases.get(mapping.key, [])
        if count := case_count(session, mapping):
            signature = session.setting.source_signatures[mapping.source]
            fixed += Generator(mapping, signature, session.options.seed, count).kernel_cases()
        planned += batches(mapping, count, fixed)
    return planned


def collect(
    session: Session,
    mappings: list[Mapping],
    tallies: Iterable[tuple[Batch, Tally]],
    total: int,
    progress: Progress = no_progress,
) -> CheckResult:
    backward = session.options.backward and session.catalog.target.spec.backward
    results = {}
    for mapping in mappings:
        rules = [rule for rule in session.setting.rules(mapping) if rule.role in ("limit", "difference")]
        expected = [rule for rule in rules if backward or not rule.needs_backward]
        results[mapping.key] = MappingResult(mapping, Tally(), expected)
    done = 0
    progress("Running cases", done, total)
    for batch, tally in tallies:
        results[batch.mapping].tally.merge(tally)
        progress("Running cases", done := done + len(batch), total)
    return CheckResult(session.catalog, session.options, session.setting, list(results.values()))


def shrink_findings(lanes: Lanes, result: CheckResult, progress: Progress = no_progress) -> None:
    """A rule with a stored example has been shrunk before."""
    tasks = []
    for each in result.mappings:
        key, stored = each.mapping.key, {rule for rule, _ in stored_examples(result.catalog, each.mapping)}
        findings = [f for f in each.findings if f.explained and f.cause not in stored] + each.unexplained[
            :MAX_SHRUNK
        ]
        tasks += [Shrinking(key, finding.trial, finding.cause) for finding in findings]
        tasks += [Shrinking(key, trial, rule, disproves=True) for rule, trial in each.disproved.items()]
    tallies = {each.mapping.key: each.tally for each in result.mappings}
    for done, (task, trial) in enumerate(zip(tasks, lanes.map(run_shrinking, tasks), strict=True), 1):
        if task.disproves:
            tallies[task.mapping].disproved[task.cause] = trial
        else:
            tallies[task.mapping].findings[task.cause].trial = trial
        progress("Shrinking findings", done, len(tasks))


def run_shrinking(session: Session, task: Shrinking) -> Trial:
    def shows(trial: Trial) -> bool:
        return task.cause in (trial.disproved if task.disproves else trial.causes())

    # A mode with few cases by default is a slow one.
    budget = session.catalog.target.spec.modes.get(session.setting.target.mode, BATCH_SIZE)
    return shrink(session, session.catalog.by_key[task.mapping], task.trial, shows, budget)
