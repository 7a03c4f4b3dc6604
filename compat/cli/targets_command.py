import sys
from pathlib import Path

import click

from compat.check.availability import probe
from compat.cli.options import format_option, print_json, progress_bar
from compat.errors import StartError
from compat.report.console import standard_output
from compat.report.targets import print_targets, targets_record
from compat.spec.folders import Folders
from compat.spec.shipped import DEFAULT_TARGET


@click.command("targets")
@click.argument("names", nargs=-1, metavar="[TARGET]...")
@click.option("--python", metavar="PATH", help="The targets' interpreter.")
@click.option("--device", help="The targets' device, such as CPU, GPU or Ascend.")
@click.option(
    "--specs", multiple=True, type=click.Path(path_type=Path), metavar="DIR", help="Your own specs."
)
@format_option()
def command(
    names: tuple[str, ...],
    python: str | None,
    device: str | None,
    specs: tuple[Path, ...],
    output_format: str,
) -> None:
    """Start each target, and show its version or how to install it.

    The exit status is 3 if a TARGET that you name does not start.
    """
    chosen = list(dict.fromkeys(names)) or sorted(Folders(specs).targets(), key=DEFAULT_TARGET.__ne__)
    found = []
    with progress_bar() as progress:
        for done, name in enumerate(chosen):
            progress(f"Starting {name}", done, len(chosen))
            found.append(probe(name, specs, python, device))
    if output_format == "json":
        print_json(targets_record(found))
    else:
        print_targets(found, standard_output())
    if names and any(each.status == "missing" for each in found):
        sys.exit(StartError.exit_status)
