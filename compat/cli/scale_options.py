"""The options that spread `check` and `gate` over several machines."""

import re
from typing import Any

import click

from compat.check.shard_identity import MAX_SHARDS, Shard
from compat.cli.options import Decorator

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on this machine."
)


def shard_option(description: str) -> Decorator:
    return click.option("--shard", metavar="I/N", callback=_parse_shard, help=description)


def _parse_shard(_context: Any, _option: Any, text: str | None) -> Shard | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= MAX_SHARDS:
        raise click.BadParameter(f"write it as 2/8, with I from 1 to N and N up to {MAX_SHARDS:,}.")
    return Shard(int(match[1]), int(match[2]))
