import sys

import click

from compat.check.cluster import open_lanes
from compat.check.options import Options
from compat.check.results import CheckResult
from compat.check.runner import check_mappings, run_check
from compat.check.session import Session
from compat.check.shard import run_shard
from compat.check.shard_identity import Shard
from compat.cli.options import format_option, print_json, progress_bar, shared_options
from compat.cli.scale_options import scheduler_option, shard_option
from compat.report.check_terminal import print_check
from compat.report.console import standard_output
from compat.report.records import check_record

scripts_option = click.option("--scripts", is_flag=True, help="Print a script for each known difference too.")


@click.command("check")
@click.argument("apis", nargs=-1, metavar="[API]...")
@shared_options()
@format_option()
@scripts_option
@shard_option("Run one of N shares; `opparity merge` joins their JSON.")
@scheduler_option
def command(
    apis: tuple[str, ...],
    options: Options,
    output_format: str,
    scripts: bool,
    shard: Shard | None,
    scheduler: str | None,
) -> None:
    """Run generated cases and print the differences.

    API is a source or target name, its last parts, or a glob such as '*MaxPool*'. With none, all are
    checked. The exit status is 1 if the specs do not explain all that was found.
    """
    share = None
    with progress_bar() as progress:
        if shard or scheduler:
            session = Session(options)
            mappings = session.catalog.select(apis)
            with open_lanes(session, scheduler) as lanes:
                if shard:
                    result, share = run_shard(lanes, mappings, shard, progress)
                else:
                    result = check_mappings(lanes, mappings, progress)
        else:
            result = run_check(apis, options, progress)
    if shard and output_format == "json":
        print_json(check_record(result) | {"shard": share})
        sys.exit(0 if result.ok else 1)
    if shard:
        click.echo(f"This is shard {shard} alone. `opparity merge` needs its --format json.", err=True)
    report(result, output_format, scripts)


def report(result: CheckResult, output_format: str, scripts: bool = False) -> None:
    if output_format == "json":
        print_json(check_record(result))
    else:
        print_check(result, standard_output(), scripts)
    sys.exit(0 if result.ok else 1)
