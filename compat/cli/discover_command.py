import sys

import click

from compat.check.discover.running import run_discover
from compat.check.options import Options
from compat.cli.options import format_option, print_json, progress_bar, shared_options
from compat.report.console import standard_output
from compat.report.discover_records import discover_record, spec_text
from compat.report.discover_terminal import print_discoveries


@click.command("discover")
@click.argument("apis", nargs=-1, required=True, metavar="API...")
@shared_options()
@format_option("yaml")
def command(apis: tuple[str, ...], options: Options, output_format: str) -> None:
    """Propose rules for the differences that the specs do not explain.

    Searches for the shortest condition that separates them from the cases that agree, tests it on new
    cases, and prints YAML for the spec. The exit status is 1 if anything is unexplained.
    """
    with progress_bar() as progress:
        discoveries, setting = run_discover(apis, options, progress)
    if output_format == "json":
        print_json(discover_record(discoveries, setting))
    elif output_format == "yaml":
        click.echo(spec_text(discoveries), nl=False)
    else:
        print_discoveries(discoveries, setting, standard_output())
    sys.exit(int(any(each.proposals for each in discoveries)))
