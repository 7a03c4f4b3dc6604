"""The command line. Each module here that has a `command` is one, and is imported only when it is used."""

import atexit
import gc
import importlib
import os
import signal
import sys
from typing import Any

import click

from compat.errors import OpparityError

COMMANDS = {
    "check": "Run generated cases and print the differences.",
    "try": "Run your own calls on PyTorch, the target and the oracle.",
    "list": "Show the mappings.",
    "audit": "Audit PyTorch code for a migration.",
    "trace": "Run a script and record its calls.",
    "verify": "Compare a finished port with its original.",
    "gate": "Check for CI, against the specs and a baseline.",
    "docs": "Write Markdown difference pages.",
    "discover": "Propose rules for unexplained differences.",
    "merge": "Join the shards of one check.",
    "targets": "Show which targets can run here.",
}
INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"{__name__}.{cmd_name}_command").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OpparityError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(error.exit_status)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            click.echo(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror}.", err=True)
            ctx.exit(OpparityError.exit_status)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="opparity", prog_name="opparity")
def group() -> None:
    """Runs PyTorch calls on MindSpore and a NumPy oracle, and reports where they differ.

    Exit status: 0 nothing to act on, 1 findings, 2 bad usage or input, 3 a framework did not start.
    """


def main() -> None:
    # NumPy's own threads only compete with the workers. A traced script inherits the user's setting.
    if "trace" not in sys.argv[1:2]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # the search for them is slow
    # At the defaults, collections take a tenth of a short command's time, at its start and at its end.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    group(prog_name="opparity")
