import math
import sys
from pathlib import Path

import click

from compat.check.baseline import read_baseline, write_baseline
from compat.check.batches import BATCH_SIZE
from compat.check.cluster import open_lanes
from compat.check.gate import gate_mappings
from compat.check.options import Options
from compat.check.session import Session
from compat.check.shard_identity import Shard
from compat.cli.options import format_option, print_json, progress_bar, shared_options
from compat.cli.scale_options import scheduler_option, shard_option
from compat.files import write_atomically
from compat.report.console import standard_output
from compat.report.gate_markdown import gate_markdown
from compat.report.gate_terminal import print_gate
from compat.report.gate_text import gate_record
from compat.report.junit import junit_xml

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("gate")
@click.argument("apis", nargs=-1, metavar="[API]...")
@click.option("--baseline", type=FILE, help="What you accept beyond the specs.")
@click.option("--update", is_flag=True, help="Accept all that is found, and write the baseline.")
@click.option("--junit", type=FILE, help="Also write JUnit XML.")
@click.option("--summary", type=FILE, help="Also write a Markdown summary.")
@shared_options()
@format_option("markdown")
@shard_option("Gate one of N shares of the mappings.")
@scheduler_option
def command(
    apis: tuple[str, ...],
    baseline: Path | None,
    update: bool,
    junit: Path | None,
    summary: Path | None,
    options: Options,
    output_format: str,
    shard: Shard | None,
    scheduler: str | None,
) -> None:
    """Check for CI, against the specs and a baseline.

    The exit status is 1 for a new difference, one that changed its kind or spread, one that no longer
    reproduces, and a mapping that stopped running. API is as for `check`.
    """
    if update and not baseline:
        raise click.UsageError("--update needs --baseline FILE.")
    if baseline and baseline.resolve() in [each.resolve() for each in (junit, summary) if each]:
        raise click.UsageError("--junit and --summary cannot name the baseline.")
    session = Session(options)
    mappings = [each for at, each in enumerate(session.catalog.select(apis)) if not shard or shard.has(at)]
    known = read_baseline(baseline, session) if baseline and (baseline.exists() or not update) else None
    tasks = max(len(mappings), 1) * math.ceil((options.cases or 1) / BATCH_SIZE)
    with progress_bar() as progress, open_lanes(session, scheduler, tasks) as lanes:
        result = gate_mappings(lanes, mappings, known, update, progress)
    if baseline and result.updated:
        write_baseline(baseline, result.updated)
    if output_format == "json":
        print_json(gate_record(result))
    elif output_format == "markdown":
        click.echo(gate_markdown(result), nl=False)
    else:
        print_gate(result, standard_output())
    for path, view in ((junit, junit_xml), (summary, gate_markdown)):
        if path:
            write_atomically(path, view(result))
    sys.exit(0 if result.ok else 1)
