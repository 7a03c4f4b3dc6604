"""The steps for one mapping: run, search, test on new cases, and shrink the examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from compat.cases.examples import written_examples
from compat.check.batches import BATCH_SIZE, Batch, batches, case_count, run_trials
from compat.check.discover.assessing import assess, rejudged
from compat.check.discover.learning import Lead, Learner
from compat.check.discover.observing import Observation, observe
from compat.check.discover.proposals import Proposal, merged_terms, propose, rules_of
from compat.check.lanes import Lanes
from compat.check.options import Options, Progress, no_progress
from compat.check.session import Session, Setting
from compat.check.shrink import shrink
from compat.check.tally import trial_size
from compat.check.trial import Trial
from compat.errors import InputError
from compat.spec.model import Mapping

MORE_CASES = 5  # times as many as `check` runs, since a condition needs several cases on each side
MAX_CASES = 10_000
MAX_SHRUNK = 16


@dataclass
class Discovery:
    source: str
    target: str | None
    place: str  # of the mapping in its spec
    cases: int = 0  # that both sides ran; as many new ones test the proposals
    proposals: list[Proposal] = field(default_factory=list)
    new_unexplained: int = 0  # new cases that the specs do not explain
    still_unexplained: int = 0  # and those of them that the confirmed proposals do not explain either

    @property
    def terms(self) -> dict[str, object]:
        return merged_terms(each for each in self.proposals if each.confirmed)


def run_discover(
    patterns: Sequence[str], options: Options, progress: Progress = no_progress
) -> tuple[list[Discovery], Setting]:
    if (options.cases or 0) > MAX_CASES:
        raise InputError(f"discover is limited to {MAX_CASES:,} cases for each mapping.")
    session = Session(options)
    mappings = session.catalog.select(patterns)
    if not session.workers:
        raise InputError(
            f"{session.setting.target.framework} does not run here, so nothing can be discovered."
        )
    progress("Starting the frameworks", 0, 0)
    with Lanes(session, len(mappings)) as lanes:
        progress("Searching", 0, len(mappings))
        discoveries = []
        for discovery in lanes.map(discover, [each.key for each in mappings]):
            discoveries.append(discovery)
            progress("Searching", len(discoveries), len(mappings))
    return discoveries, session.setting


def discover(session: Session, key: str) -> Discovery:
    mapping, setting = session.catalog.by_key[key], session.setting
    count = case_count(session, mapping) * (1 if session.options.cases else MORE_CASES)
    planned = batches(mapping, count, written_examples(session.catalog, mapping))
    with np.errstate(all="ignore"):
        observations = [observe(setting, mapping, each) for each in _compared(session, planned)]
        result = Discovery(mapping.source, mapping.target, str(mapping.place), len(observations))
        if not any(each.surprises for each in observations):
            return result
        leads = Learner(setting, mapping, observations).leads()
        taken: set[str | None] = {*mapping.rules, *mapping.operator.faults}
        for lead in leads:
            result.proposals.append(propose(mapping, lead, _example(lead, leads, observations), taken))
            taken.add(result.proposals[-1].rule)
        unseen = [range(at, min(at + BATCH_SIZE, 2 * count)) for at in range(count, 2 * count, BATCH_SIZE)]
        new = _compared(session, (Batch(key, indices, count) for indices in unseen))
        result.new_unexplained, result.still_unexplained = assess(setting, mapping, result.proposals, new)
        for proposal in sorted(result.proposals, key=lambda each: not each.confirmed)[:MAX_SHRUNK]:
            proposal.trial = _shrunk(session, mapping, proposal)
    return result


def _compared(session: Session, planned: Iterator[Batch]) -> Iterator[Trial]:
    trials = (trial for batch in planned for trial in run_trials(session, batch))
    return (each for each in trials if each.state not in ("unavailable", "skipped"))


def _example(lead: Lead, leads: list[Lead], observations: list[Observation]) -> Trial:
    """The smallest of the trials that the fewest other leads account for."""
    rivals = sum(each.condition.bits != 0 for each in leads if each.condition and each.look == lead.look)
    overlaps = np.broadcast_to(rivals, len(observations))
    places = np.flatnonzero(lead.cases & (overlaps == overlaps[lead.cases].min()))
    return min(filter(None, (observations[at].trial for at in places)), key=trial_size)


def _shrunk(session: Session, mapping: Mapping, proposal: Proposal) -> Trial:
    """The example stays inside the proposed rule, or it could drift to another cause."""
    cause, rules = proposal.difference.cause, rules_of(mapping, proposal.terms)

    def shows(trial: Trial) -> bool:
        if cause not in trial.causes():
            return False
        return not rules or proposal.rule in rejudged(session.setting, mapping, trial, rules).causes()

    # A mode with few cases by default is a slow one.
    budget = session.catalog.target.spec.modes.get(session.setting.target.mode, BATCH_SIZE) // 2
    return shrink(session, mapping, proposal.trial, shows, budget)
