"""A run, cut into batches that any process can make and judge by itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from compat.cases.case import Case
from compat.cases.generator import Generator
from compat.check.session import Session
from compat.check.tally import Tally
from compat.check.trial import Trial
from compat.spec.model import Mapping

BATCH_SIZE = 500
PROBES = 24  # for a mapping that the specs call unavailable: enough to notice that it runs after all


@dataclass(frozen=True)
class Batch:
    mapping: str  # its key
    indices: range  # of generated cases
    count: int  # of generated cases in the whole run
    fixed: tuple[Case, ...] = ()

    def __len__(self) -> int:
        return len(self.indices) + len(self.fixed)


def case_count(session: Session, mapping: Mapping) -> int:
    setting, spec = session.setting, session.catalog.target.spec
    exists = mapping.target in setting.target_signatures or (mapping.target and not setting.measured)
    if not exists or mapping.source not in setting.source_signatures:
        return 0
    count = session.options.cases or spec.modes.get(setting.target.mode) or next(iter(spec.modes.values()))
    never_runs = any(rule.role == "unavailable" and not rule.when for rule in setting.rules(mapping))
    return min(count, PROBES) if never_runs else count


def batches(mapping: Mapping, count: int, fixed: list[Case]) -> Iterator[Batch]:
    for start in range(0, count, BATCH_SIZE):
        indices = range(start, min(start + BATCH_SIZE, count))
        yield Batch(mapping.key, indices, count, () if start else tuple(fixed))


def run_trials(session: Session, batch: Batch) -> list[Trial]:
    mapping = session.catalog.by_key[batch.mapping]
    signature = session.setting.source_signatures[mapping.source]
    generator = Generator(mapping, signature, session.options.seed, batch.count)
    fixed = [(case, session.setting.features(mapping, case)) for case in batch.fixed]
    return session.run_described(mapping, [*fixed, *map(generator.described_case, batch.indices)])


def run_batch(session: Session, batch: Batch) -> Tally:
    mapping, tally = session.catalog.by_key[batch.mapping], Tally()
    confirmed: set[str] = set()
    for trial in run_trials(session, batch):
        # An earlier call can leave a process in a bad state, so news must repeat in a fresh one.
        if news := _news(trial) - confirmed:
            trial = session.run(mapping, [trial.case], alone=True)[0]
            confirmed |= _news(trial)
            tally.unconfirmed += not _news(trial) and bool(news)
        tally.add(trial)
    return tally


def _news(trial: Trial) -> set[str]:
    """Deaths were confirmed when they happened."""
    surprises = [each for each in trial.differences if not each.explained]
    return {each.cause for each in surprises if each.kind not in ("crash", "timeout")} | set(trial.disproved)
