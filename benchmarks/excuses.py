"""Finds how much the rules excuse beyond what they say.

Wherever rules explain a difference of values or gradients, one differing element of the target's result is
replaced by a plainly wrong number, and the case is judged again. So it is with NaN, if both results and the
oracle's are finite there. Run `python -m benchmarks.excuses`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

import click
import numpy as np

from benchmarks.sensitivity import judged_with
from compat.check.batches import Batch, run_trials
from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.runner import plan
from compat.check.session import Session
from compat.check.trial import Difference, Trial
from compat.spec.model import Mapping
from compat.tensors import cast, is_floating

GROUPS = FAULTS, ORDINARY, OTHER = "faults of PyTorch alone", "rules, ordinary input", "rules, other input"
NUMBER, NAN = "a number", "NaN"


def wrong_values(trial: Trial, difference: Difference, at: int) -> dict[str, list[float]]:
    """Far from both results and from the oracle's. Among huge inputs, rounding can hide the first number."""
    source, target = trial.arrays(difference)
    known = np.array(
        [each.flat[at] for each in (source, target, trial.oracle.get(difference.part, source))], float
    )
    largest, largest_input = (
        abs(each[np.isfinite(each)]).max(initial=0) for each in (known, trial.case.input.astype(float))
    )
    errors = {NUMBER: [3 * largest + 7 if largest < 40 else 7, largest_input / 3]}
    return errors | ({NAN: [np.nan]} if is_floating(target) and np.isfinite(known).all() else {})


def is_reported(
    session: Session, mapping: Mapping, trial: Trial, difference: Difference, at: int, values: list[float]
) -> bool:
    """Plants the first of the values that makes the element differ at all."""
    result = trial.arrays(difference)[1].copy()
    for value in values:
        result.flat[at] = cast(np.array(value), result.dtype.name)
        planted = judged_with(session, mapping, trial, difference.part, result)
        masks = (each.mask for each in planted.differences if each.part == difference.part)
        if any(mask is not None and mask.flat[at] for mask in masks):
            break
    return not planted.explained


def plantings(session: Session, mapping: Mapping, trial: Trial) -> Iterator[tuple[Difference, str, bool]]:
    """Each explained difference of elements, an error planted in it, and whether that is reported."""
    for each in trial.differences if trial.explained else ():
        if each.kind in ("values", "gradient") and each.mask is not None:
            at = int(np.flatnonzero(each.mask)[-1])
            for error, values in wrong_values(trial, each, at).items():
                yield each, error, is_reported(session, mapping, trial, each, at, values)


def measure(session: Session, batch: Batch) -> list[tuple[str, str, bool]]:
    mapping, found = session.catalog.by_key[batch.mapping], []
    for trial in run_trials(session, batch):
        for difference, error, reported in plantings(session, mapping, trial):
            own = [rule for rule in difference.rules if rule in mapping.rules]
            group = FAULTS if not own else ORDINARY if trial.case.is_ordinary else OTHER
            rules = " + ".join(own or difference.rules)
            found.append((group, f"{rules} ({error} in the {difference.kind})", reported))
    return found


@click.command(help=__doc__)
@click.argument("apis", nargs=-1, metavar="[API]...")
@click.option("--target", default="mindspore", show_default=True)
@click.option("--mode", help="The target's execution mode.")
@click.option("--seed", default=0, show_default=True)
@click.option("--worst", default=8, show_default=True, help="How many rules to list for each group.")
def main(apis: tuple[str, ...], target: str, mode: str | None, seed: int, worst: int) -> None:
    session = Session(Options(target=target, mode=mode, seed=seed))
    counts: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    with Lanes(session) as lanes:
        for found in lanes.map(measure, plan(session, session.catalog.select(apis), {})):
            for group, rules, reported in found:
                counts[group, reported][rules] += 1
    for group in GROUPS:
        passed, caught = counts[group, False], counts[group, True]
        click.echo(
            f"Under {group}: {caught.total()} of {caught.total() + passed.total()} errors are reported."
        )
        for rules, count in passed.most_common(worst):
            click.echo(f"  {count:4} of {count + caught[rules]:4} pass under {rules}")


if __name__ == "__main__":
    main()
