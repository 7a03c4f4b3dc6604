"""Runs tasks on all cores. Each lane is a process with a session of its own."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from compat.check.options import default_jobs
from compat.check.session import Session, Setting
from compat.errors import StartError

Item = TypeVar("Item")
Result = TypeVar("Result")
QUEUED_FOR_EACH_LANE = 8

_session: Session


class Lanes:
    """Takes a session that has not been started. With one job, that session runs the tasks itself."""

    def __init__(self, session: Session, tasks: int | None = None) -> None:
        self.session = session
        jobs = session.options.jobs or default_jobs()
        self.jobs = max(1, min(jobs, tasks or jobs))
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> "Lanes":
        try:
            if self.jobs == 1:
                self.session.start()
            else:
                context = multiprocessing.get_context("fork")
                watched, self._lifeline = context.Pipe(duplex=False)
                arguments = (self.session, watched, self._lifeline, self.jobs, context.Value("i"))
                self._pool = ProcessPoolExecutor(self.jobs, context, _enter_lane, arguments)
                self.session.setting, *_ = self.map(_setting, range(self.jobs))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()
        if self._pool:
            self._lifeline.close()
            # While this end is open, the pool waits for the rest of a result whose lane has just ended.
            self._pool._result_queue._writer.close()  # type: ignore[attr-defined]
            self._pool.shutdown()
            self._pool = None

    def map(self, task: Callable[[Session, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in the order of the items. `task` is a module's function; the rest is pickled."""
        if not self._pool:
            yield from (task(self.session, item) for item in items)
            return
        queued: deque[Future[Result]] = deque()
        try:
            for item in items:
                queued.append(self._pool.submit(_run_in_lane, task, item))
                if len(queued) > QUEUED_FOR_EACH_LANE * self.jobs:
                    yield queued.popleft().result()
            while queued:
                yield queued.popleft().result()
        except BrokenProcessPool:
            raise StartError(
                "A process of opparity was killed, perhaps for memory. Try fewer --jobs."
            ) from None


def _keep_to_one_core(lanes: int, entered: Any) -> None:
    """Only if no core is spare. MindSpore's idle thread would else spin on another lane's core."""
    if not hasattr(os, "sched_setaffinity") or len(cores := sorted(os.sched_getaffinity(0))) != lanes:
        return
    with entered.get_lock():
        number, entered.value = entered.value, entered.value + 1
    with suppress(OSError):  # a sandbox may forbid either
        os.sched_setaffinity(0, {cores[number]})
        # The lane then no longer interrupts its worker at each answer.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _enter_lane(
    session: Session, watched: Connection, lifeline: Connection, lanes: int, entered: Any
) -> None:
    """A lane ends, with its workers, when the main process closes the lifeline or dies."""
    global _session
    _session = session
    lifeline.close()
    _keep_to_one_core(lanes, entered)
    main_thread = threading.get_ident()

    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, lambda *_: None)
        try:
            session.close()
        finally:
            os._exit(0)

    def watch() -> None:
        watched.poll(None)
        # The handler runs in the main thread, which misses a signal that comes just as it starts to wait.
        while True:
            signal.pthread_kill(main_thread, signal.SIGTERM)
            time.sleep(0.1)

    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=watch, daemon=True).start()


def _run_in_lane(task: Callable[[Session, Any], Any], item: Any) -> Any:
    _session.start()
    return task(_session, item)


def _setting(session: Session, _: int) -> Setting:
    return session.setting
