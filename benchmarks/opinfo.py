"""Compares the oracle with PyTorch on PyTorch's own OpInfo samples: values, indices and gradients.

The exit status is 1 if the oracle has no result for a sample, or another one than PyTorch and no fault
in the specs explains that.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

import click
import numpy as np

from compat.backends.worker import Job, Worker
from compat.cases.case import Case
from compat.check.inputs import Inputs
from compat.check.judge import judge
from compat.check.options import Options
from compat.check.session import Setting, recorded_setting
from compat.check.trial import Trial
from compat.check.trying import make_case
from compat.spec.calls import Arguments, Call, Ref
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping
from compat.tensors import FLOATS, cast

OUTCOMES = ("agree", "PyTorch's fault", "PyTorch refuses", "no result", "differ")


def samples(catalog: Catalog, dtype: str, every: int) -> Iterator[tuple[Mapping, list[Case]]]:
    import torch
    from torch.testing._internal.common_methods_invocations import op_db

    torch.set_num_threads(1)
    torch.manual_seed(0)

    def case(mapping: Mapping, sample: Any) -> Case:
        tensors: dict[str, np.ndarray] = {}

        def plain(value: Any) -> Any:
            if not isinstance(value, torch.Tensor):
                return tuple(value) if isinstance(value, tuple) else value
            array = (value.double() if value.is_floating_point() else value).detach().numpy()
            tensors[name := f"t{len(tensors)}"] = cast(array, str(value.dtype).removeprefix("torch."))
            return Ref(name)

        args = tuple(map(plain, (sample.input, *sample.args)))
        call = Call(mapping.source, None, Arguments(args, {k: plain(v) for k, v in sample.kwargs.items()}))
        return make_case(mapping, catalog.source.signatures[mapping.source], call, Inputs(tensors))

    for info in op_db:
        if (mappings := catalog.of_source(f"torch.{info.name}")) and info.supports_dtype(
            getattr(torch, dtype), "cpu"
        ):
            chosen = list(info.sample_inputs("cpu", getattr(torch, dtype)))[::every]
            cases = [replace(case(mappings[0], each), backward=info.supports_autograd) for each in chosen]
            yield mappings[0], cases


def outcomes(setting: Setting, worker: Worker, mapping: Mapping, cases: list[Case]) -> Iterator[str]:
    operator, unsafe = mapping.operator, setting.unsafe_conditions(mapping)
    faults = [rule for rule in setting.rules(mapping) if rule.role == "fault"]
    features = [setting.features(mapping, each) for each in cases]
    wanted = [
        [(name, each.given[name].name) for name in operator.gradients if case.backward]
        for case, each in zip(cases, features, strict=True)
    ]
    jobs = [
        Job(case.call, case.tensors, [name for _, name in own], any(each.holds(f) for each in unsafe))
        for case, f, own in zip(cases, features, wanted, strict=True)
    ]
    for case, own, gradients, run in zip(cases, features, wanted, worker.run(jobs), strict=True):
        trial = Trial(case, case.call, "same", run, run, gradients)
        judge(trial, own, faults)
        own_gradients = [name for name, _ in gradients]
        if not run.forward.computed or (own_gradients and not (run.backward and run.backward.computed)):
            outcome = "PyTorch refuses"
        elif not {"output", *own_gradients} <= trial.oracle.keys():
            outcome = "no result"
        elif not all(each.explained for each in trial.source_departures):
            outcome = "differ"
        else:
            outcome = "PyTorch's fault" if trial.source_departures else "agree"
        if outcome != "agree":
            why = {rule for each in trial.source_departures for rule in each.rules or [each.cause]}
            click.echo(
                f"{outcome}: {case.call}; {case.describe_tensors()}; {', '.join(sorted(why))}", err=True
            )
        yield outcome


@click.command(help=__doc__)
@click.option("--dtype", type=click.Choice(FLOATS), default="float32", show_default=True)
@click.option("--every", type=click.IntRange(1), default=1, help="Take only every Nth sample.")
@click.option("--json", "as_json", is_flag=True)
def main(dtype: str, every: int, as_json: bool) -> None:
    catalog, counts = Catalog(), dict[str, Counter[str]]()
    with closing(Worker(catalog.source)) as worker, np.errstate(all="ignore"):
        worker.describe([])  # learns its version, on which the faults depend
        setting = recorded_setting(catalog, Options()).with_source_version(str(worker.environment.version))
        for mapping, cases in samples(catalog, dtype, every):
            counts.setdefault(mapping.operator.name, Counter()).update(
                outcomes(setting, worker, mapping, cases)
            )
    total = counts["all"] = sum(counts.values(), Counter())
    if as_json:
        click.echo(json.dumps(counts))
    else:
        click.echo(f"{worker.environment}, {dtype}\n\n{'':22}" + "  ".join(OUTCOMES))
        for name, count in counts.items():
            click.echo(f"{name:22}" + "  ".join(f"{count[each]:{len(each)}}" for each in OUTCOMES))
    sys.exit(int(bool(total["no result"] or total["differ"])))


if __name__ == "__main__":
    main()
