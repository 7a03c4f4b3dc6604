"""Holds one mapping against its baseline entries."""

from collections.abc import Iterator
from dataclasses import replace

from compat.cases.case import Case
from compat.check.baseline import Entry
from compat.check.batches import Batch, case_count
from compat.check.gate_results import Failure, GatedMapping
from compat.check.gate_survey import (
    FEWER,
    MORE,
    OTHERWISE,
    OUTSIDE,
    Reduction,
    Survey,
    Surveyed,
    replay,
    run_reduction,
    run_survey,
)
from compat.check.gate_symptoms import explained_symptoms, needs_backward, symptoms
from compat.check.lanes import Lanes
from compat.check.runner import plan
from compat.check.tally import smaller
from compat.check.trial import Trial

SPREADS = {
    OUTSIDE: "The baseline accepts this only when {when}.",
    MORE: "The baseline accepts this difference, but this case did not have it.",
    OTHERWISE: "The baseline accepts a difference in this case, but of other elements or by another amount.",
    FEWER: "The baseline has a difference in this case, which has gone.",
}
REGENERATED = (
    "The generated cases are no longer those that the baseline pinned, so its entries were matched by "
    "symptom and condition alone. Run --update."
)
EXPLAINED = "A rule now explains the example of the baseline's '{symptom}'. Run --update."


def entry_failures(lanes: Lanes, gated: GatedMapping, found: dict[str, Trial]) -> Iterator[Failure]:
    """Also brings `found`, the smallest trial of each symptom, down to those that are simply new."""
    key, backward = gated.checked.mapping.key, lanes.session.options.backward
    entries = [each for each in gated.accepted.entries if backward or not needs_backward(each.symptom)]
    if not entries:
        return
    (examples,) = lanes.map(replay, [(key, [Case.from_json(each.example) for each in entries])])
    surveyed = _survey(lanes, gated, tuple(entries))
    accepted = {each.symptom for each in entries}
    seen = {symptom for each in surveyed for symptom in each.examples}
    for trials in (*(each.examples for each in surveyed), *(dict.fromkeys(symptoms(t), t) for t in examples)):
        news = [
            Reduction(key, trials[symptom], symptom)
            for symptom in sorted(trials.keys() - accepted - found.keys())
        ]
        reduced = zip(news, lanes.map(run_reduction, news), strict=True)
        found |= {task.symptom: trial for task, trial in reduced if trial}
    for entry, example in zip(entries, examples, strict=True):
        found.pop(entry.symptom, None)
        shown = symptoms(example)
        if entry.symptom not in shown and entry.symptom in explained_symptoms(example):
            gated.warnings.append(EXPLAINED.format(symptom=entry.symptom))
            yield from _spread(lanes, key, entry, surveyed)
        elif entry.symptom not in shown and (other := min(shown.keys() - accepted, default=None)):
            found.pop(other, None)
            summary = f"The baseline has '{entry.symptom}' for this case."
            yield Failure("kind", summary, example, other, None, shown[other])
        elif entry.symptom in shown or entry.seen is None:
            yield from _spread(lanes, key, entry, surveyed)
        elif entry.symptom in seen:
            yield Failure("spread", SPREADS[FEWER], example, entry.symptom)
            yield from _spread(lanes, key, entry, surveyed, (OUTSIDE, MORE))
        else:
            summary = f"The baseline's '{entry.symptom}' no longer reproduces."
            yield Failure("gone", summary, example, entry.symptom)


def _survey(lanes: Lanes, gated: GatedMapping, entries: tuple[Entry, ...]) -> list[Surveyed]:
    """The pinned cases, then the run's own where they are others."""
    session, mapping, pinned = lanes.session, gated.checked.mapping, gated.accepted.pinned
    seed, surveys = session.options.seed, []
    own = plan(session, [mapping], {})
    if pinned:
        batch = Batch(mapping.key, range(pinned.cases), pinned.cases)
        surveys.append(Survey(batch, pinned.seed, entries, pinned.digest))
        if (pinned.seed, pinned.cases) == (seed, case_count(session, mapping)):
            own = [replace(each, indices=range(0)) for each in own if each.fixed]
    if any(entry.when for entry in entries):
        surveys += [Survey(batch, seed, entries) for batch in own]
    surveyed = [replace(each, marks={}) for each in lanes.map(run_survey, surveys)]
    if pinned and surveyed[0].digest != pinned.digest:
        gated.warnings.append(REGENERATED)
    return surveyed


def _spread(
    lanes: Lanes, key: str, entry: Entry, surveyed: list[Surveyed], manners: tuple[str, ...] = tuple(SPREADS)
) -> Iterator[Failure]:
    """The first manner in which the symptom has changed."""
    for manner in manners:
        trial = None
        for each in surveyed:
            if other := each.deviations.get((entry.symptom, manner)):
                trial = smaller(trial, other)
        # Any other deviation is one of that very case: shrinking it could end at the accepted difference.
        if trial and manner == OUTSIDE:
            (trial,) = lanes.map(run_reduction, [Reduction(key, trial, entry.symptom, entry.when)])
        if trial:
            summary = SPREADS[manner].format(when=entry.when)
            yield Failure("spread", summary, trial, entry.symptom, None, symptoms(trial).get(entry.symptom))
            return
