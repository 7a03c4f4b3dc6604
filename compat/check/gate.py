"""`gate`: a check, held against the specs and a baseline."""

from collections.abc import Iterator
from typing import get_args

from compat.check.baseline import Accepted, Baseline, new_baseline
from compat.check.gate_baseline import entry_failures
from compat.check.gate_results import Change, Failure, GatedMapping, GateResult
from compat.check.gate_specs import classify, faded_rules, rule_examples, surprises, why_not_running
from compat.check.gate_survey import Reduction, replay, run_reduction, smallest_inside
from compat.check.gate_symptoms import NO_KERNEL
from compat.check.gate_update import accept_symptoms
from compat.check.lanes import Lanes
from compat.check.options import Progress, no_progress
from compat.check.results import MappingResult
from compat.check.runner import check_mappings, plan
from compat.check.trial import Trial
from compat.spec.model import Mapping


def gate_mappings(
    lanes: Lanes,
    mappings: list[Mapping],
    baseline: Baseline | None = None,
    update: bool = False,
    progress: Progress = no_progress,
    shrinking: bool = True,
) -> GateResult:
    """With `update`, all that is found is accepted, and the result holds the new baseline."""
    session, known = lanes.session, baseline.mappings if baseline else {}
    result = GateResult(check_mappings(lanes, mappings, progress, shrinking=shrinking), [])
    for checked, replayed in zip(result.check.mappings, _replay_rules(lanes, result), strict=True):
        progress("Updating the baseline" if update else "Comparing", len(result.mappings), len(mappings))
        gated = GatedMapping(checked, known.get(checked.mapping.key, Accepted()))
        if bare := [r.id for r in checked.stale if r.id not in replayed and checked.tally.inside[r.id]]:
            (inside,) = lanes.map(smallest_inside, [(plan(session, [checked.mapping], {})[0], bare)])
            replayed |= inside
        faded = list(faded_rules(checked, replayed))
        if update:
            gated.accepted = _accept(lanes, gated, faded)
        else:
            failures = _failures(lanes, gated, faded)
            gated.failures = sorted(failures, key=lambda each: get_args(Change).index(each.change))
        gated.warnings += checked.warnings
        result.mappings.append(gated)
    if update:
        renewed = {each.checked.mapping.key: each.accepted for each in result.mappings}
        others = {key: each for key, each in known.items() if key in session.catalog.by_key}
        result.updated = new_baseline(session, others | renewed)
    return result


def _replay_rules(lanes: Lanes, result: GateResult) -> list[dict[str, Trial]]:
    """The stored examples of the rules that did not show in every case of theirs."""
    tasks, rules = [], []
    for each in result.check.mappings:
        examples = rule_examples(lanes.session, each) if each.cases else {}
        doubtful = {rule: case for rule, case in examples.items() if each.precision(rule) != 1}
        tasks.append((each.mapping.key, list(doubtful.values())))
        rules.append(doubtful)
    return [dict(zip(*pair, strict=True)) for pair in zip(rules, lanes.map(replay, tasks), strict=True)]


def _failures(lanes: Lanes, gated: GatedMapping, faded: list[Failure]) -> Iterator[Failure]:
    session, checked, accepted = lanes.session, gated.checked, gated.accepted
    if reason := why_not_running(session, checked):
        if not accepted.not_running:
            yield Failure("stopped", reason)
        return
    if accepted.not_running:
        yield Failure("gone", "The baseline says that this mapping does not run, but it does.")
    found = surprises(checked)
    if checked.cases and session.setting.measured:
        yield from entry_failures(lanes, gated, found)
    if NO_KERNEL in found:  # the check has shrunk the others
        (trial,) = lanes.map(run_reduction, [Reduction(checked.mapping.key, found[NO_KERNEL], NO_KERNEL)])
        found[NO_KERNEL] = trial or found[NO_KERNEL]
    news = [classify(session, checked, symptom, trial) for symptom, trial in found.items()]
    yield from news
    if any(each.change == "stopped" for each in news) and not checked.tally.states["same"]:
        return  # its rules had no chance to show
    for each in faded:
        is_accepted = each.rule in accepted.stale or (
            each.change == "spread" and each.rule in accepted.narrower
        )
        if not (is_accepted or any(other.rule == each.rule for other in news)):
            yield each
    yield from _returned(checked, accepted)


def _returned(checked: MappingResult, accepted: Accepted) -> Iterator[Failure]:
    for finding in checked.findings:
        if finding.explained and finding.cause in accepted.stale:
            summary = f"The baseline says that the rule {finding.cause} does not reproduce, but it is back."
            yield Failure("new", summary, finding.trial, None, finding.cause, finding.difference)


def _accept(lanes: Lanes, gated: GatedMapping, faded: list[Failure]) -> Accepted:
    session, checked, before = lanes.session, gated.checked, gated.accepted
    if why_not_running(session, checked):
        return Accepted(not_running=True)
    # A run without gradients says nothing about their rules.
    untested = {rule.id for rule in session.setting.rules(checked.mapping) if rule not in checked.expected}
    stale, narrower = (
        sorted({each.rule for each in faded if each.rule and each.change == change} | (untested & {*earlier}))
        for change, earlier in (("gone", before.stale), ("spread", before.narrower))
    )
    if not (checked.cases and session.setting.measured):
        return Accepted(stale=stale, narrower=narrower)
    pinned, entries = accept_symptoms(lanes, checked.mapping, surprises(checked), before)
    return Accepted(stale=stale, narrower=narrower, pinned=pinned, entries=entries)
