"""What a user chooses for a run."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from compat.spec.shipped import DEFAULT_TARGET

Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and of how much
MAX_DEFAULT_JOBS = 16  # each lane holds both frameworks, about 1 GB


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_JOBS)


def no_progress(stage: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Options:
    target: str = DEFAULT_TARGET
    python: str | None = None
    device: str | None = None
    mode: str | None = None
    specs: tuple[Path, ...] = ()
    jobs: int | None = None  # all cores
    seed: int = 0
    cases: int | None = None  # for each mapping; the target's default for the mode
    backward: bool = True
