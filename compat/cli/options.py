"""The options that commands share, and the progress bar."""

import functools
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from compat.check.options import Options, Progress, no_progress

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
MAX_JOBS = 256
MAX_CASES = 10**8


def shared_options(backward: bool = True) -> Decorator:
    """Adds the shared options to a command, which receives them as one argument, `options`."""
    folder = click.Path(path_type=Path)
    decorators = [
        click.option("--target", default=Options.target, show_default=True, help="What to compare with."),
        click.option("--python", metavar="PATH", help="The target's interpreter."),
        click.option("--device", help="The target's device, such as CPU, GPU or Ascend."),
        click.option("--mode", help="The target's execution mode, such as pynative or graph."),
        click.option("--specs", multiple=True, type=folder, metavar="DIR", help="Your own specs, on top."),
        click.option("--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="[default: all cores]"),
        click.option("--seed", type=int, default=0, show_default=True, help="Chooses the generated cases."),
        click.option("--cases", type=click.IntRange(1, MAX_CASES), metavar="N", help="For each mapping."),
        click.option(
            "--backward/--no-backward", default=backward, show_default=True, help="Check gradients."
        ),
    ]

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def with_options(**arguments: Any) -> Any:
            shared = {each.name: arguments.pop(each.name) for each in fields(Options)}
            return function(options=Options(**shared), **arguments)

        return functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), with_options)

    return decorate


def format_option(*others: str) -> Decorator:
    """Passed as `output_format`."""
    choices = click.Choice(["terminal", "json", *others])
    return click.option("--format", "output_format", type=choices, default="terminal", show_default=True)


def print_json(record: dict[str, Any]) -> None:
    click.echo(json.dumps(record, indent=2, allow_nan=False))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error, and only on a terminal."""
    from rich.console import Console

    if not (console := Console(stderr=True)).is_terminal:
        yield no_progress
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    # A refreshing thread could hold a lock at the moment of a fork.
    quiet = {"auto_refresh": False, "redirect_stdout": False, "redirect_stderr": False, "transient": True}
    with progress.Progress(*columns, console=console, **quiet) as bar:  # type: ignore[arg-type]
        task = bar.add_task("", total=None)

        def report(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total + 1e-9 or None, refresh=True)

        yield report
