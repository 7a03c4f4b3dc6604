"""Shares the files out among processes, which start while the caller still loads the specs."""

import gc
import multiprocessing
import signal
from bisect import bisect_left
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import accumulate, pairwise
from pathlib import Path

from compat.audit.scan.changes import doubt_changed_reads
from compat.audit.scan.sites import Scanner
from compat.audit.scan.uses import Scan

BYTES_WORTH_A_PROCESS = 500_000
BYTES_WHILE_SPECS_LOAD = 900_000  # the head start of the helpers
NO_CTRL_C = (signal.SIGINT, signal.SIG_DFL)  # a helper process just ends, without a traceback


class Scanning:
    """A context manager. `roots` are folders in which absolute imports are looked for, beside packages.

    It starts at once with `likely_apis`, and starts over if `result` is asked for others.
    """

    def __init__(
        self, files: Sequence[Path], likely_apis: Collection[str], roots: Sequence[Path] = (), jobs: int = 1
    ) -> None:
        self.files, self._roots = files, roots
        self._own, *self._shares = _shares(files, jobs)
        self._pool: ProcessPoolExecutor | None = None
        self._futures: list[Future[Scan]] = []
        self._start(set(likely_apis))

    def __enter__(self) -> "Scanning":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def result(self, apis: Collection[str]) -> Scan:
        if set(apis) != self._apis:
            self._stop()
            self._start(set(apis))
        parts = [_scan_share(self._own, apis, self._roots), *(future.result() for future in self._futures)]
        self._stop()
        return _joined(parts)

    def _start(self, apis: set[str]) -> None:
        self._apis = apis
        if self._shares:
            others = {*multiprocessing.active_children()}
            self._pool = ProcessPoolExecutor(len(self._shares), initializer=signal.signal, initargs=NO_CTRL_C)
            self._futures = [self._pool.submit(_scan_share, each, apis, self._roots) for each in self._shares]
            self._helpers = {*multiprocessing.active_children()} - others

    def _stop(self) -> None:
        if self._pool:
            if not all(future.done() for future in self._futures):
                for helper in self._helpers:
                    helper.kill()
            self._pool.shutdown()
            self._pool = None


def _joined(parts: list[Scan]) -> Scan:
    accounted_for = set().union(*(part.accounted_for for part in parts))
    uses = [use for part in parts for use in part.uses]
    uses += [use for part in parts for at, use in part.handed_on.items() if at not in accounted_for]
    changes = sorted((each for part in parts for each in part.changes), key=lambda c: (c.where, c.name))
    doubt_changed_reads(uses, changes)
    return Scan(
        sorted(uses, key=lambda use: (use.path, use.cell or 0, use.line, use.column, use.api)),
        dict(sorted(entry for part in parts for entry in part.unreadable.items())),
        sum(part.other_calls for part in parts),
        sorted(warning for part in parts for warning in part.warnings),
        changes,
        [each for part in parts for each in part.second_derivatives],
        [each for part in parts for each in part.relatives],
    )


def _shares(files: Sequence[Path], jobs: int) -> list[Sequence[Path]]:
    """Runs of neighbouring files, which import the same modules. The first is the caller's."""
    sizes = list(accumulate(file.stat().st_size if file.is_file() else 0 for file in files)) or [0]
    count = max(1, min(jobs, sizes[-1] // BYTES_WORTH_A_PROCESS))
    own = max(0, (sizes[-1] + BYTES_WHILE_SPECS_LOAD) // count - BYTES_WHILE_SPECS_LOAD)
    starts = [own + (sizes[-1] - own) * helper // (count - 1) for helper in range(count - 1)]
    cuts = [0, *(bisect_left(sizes, start) for start in starts), len(files)]
    return [files[start:end] for start, end in pairwise(cuts)]


def _scan_share(files: Sequence[Path], apis: Collection[str], roots: Sequence[Path]) -> Scan:
    was_enabled = gc.isenabled()
    gc.disable()  # collections during ast.parse cost a tenth of the time and find nothing
    try:
        return Scanner(files, apis, roots).run()
    finally:
        gc.freeze()  # or the next collection would walk all that the scan made
        if was_enabled:
            gc.enable()
