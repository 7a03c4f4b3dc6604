import sys
from contextlib import closing
from pathlib import Path

import click

from compat.check.inputs import Inputs, parse_shapes, read_tensors
from compat.check.options import Options
from compat.check.session import Session
from compat.check.trying import try_calls
from compat.cli.options import format_option, print_json, shared_options
from compat.report.console import standard_output
from compat.report.records import try_record
from compat.report.try_terminal import print_tries


@click.command("try")
@click.argument("calls", nargs=-1, required=True, metavar="CALL...")
@click.option("--shape", "shapes", multiple=True, metavar="[NAME=]1,3,8,8", help="Of the input, or of NAME.")
@click.option("--dtype", default="float32", show_default=True, help="Of the tensors that --shape makes.")
@click.option("--input", "file", type=click.Path(path_type=Path), metavar="FILE.npz", help="Tensors by name.")
@click.option("--against", metavar="CALL", help="Your own target call, in place of the translation.")
@click.option("--scripts", is_flag=True, help="Print a script for each difference.")
@shared_options(backward=False)
@format_option()
def command(
    calls: tuple[str, ...],
    shapes: tuple[str, ...],
    dtype: str,
    file: Path | None,
    against: str | None,
    scripts: bool,
    options: Options,
    output_format: str,
) -> None:
    """Run your own calls on PyTorch, the target and the oracle.

    A CALL has literal arguments and names for tensors. It is parsed, never executed as Python. The exit
    status is 1 if a call differs.

    \b
      opparity try 'torch.nn.AdaptiveMaxPool1d(3)(x)' --shape 1,2,7
    """
    inputs = Inputs(read_tensors(file) if file else {}, parse_shapes(shapes), dtype)
    with closing(Session(options)) as session:
        results = try_calls(session, calls, inputs, against)
    if output_format == "json":
        print_json(try_record(results, session.catalog, session.setting))
    else:
        print_tries(results, session.catalog, session.setting, standard_output(), scripts)
    sys.exit(int(any(each.verdict == "differs" for each in results)))
