import sys
from pathlib import Path

import click

from compat.check.baseline import read_baseline, write_baseline
from compat.check.gate import gate_mappings
from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.session import Session
from compat.cli.options import format_option, print_json, progress_bar, shared_options
from compat.files import write_atomically
from compat.report.console import standard_output
from compat.report.gate_terminal import print_gate
from compat.report.gate_text import gate_record
from compat.report.junit import junit_xml

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("gate")
@click.argument("apis", nargs=-1, metavar="[API]...")
@click.option("--baseline", type=FILE, help="What you accept beyond the specs.")
@click.option("--update", is_flag=True, help="Accept all that is found, and write the baseline.")
@click.option("--junit", type=FILE, help="Also write JUnit XML.")
@shared_options()
@format_option()
def command(
    apis: tuple[str, ...],
    baseline: Path | None,
    update: bool,
    junit: Path | None,
    options: Options,
    output_format: str,
) -> None:
    """Check for CI, against the specs and a baseline."""
    if update and not baseline:
        raise click.UsageError("--update needs --baseline FILE.")
    session = Session(options)
    mappings = session.catalog.select(apis)
    known = read_baseline(baseline, session) if baseline and (baseline.exists() or not update) else None
    with progress_bar() as progress, Lanes(session) as lanes:
        result = gate_mappings(lanes, mappings, known, update, progress)
    if baseline and result.updated:
        write_baseline(baseline, result.updated)
    if junit:
        write_atomically(junit, junit_xml(result))
    if output_format == "json":
        print_json(gate_record(result))
    else:
        print_gate(result, standard_output())
    sys.exit(0 if result.ok else 1)
