"""Runs a check's tasks on an existing Dask cluster, in place of this machine's cores."""

import itertools
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from compat.check.lanes import QUEUED_FOR_EACH_LANE, Item, Lanes, Result
from compat.check.options import Options
from compat.check.session import Session, Setting
from compat.check.shard_identity import edition
from compat.errors import InputError, StartError
from compat.spec.model import Environment

CONNECT_SECONDS = 10
POLL_SECONDS = 5
NO_WORKER_SECONDS = 300  # an adaptive cluster needs time to start one
IDLE_SECONDS = 120  # after which a worker ends its frameworks, in case the run was killed


def open_lanes(session: Session, scheduler: str | None, tasks: int | None = None) -> Lanes:
    return Cluster(session, scheduler) if scheduler else Lanes(session, tasks)


@dataclass(frozen=True)
class Order:
    """What a worker needs to know of a run. Each has to have the same specs and frameworks."""

    run: str
    options: Options
    edition: str
    environments: tuple[Environment, Environment] | None = None


class Cluster(Lanes):
    """Dask runs a lost worker's tasks again elsewhere; since tasks hold no state, the result is the same."""

    def __init__(self, session: Session, address: str) -> None:
        super().__init__(session)
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install 'opparity[cluster]'.") from None
        self._dask, self._address = distributed, address
        options = replace(session.options, specs=tuple(each.resolve() for each in session.options.specs))
        self._order = Order(uuid.uuid4().hex, options, edition(session.catalog))
        self._numbers = itertools.count()

    def __enter__(self) -> "Cluster":
        try:
            self._client = self._dask.Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise InputError(f"{self._address} is not a usable address of a scheduler: {error}.") from None
        except OSError:
            raise StartError(f"No Dask scheduler answers at {self._address}.") from None
        try:
            (self.session.setting,) = self.map(_setting, [None])
        except BaseException:
            self.__exit__()
            raise
        setting = self.session.setting
        self._order = replace(self._order, environments=(setting.source, setting.target))
        return self

    def __exit__(self, *_: object) -> None:
        # The cluster may be gone, and a worker that this does not reach ends its frameworks when idle.
        with suppress(Exception):
            if self._client.status == "running":
                self._client.run(_end_run, self._order.run, on_error="ignore")
        self._client.close()

    def map(self, task: Callable[[Session, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        queued: deque[Any] = deque()
        for item in items:
            # As a partial, so that Dask does not look for tasks inside the item.
            work, key = partial(_run_task, self._order, task, item), f"opparity-{self._order.run}"
            queued.append(self._client.submit(work, key=(key, next(self._numbers))))
            while len(queued) > QUEUED_FOR_EACH_LANE * self.jobs:
                yield self._result(queued.popleft())
        while queued:
            yield self._result(queued.popleft())

    def _result(self, future: Any) -> Any:
        alone_since = time.monotonic()
        try:
            while True:
                if threads := sum(self._client.nthreads().values()):
                    self.jobs, alone_since = threads, time.monotonic()
                elif time.monotonic() - alone_since > NO_WORKER_SECONDS:
                    raise StartError(f"{self._address} has had no worker for {NO_WORKER_SECONDS} s.")
                with suppress(self._dask.TimeoutError):
                    return future.result(POLL_SECONDS)
        except self._dask.KilledWorker:
            raise StartError("One batch ended several workers in a row, perhaps for memory.") from None
        except ImportError as error:
            raise StartError(f"The scheduler and each worker need opparity installed: {error}.") from None
        except (OSError, self._dask.CancelledError, RuntimeError) as error:
            raise StartError(f"The cluster at {self._address} failed: {error}") from None


# On a worker: the sessions that no task is using, each with the timer that will end it.
_idle: dict[str, list[tuple[Session, threading.Timer]]] = {}
_lock = threading.Lock()


def _run_task(order: Order, task: Callable[[Session, Any], Any], item: Any) -> Any:
    session = _take(order.run) or Session(order.options)
    try:
        if not session.setting.measured and edition(session.catalog) != order.edition:
            raise StartError("A worker of the cluster has other specs or another opparity than this machine.")
        session.start()
        here = (session.setting.source, session.setting.target)
        if order.environments not in (None, here):
            ours, theirs = (" against ".join(map(str, each or ())) for each in (here, order.environments))
            raise StartError(f"The workers of the cluster differ: one has {theirs}, another {ours}.")
        result = task(session, item)
    except BaseException:
        session.close()
        raise
    timer = threading.Timer(IDLE_SECONDS, _end_idle, (order.run, session))
    timer.daemon = True
    with _lock:
        _idle.setdefault(order.run, []).append((session, timer))
        timer.start()
    return result


def _take(run: str) -> Session | None:
    with _lock:
        if not _idle.get(run):
            return None
        session, timer = _idle[run].pop()
    timer.cancel()
    return session


def _end_idle(run: str, session: Session) -> None:
    with _lock:
        if any(each is session for each, _ in _idle.get(run, [])):
            _idle[run] = [pair for pair in _idle[run] if pair[0] is not session]
            session.close()


def _end_run(run: str) -> None:
    while session := _take(run):
        session.close()
    with _lock:
        _idle.pop(run, None)


def _setting(session: Session, _: None) -> Setting:
    return session.setting
