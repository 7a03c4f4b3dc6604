import sys
from pathlib import Path

import click

from compat.audit.answers import Answerer
from compat.audit.results import VERDICTS
from compat.audit.traces import read_trace
from compat.audit.verifying import verify
from compat.check.options import Options
from compat.cli.options import format_option, progress_bar, shared_options
from compat.report.audit_formats import FORMATS, print_report


@click.command("verify")
@click.argument("original", type=click.Path(path_type=Path))
@click.argument("port", type=click.Path(path_type=Path))
@click.option(
    "--fail-on",
    type=click.Choice([*VERDICTS[:-1], "never"]),
    default="depends",
    show_default=True,
    help="The mildest verdict that exits with 1.",
)
@shared_options()
@format_option(*FORMATS)
def command(original: Path, port: Path, fail_on: str, options: Options, output_format: str) -> None:
    """Compare a finished port with its original, from two traces.

    Pairs their calls, runs each pair on the same inputs, and names the port's lines that differ.

    \b
      opparity trace -o original.json torch_model.py
      opparity trace -o port.json mindspore_model.py
      opparity verify original.json port.json
    """
    traces = read_trace(original), read_trace(port)
    with Answerer(options) as answerer, progress_bar() as progress:
        result = verify(answerer, *traces, progress)
    print_report(result, output_format)
    sys.exit(int(result.fails(fail_on)))
