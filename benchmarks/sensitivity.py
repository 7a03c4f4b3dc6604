"""Finds the smallest error that the default `check` still reports, in each kernel of the target.

A kernel is an API with one dtype, one number of axes, one choice of its modes, and one result: the output or
a gradient. The target's real results are made too large by 1/2, 1/4, 1/8 and so on, and judged again. Only
cases with ordinary numbers count, since an overflow would give the error away.
Run `python -m benchmarks.sensitivity`.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import click
import numpy as np

from compat.check.batches import Batch, run_trials
from compat.check.judge import judge
from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.runner import plan
from compat.check.session import Session
from compat.check.trial import Trial
from compat.spec.model import Mapping
from compat.tensors import FLOATS, cast, is_floating

ORDINARY = 1e4
COARSE = 0.1

Kernel = tuple[str, ...]  # the dtype, the API, the result, the modes


@dataclass
class Sensitivity:
    halvings: int = 0  # some case shows an error of 2 ** -halvings
    cases: int = 0
    showing: int = 0  # the cases that show a COARSE error


def results(trial: Trial) -> Iterator[tuple[str, np.ndarray]]:
    assert trial.target
    yield "output", trial.target.forward.outputs[0]
    yield from trial.target_gradients().items()


def scalable_results(trial: Trial) -> Iterator[tuple[str, np.ndarray]]:
    """The target's floating results that an error of scale would change."""
    return ((part, a) for part, a in results(trial) if is_floating(a) and is_ordinary(a) and a.any())


def is_ordinary(array: np.ndarray) -> bool:
    return bool((abs(array.astype(np.float64)) < ORDINARY).all())


def judged_with(session: Session, mapping: Mapping, trial: Trial, part: str, result: np.ndarray) -> Trial:
    """The trial, had the target given `result` for the output or for the gradient that `part` names."""
    assert trial.target
    phase, at = ("forward", 0) if part == "output" else ("backward", list(dict(trial.gradients)).index(part))
    outcome = getattr(trial.target, phase)
    outcome = replace(outcome, outputs=(*outcome.outputs[:at], result, *outcome.outputs[at + 1 :]))
    run = replace(trial.target, **{phase: outcome})
    planted = Trial(trial.case, trial.target_call, trial.state, trial.source, run, trial.gradients)
    with np.errstate(all="ignore"):
        judge(planted, session.setting.features(mapping, trial.case), session.setting.rules(mapping))
    return planted


def is_reported(session: Session, mapping: Mapping, trial: Trial, part: str, error: float) -> bool:
    result = dict(results(trial))[part]
    scaled = cast(result.astype(np.float64) * (1 + error), result.dtype.name)
    return not judged_with(session, mapping, trial, part, scaled).explained


def _named(choice: object) -> object:
    """None stands for False, and all divisors share a kernel."""
    return choice if isinstance(choice, str) else bool(choice)


def measure(session: Session, batch: Batch) -> dict[Kernel, Sensitivity]:
    mapping = session.catalog.by_key[batch.mapping]
    modes = [name for name, factor in mapping.operator.domain.items() if factor.picks_kernel]
    found: dict[Kernel, Sensitivity] = defaultdict(Sensitivity)
    with np.errstate(all="ignore"):
        for trial in run_trials(session, batch):
            if trial.state != "same" or not all(map(is_ordinary, trial.case.tensors.values())):
                continue
            features = session.setting.features(mapping, trial.case)
            chosen = [f"{name}={_named(features[name])}" for name in modes if name in features.parameters]
            chosen.append(f"dims={features['dims']}")
            for part, result in scalable_results(trial):
                own = found[(result.dtype.name, mapping.target or "", part, *chosen)]
                own.cases += 1
                own.showing += is_reported(session, mapping, trial, part, COARSE)
                while is_reported(session, mapping, trial, part, 2.0 ** -(own.halvings + 1)):
                    own.halvings += 1
    return found


@click.command(help=__doc__)
@click.argument("apis", nargs=-1, metavar="[API]...")
@click.option("--target", default="mindspore-exact", show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--worst", default=3, show_default=True, help="How many kernels to list for each dtype.")
def main(apis: tuple[str, ...], target: str, seed: int, worst: int) -> None:
    session = Session(Options(target=target, seed=seed))
    kernels: dict[Kernel, Sensitivity] = defaultdict(Sensitivity)
    with Lanes(session) as lanes:
        for found in lanes.map(measure, plan(session, session.catalog.select(apis), {})):
            for kernel, new in found.items():
                old = kernels[kernel]
                kernels[kernel] = Sensitivity(
                    max(old.halvings, new.halvings), old.cases + new.cases, old.showing + new.showing
                )
    for dtype in FLOATS:
        if own := sorted((s.halvings, kernel[1:], s) for kernel, s in kernels.items() if kernel[0] == dtype):
            cases, showing = sum(s.cases for *_, s in own), sum(s.showing for *_, s in own)
            click.echo(
                f"{dtype}: {len(own)} kernels, median {2.0 ** -own[len(own) // 2][0]:.2g}. "
                f"An error of {COARSE} shows in {showing} of {cases} results ({showing / cases:.1%})."
            )
            for halvings, kernel, s in own[:worst]:
                least = f"{2.0**-halvings:.2g}" if halvings else "none"
                click.echo(f"  {least:8} {' '.join(kernel)} ({s.showing} of {s.cases})")


if __name__ == "__main__":
    main()
