"""Makes the baseline entries of one mapping, from more cases than one run has."""

from compat.cases.case import Case
from compat.check.baseline import MAX_PINNED, Accepted, Entry, Pinned
from compat.check.batches import Batch, case_count
from compat.check.gate_conditions import condition
from compat.check.gate_survey import (
    Reduction,
    Survey,
    default_count,
    is_outside,
    replay,
    run_reduction,
    run_survey,
)
from compat.check.gate_symptoms import needs_backward, same_mark, symptoms
from compat.check.lanes import Lanes
from compat.check.runner import plan
from compat.check.tally import smaller
from compat.check.trial import Trial
from compat.spec.model import Mapping

FURTHER_SEEDS = 4  # so that the rare forms of a difference do not wait for a later run to meet them


def accept_symptoms(
    lanes: Lanes, mapping: Mapping, found: dict[str, Trial], before: Accepted
) -> tuple[Pinned | None, list[Entry]]:
    session, key = lanes.session, mapping.key
    untested = [] if session.options.backward else [e for e in before.entries if needs_backward(e.symptom)]
    if not (found or before.entries):
        return None, []
    seed = session.options.seed
    count = min(max(case_count(session, mapping), default_count(session)), MAX_PINNED)
    if untested and before.pinned:  # their marks are of those cases
        seed, count = before.pinned.seed, before.pinned.cases
    (earlier,) = lanes.map(replay, [(key, [Case.from_json(each.example) for each in before.entries])])
    kept = {e.symptom: t for e, t in zip(before.entries, earlier, strict=True) if e.symptom in symptoms(t)}
    fixed = (*plan(session, [mapping], {})[0].fixed, *(t.case for t in (*found.values(), *earlier)))
    batch = Batch(key, range(count), count)
    surveys = [Survey(batch, seed, backwards=True), Survey(batch, seed, learning=True)]
    surveys += [Survey(batch, seed + 10**6 + step, learning=True) for step in range(FURTHER_SEEDS)]
    surveys.append(Survey(Batch(key, range(0), count, fixed), seed, learning=True))
    if case_count(session, mapping) != count:  # the run's own cases are others, and must pass too
        surveys += [
            Survey(each, session.options.seed, learning=True) for each in plan(session, [mapping], {})
        ]
    backwards, pinned, *others = lanes.map(run_survey, surveys)

    smallest = dict(found)
    for each in (pinned, *others):
        smallest |= {symptom: smaller(smallest.get(symptom), t) for symptom, t in each.examples.items()}
    rows = [row for each in (pinned, *others) for row in each.facts]
    tasks = []
    for symptom, trial in sorted(smallest.items()):
        showing = [facts for facts, shown in rows if symptom in shown]
        when = condition(showing, [facts for facts, shown in rows if not shown]) if showing else None
        tasks.append(Reduction(key, trial, symptom, when))
    # An example that still shows its symptom stays, which keeps the diff small.
    fresh = [
        t for t in tasks if t.symptom not in kept or is_outside(session, mapping, kept[t.symptom], t.when)
    ]
    examples = kept | dict(zip((t.symptom for t in fresh), lanes.map(run_reduction, fresh), strict=True))

    notes, entries = {each.symptom: each.note for each in before.entries}, []
    for task in tasks:
        example, marks = examples[task.symptom], pinned.marks.get(task.symptom, {})
        steady = example and _agree(marks, backwards.marks.get(task.symptom, {}))
        entries.append(
            Entry(
                symptom=task.symptom,
                note=notes.get(task.symptom),
                when=task.when,
                example=(example or task.trial).case.to_json(),
                seen=" ".join(f"{at}:{mark}".rstrip(":") for at, mark in marks.items()) if steady else None,
            )
        )
    entries = sorted(entries + untested, key=lambda each: each.symptom)
    return Pinned(seed=seed, cases=count, digest=pinned.digest) if entries else None, entries


def _agree(a: dict[int, str], b: dict[int, str]) -> bool:
    return a.keys() == b.keys() and all(same_mark(a[index], b[index]) for index in a)
