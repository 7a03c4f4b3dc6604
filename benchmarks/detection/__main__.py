"""Plants faults in MindSpore's real operators, one at a time, and counts those that the gate catches.

A fault is caught if the gate fails with a difference of the kind that the fault causes, which it does not
report without the fault. Run `python -m benchmarks.detection [FAULT...]`.
"""

import importlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from benchmarks.detection.faults import FAULTS
from benchmarks.detection.planting import write_target
from compat.check.gate import gate_mappings
from compat.check.gate_results import GatedMapping
from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.session import Session

MODULES = [f"benchmarks.detection.faults_{name}" for name in ("pooling", "resampling", "narrow")]
ROOT = Path(__file__).resolve().parents[2]
GOAL = 0.98
BROKEN_PLANT = "the planted fault is itself broken"


def plant_source(name: str) -> str:
    module = FAULTS[name].plant.__module__
    return (
        f"import sys\nsys.path.append({str(ROOT)!r})\nfrom {module} import {name} as {FAULTS[name].phase}\n"
    )


def gate(lanes: Lanes, api: str) -> GatedMapping:
    """Shrinking changes no verdict, so it is left out."""
    return gate_mappings(lanes, lanes.session.catalog.select([f"mindspore.{api}"]), shrinking=False).mappings[
        0
    ]


def cases_that_show(name: str, gated: GatedMapping, clean: GatedMapping) -> int:
    findings = [each for each in gated.checked.unexplained if each.cause not in clean.checked.tally.findings]
    if broken := [each.difference.message for each in findings if BROKEN_PLANT in each.difference.message]:
        raise click.ClickException(f"{name}: {broken[0]}")
    count = sum(each.count for each in findings if {*each.kinds} & {*FAULTS[name].kinds})
    return count if gated.failures else 0


@click.command(help=__doc__)
@click.argument("names", nargs=-1, metavar="[FAULT]...")
@click.option("--seed", default=0, show_default=True)
def main(names: tuple[str, ...], seed: int) -> None:
    for module in MODULES:
        importlib.import_module(module)
    if unknown := {*names} - FAULTS.keys():
        raise click.UsageError(f"There is no fault {min(unknown)}.")
    planted, caught, clean = Counter[str](), Counter[str](), dict[str, GatedMapping]()
    with tempfile.TemporaryDirectory() as folder:
        plant = Path(folder, "plant.py")
        write_target(Path(folder, "mindspore"), plant)
        with Lanes(Session(Options(specs=(Path(folder),), jobs=1, seed=seed))) as lanes:
            for name in names or FAULTS:
                fault = FAULTS[name]
                if fault.api not in clean:
                    plant.write_text("")
                    clean[fault.api] = gate(lanes, fault.api)
                plant.write_text(plant_source(name))
                cases = cases_that_show(name, gate(lanes, fault.api), clean[fault.api])
                planted[fault.family] += 1
                caught[fault.family] += bool(cases)
                outcome = f"caught in {cases}" if cases else "MISSED"
                remark = " (the mapping has other failures too)" if clean[fault.api].failures else ""
                click.echo(f"{fault.family:14} {name:44} {fault.api:24} {outcome}{remark}")
    click.echo()
    for family in planted:
        click.echo(f"{family:14} {caught[family]} of {planted[family]}")
    share = caught.total() / planted.total()
    click.echo(f"Caught {caught.total()} of {planted.total()} ({share:.1%}) with seed {seed}.")
    sys.exit(share < GOAL)


if __name__ == "__main__":
    main()
