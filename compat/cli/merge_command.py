from pathlib import Path

import click

from compat.check.shard import merge_shards
from compat.cli.check_command import report, scripts_option
from compat.cli.options import format_option


@click.command("merge")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE...")
@click.option(
    "--specs", multiple=True, type=click.Path(path_type=Path), metavar="DIR", help="As given to the shards."
)
@format_option()
@scripts_option
def command(files: tuple[Path, ...], specs: tuple[Path, ...], output_format: str, scripts: bool) -> None:
    """Join the shards of one check.

    Each FILE is the output of `opparity check --shard I/N --format json`. The result and the exit status
    are those of the same check on one machine. No framework is started.
    """
    report(merge_shards(files, specs), output_format, scripts)
