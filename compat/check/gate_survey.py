"""Runs cases of one mapping and notes, case by case, which symptoms they show."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from compat.cases.case import Case
from compat.cases.generator import Generator
from compat.check.baseline import Entry
from compat.check.batches import BATCH_SIZE, Batch, run_trials
from compat.check.gate_conditions import facts
from compat.check.gate_symptoms import explained_symptoms, mark, same_mark, symptoms
from compat.check.session import Session
from compat.check.shrink import shrink
from compat.check.tally import smaller
from compat.check.trial import Trial
from compat.spec.expression import expression
from compat.spec.model import Mapping

OUTSIDE, MORE, OTHERWISE, FEWER = "outside", "more", "otherwise", "fewer"


@dataclass(frozen=True)
class Survey:
    batch: Batch
    seed: int
    entries: tuple[Entry, ...] = ()  # to hold the cases against
    digest: str | None = None  # of the pinned cases, if these are meant to be them
    learning: bool = False
    backwards: bool = False  # in the opposite order, to expose results that depend on earlier calls


@dataclass
class Surveyed:
    digest: str
    examples: dict[str, Trial] = field(default_factory=dict)  # the smallest of each symptom
    marks: dict[str, dict[int, str]] = field(default_factory=dict)  # by symptom and case
    deviations: dict[tuple[str, str], Trial] = field(default_factory=dict)  # by symptom and manner
    facts: list[tuple[frozenset[str], frozenset[str]]] = field(default_factory=list)  # and the symptoms


def run_survey(session: Session, survey: Survey) -> Surveyed:
    batch, mapping = survey.batch, session.catalog.by_key[survey.batch.mapping]
    signature = session.setting.source_signatures[mapping.source]
    cases = [*map(Generator(mapping, signature, survey.seed, batch.count).case, batch.indices), *batch.fixed]
    result = Surveyed(_digest(cases))
    step = -1 if survey.backwards else 1
    pins = {each.symptom: each.marks for each in survey.entries if each.seen is not None}
    if result.digest != survey.digest:
        pins = {}
    for index, trial in enumerate(session.run(mapping, cases[::step])[::step]):
        for symptom, difference in symptoms(trial).items():
            result.examples[symptom] = smaller(result.examples.get(symptom), trial)
            result.marks.setdefault(symptom, {})[index] = mark(trial, difference)
        for entry in survey.entries:
            if manner := _deviation(session, mapping, trial, entry, pins.get(entry.symptom), index):
                key = (entry.symptom, manner)
                result.deviations[key] = smaller(result.deviations.get(key), trial)
        if survey.learning and (symptoms(trial) or trial.state == "same"):
            features = session.setting.features(mapping, trial.case)
            result.facts.append((facts(features), frozenset(symptoms(trial))))
    return result


def _deviation(
    session: Session, mapping: Mapping, trial: Trial, entry: Entry, pins: dict[int, str] | None, index: int
) -> str | None:
    shown = symptoms(trial)
    if entry.symptom not in shown:
        if not pins or index not in pins or trial.state == "skipped":
            return None
        explained = explained_symptoms(trial).get(entry.symptom)
        return None if explained and same_mark(pins[index], mark(trial, explained)) else FEWER
    if is_outside(session, mapping, trial, entry.when):
        return OUTSIDE
    if pins is None:
        return None
    if index not in pins:
        return MORE
    return None if same_mark(pins[index], mark(trial, shown[entry.symptom])) else OTHERWISE


def is_outside(session: Session, mapping: Mapping, trial: Trial, when: str | None) -> bool:
    return bool(when) and not expression(when).holds(session.setting.features(mapping, trial.case))


def _digest(cases: Sequence[Case]) -> str:
    digest = hashlib.sha256()
    for case in cases:
        digest.update(f"{case.call} {case.describe_tensors()}".encode())
        for array in case.tensors.values():
            digest.update(array.tobytes())
    return digest.hexdigest()[:12]


def default_count(session: Session) -> int:
    return session.catalog.target.spec.modes.get(session.setting.target.mode, BATCH_SIZE)


@dataclass(frozen=True)
class Reduction:
    """A trial to shrink while it keeps its symptom, and stays on its side of the condition."""

    mapping: str
    trial: Trial
    symptom: str
    when: str | None = None


def run_reduction(session: Session, task: Reduction) -> Trial | None:
    """None if the symptom does not repeat in a fresh process."""
    mapping = session.catalog.by_key[task.mapping]
    outside = is_outside(session, mapping, task.trial, task.when)

    def shows(trial: Trial) -> bool:
        return task.symptom in symptoms(trial) and is_outside(session, mapping, trial, task.when) == outside

    trial = replay(session, (task.mapping, [task.trial.case]))[0]
    return shrink(session, mapping, trial, shows, default_count(session)) if shows(trial) else None


def smallest_inside(session: Session, task: tuple[Batch, list[str]]) -> dict[str, Trial]:
    """For each of the rules, the batch's smallest case inside its condition."""
    found: dict[str, Trial] = {}
    for trial in run_trials(session, task[0]):
        found |= {rule: smaller(found.get(rule), trial) for rule in task[1] if rule in trial.inside}
    return found


def replay(session: Session, task: tuple[str, list[Case]]) -> list[Trial]:
    """Each case in a fresh process, as its script would run."""
    return session.run(session.catalog.by_key[task[0]], task[1], alone=True)
