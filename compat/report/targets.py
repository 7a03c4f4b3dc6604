"""The result of `targets`, for the terminal and as JSON."""

import platform
from dataclasses import asdict
from typing import Any

from rich.console import Console

from compat.check.availability import Availability
from compat.report.console import labelled, text
from compat.report.records import SCHEMA
from compat.report.wording import counted

STYLES = {"ready": "green", "missing": "yellow", "documented": "cyan"}


def targets_record(targets: list[Availability]) -> dict[str, Any]:
    environment = {"python": platform.python_version(), "machine": platform.machine()}
    return {"schema": SCHEMA, "environment": environment, "targets": [asdict(each) for each in targets]}


def print_targets(targets: list[Availability], console: Console) -> None:
    for each in targets:
        heading = text(each.status.upper().ljust(13), f"bold {STYLES[each.status]}")
        heading.append(text(each.name, "default")).append(
            f"  {counted(each.mappings, 'mapping')}", "not bold dim"
        )
        console.print(heading)
        console.print(labelled([(label, content) for label, content in _rows(each) if content]))
        console.print()
    console.print(text("Choose one with --target NAME.", "dim"))


def _rows(target: Availability) -> list[tuple[str, str | None]]:
    rows: list[tuple[str, str | None]] = [("about", target.about)]
    if target.status == "documented":
        return [*rows, ("verdicts", "documented, not measured")]
    if not target.environment:
        return [*rows, ("why", target.reason), ("install", target.install)]
    other = target.recorded not in (None, target.environment.version)
    return [*rows, ("version", f"{target.environment}" + f"; the specs record {target.recorded}" * other)]
