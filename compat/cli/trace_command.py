import os
import shutil
import sys
from pathlib import Path

import click

from compat.audit.traces import trace_text
from compat.audit.tracing import record, watched_apis
from compat.check.options import Options
from compat.errors import InputError, StartError
from compat.files import write_atomically
from compat.report.wording import counted

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("trace", context_settings={"allow_interspersed_args": False})
@click.option("-o", "--output", required=True, type=FILE, help="Where to write the trace.")
@click.option("--python", metavar="PATH", help="The script's interpreter; it does not need opparity.")
@click.option("--target", default=Options.target, show_default=True, help="Whose calls to record too.")
@click.option(
    "--specs", multiple=True, type=click.Path(path_type=Path), metavar="DIR", help="Your own specs."
)
@click.argument("script", type=click.Path(exists=True, dir_okay=False))
@click.argument("arguments", nargs=-1, metavar="[ARG]...", type=click.UNPROCESSED)
def command(
    output: Path,
    python: str | None,
    target: str,
    specs: tuple[Path, ...],
    script: str,
    arguments: tuple[str, ...],
) -> None:
    """Run a PyTorch or MindSpore script, and record its calls.

    The trace holds arguments, shapes, dtypes and lines, and no tensor data. It is written even if the script
    fails. The exit status is the script's. Options go before SCRIPT; what follows it is the script's.

    \b
      opparity trace -o run.json train.py --epochs 1
    """
    apis = watched_apis(target, specs)
    if python and not shutil.which(python):
        raise StartError(f"--python {python}: no such program.")
    # Found out now, not after an hour of training.
    if output.exists() and output.samefile(script):
        raise InputError(f"The trace would overwrite the script {script}.")
    folder = next(each for each in output.resolve().parents if each.exists())
    if not (folder.is_dir() and os.access(output if output.is_char_device() else folder, os.W_OK)):
        raise InputError(f"Cannot write {output}: {folder} is not a folder that you can write to.")
    lists, status = record(python or sys.executable, [script, *arguments], apis)
    calls = lists["calls"]
    ending = f" The script ended with status {status}." if status else ""
    if status and not calls and output.exists():
        click.echo(f"No call was recorded, so {output} stays as it was.{ending}", err=True)
    else:
        write_atomically(output, trace_text(lists))
        total = counted(sum(call["count"] for call in calls), "call")
        click.echo(f"Recorded {total} ({len(calls):,} distinct) in {output}.{ending}", err=True)
    sys.exit(status)
