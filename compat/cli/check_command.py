import sys

import click

from compat.check.options import Options
from compat.check.results import CheckResult
from compat.check.runner import run_check
from compat.cli.options import format_option, print_json, progress_bar, shared_options
from compat.report.check_terminal import print_check
from compat.report.console import standard_output
from compat.report.records import check_record


@click.command("check")
@click.argument("apis", nargs=-1, metavar="[API]...")
@shared_options()
@format_option()
@click.option("--scripts", is_flag=True, help="Print a script for each known difference too.")
def command(apis: tuple[str, ...], options: Options, output_format: str, scripts: bool) -> None:
    """Run generated cases and print the differences.

    API is a source or target name, its last parts, or a glob such as '*MaxPool*'. With none, all are
    checked. The exit status is 1 if the specs do not explain all that was found.
    """
    with progress_bar() as progress:
        result = run_check(apis, options, progress)
    report(result, output_format, scripts)


def report(result: CheckResult, output_format: str, scripts: bool = False) -> None:
    if output_format == "json":
        print_json(check_record(result))
    else:
        print_check(result, standard_output(), scripts)
    sys.exit(0 if result.ok else 1)
