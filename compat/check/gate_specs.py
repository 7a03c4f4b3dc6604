"""Holds one mapping's result against its specs, and says what sort of change each surprise is."""

import math
from collections.abc import Iterator
from functools import partial

from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.check.gate_results import Failure
from compat.check.gate_symptoms import DISPROVES, NO_KERNEL, symptom_of, symptoms
from compat.check.results import MappingResult
from compat.check.session import Session
from compat.check.tally import smaller
from compat.check.trial import Difference, Trial
from compat.spec.features import Features
from compat.spec.model import Rule

MIN_PRECISION = 0.8  # specs keep 90%, so this leaves room for chance
DEVIATIONS = 4  # standard ones: about one false alarm in 30,000 for a rule right at MIN_PRECISION
ENOUGH_CASES = 20  # that some must be valid calls


def why_not_running(session: Session, result: MappingResult) -> str | None:
    """None for a mapping that runs, or that the specs do not expect to."""
    setting, states = session.setting, result.tally.states
    excused = any(rule.role == "unavailable" and not rule.when for rule in setting.rules(result.mapping))
    if excused or not result.target or not setting.measured:
        return None
    if result.source not in setting.source_signatures:
        return f"{setting.source} has no {result.source}."
    if result.target not in setting.target_signatures:
        return f"{setting.target} has no {result.target}."
    if states.total() >= ENOUGH_CASES and (+states).keys() <= {"both-refuse", "skipped"}:
        return "Neither side computed any case."
    return None


def surprises(result: MappingResult) -> dict[str, Trial]:
    """The smallest trial of each symptom."""
    found: dict[str, Trial] = {}
    for finding in result.unexplained:
        symptom = symptom_of(finding.difference)
        found[symptom] = smaller(found.get(symptom), finding.trial)
    found |= {DISPROVES + rule: trial for rule, trial in sorted(result.disproved.items())}
    return found | ({NO_KERNEL: result.tally.stopped} if result.tally.stopped else {})


def classify(session: Session, result: MappingResult, symptom: str, trial: Trial) -> Failure:
    if not (difference := symptoms(trial)[symptom]):
        if symptom == NO_KERNEL:
            assert trial.target
            return Failure("stopped", f"It has no kernel: {trial.target.forward.message}", trial, symptom)
        rule = symptom.removeprefix(DISPROVES)
        summary = f"The rule {rule} says that this call does not run, but it runs and agrees."
        return Failure("spread" if result.tally.hits[rule] else "gone", summary, trial, symptom, rule)
    computed = any(target for *_, target in result.tally.support)
    if not computed and difference.phase == "forward" and result.cases >= ENOUGH_CASES:
        return Failure("stopped", "The target computed no case.", trial, symptom, None, difference)
    features = session.setting.features(result.mapping, trial.case)
    if known := _outgrown(result, difference, features):
        summary = f"The difference of the rule {known} reaches further than the rule says."
        return Failure("spread", summary, trial, symptom, known, difference)
    if replaced := _replaced(result, trial, difference, features):
        summary = f"The rule {replaced.id} expects {' or '.join(replaced.kinds)} here, not {difference.kind}."
        return Failure("kind", summary, trial, symptom, replaced.id, difference)
    return Failure("new", "No rule explains it.", trial, symptom, None, difference)


def _outgrown(result: MappingResult, difference: Difference, features: Features) -> str | None:
    """The rule that explains a part of it, other elements of this call, or its message in other calls."""
    nearby = [
        rule.id
        for rule in result.expected
        if difference.kind in rule.kinds and (rule.where or rule.bounds)
        if rule.when and rule.when.holds(features)
    ]
    alike = [
        finding.cause
        for finding in result.findings
        if finding.explained and difference.message and difference.kind in ("refuses", "accepts")
        if symptom_of(finding.difference) == symptom_of(difference)
    ]
    return next(iter(difference.rules + nearby + alike), None)


def _replaced(result: MappingResult, trial: Trial, difference: Difference, features: Features) -> Rule | None:
    """A rule whose case this is, and which expects another kind."""
    for rule in result.expected:
        if difference.kind in rule.kinds or rule.id in trial.causes():
            continue
        if rule.id in trial.inside or (rule in result.stale and rule.when and rule.when.holds(features)):
            return rule
    return None


def rule_examples(session: Session, result: MappingResult) -> dict[str, Case]:
    expected = {rule.id for rule in result.expected}
    return {rule: case for rule, case in stored_examples(session.catalog, result.mapping) if rule in expected}


def faded_rules(result: MappingResult, replayed: dict[str, Trial]) -> Iterator[Failure]:
    """`replayed` holds the stored example of a rule, or a case of a stale rule that has none."""
    tally = result.tally
    for rule in result.expected:
        trial, inside, hits = replayed.get(rule.id), tally.inside[rule.id], tally.hits[rule.id]
        seen = f"{hits:,} of the {inside:,} cases inside its condition"
        failure = partial(Failure, rule=rule.id, about_gradients=rule.needs_backward)
        if rule in result.stale:
            seen = f"It shows in {seen}" if inside else "No case got as far as its condition"
            yield failure("gone", f"The rule {rule.id} no longer reproduces. {seen}.", trial)
        elif not (trial and hits) or rule.role != "difference":
            continue  # a limit that shrinks is disproved
        elif rule.id in trial.inside and not any(rule.id in each.rules for each in trial.differences):
            summary = f"The rule {rule.id} shows in {seen}, but no longer in its stored example."
            yield failure("spread", summary, trial)
        elif not rule.imprecise and _surely_below(hits, inside, MIN_PRECISION):
            yield failure("spread", f"The rule {rule.id} shows in only {seen}.")


def _surely_below(hits: int, total: int, share: float) -> bool:
    return hits < total * share - DEVIATIONS * math.sqrt(total * share * (1 - share))
