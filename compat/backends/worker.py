"""A framework behind the protocol: runs batches of calls, and charges a crash to the call that caused it."""

import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from compat.backends.process import Process, WorkerLost
from compat.errors import InputError, StartError
from compat.spec.calls import Call, Signature
from compat.spec.model import Environment, Framework
from compat.spec.shipped import PACKAGE
from compat.tensors import from_wire, to_wire

START_SECONDS = 300
CALL_SECONDS = 20
ELEMENTS_FOR_MORE_TIME = 2**19  # MindSpore's slowest gradients take 5 seconds for so many
MAX_TIMEOUTS = 2  # in one batch; each costs CALL_SECONDS twice
REQUEST_SIZE = 600  # a whole batch, since MindSpore's first calls in a process are its slowest
REQUEST_SIZE_AFTER_CRASH = 200  # the rest of a request is sent again after each
NONSENSE = (LookupError, TypeError, ValueError, AttributeError, InputError)

# Random, exact in bfloat16, never 0, and of prime length, so that no row of an output repeats its neighbour.
_generator = np.random.RandomState(0)
UPSTREAM = _generator.randint(32, 256, 251) / 128 * _generator.choice([-1, 1], 251)

Status = Literal["computed", "refused", "unavailable", "crash", "timeout", "skipped"]


@dataclass(frozen=True)
class Outcome:
    """Of one forward or backward pass."""

    status: Status
    outputs: tuple[np.ndarray, ...] = ()
    message: str = ""

    @property
    def computed(self) -> bool:
        return self.status == "computed"

    @property
    def died(self) -> bool:
        return self.status in ("crash", "timeout")


@dataclass(frozen=True)
class Run:
    forward: Outcome
    backward: Outcome | None = None

    @property
    def died(self) -> bool:
        return self.forward.died or bool(self.backward and self.backward.died)


@dataclass(frozen=True)
class Job:
    call: Call
    tensors: dict[str, np.ndarray]
    gradients: list[str] = field(default_factory=list)
    alone: bool = False

    def to_wire(self) -> dict[str, Any]:
        names = dict.fromkeys([*self.call.tensor_names(), *self.gradients])
        tensors = {name: to_wire(self.tensors[name]) for name in names}
        return self.call.to_wire() | {"tensors": tensors, "gradients": self.gradients}


class Worker:
    def __init__(
        self,
        framework: Framework,
        python: str | None = None,
        device: str | None = None,
        mode: str | None = None,
    ) -> None:
        assert framework.spec.worker, "a documented target has no worker"
        self.framework, self.python = framework, python or sys.executable
        self.environment = framework.environment(device, mode)
        self.timeout = call_seconds()
        places = {"{python}": self.python, "{workers}": PACKAGE / "workers", "{specs}": framework.folder}
        self.command = list(framework.spec.worker)
        for name, place in places.items():
            self.command = [word.replace(name, str(place)) for word in self.command]
        self._process: Process | None = None
        self._answered = False
        self.runs_scripts = False  # as it says when it describes itself

    def launch(self) -> Process:
        """Returns at once, so that two frameworks can load side by side."""
        if not self._process:
            settings = {"OPPARITY_DEVICE": self.environment.device, "OPPARITY_MODE": self.environment.mode}
            try:
                self._process, self._answered = Process(self.command, settings), False
            except OSError as error:
                raise self._start_error(f"{self.command[0]}: {error.strerror}") from None
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def describe(self, apis: Iterable[str]) -> dict[str, Signature]:
        """Also settles `environment`. An API that the framework lacks is left out."""
        process = self.launch()
        process.send({"do": "describe", "apis": list(apis)})
        try:
            answer = process.receive(START_SECONDS)
            if "died" in answer:
                raise WorkerLost(answer["died"])
            process.receive(START_SECONDS)
            self.environment = Environment(
                *(str(answer[k]) for k in ("framework", "version", "device", "mode"))
            )
            self._answered, self.runs_scripts = True, bool(answer.get("scripts"))
            version = self.environment.version
            return {api: Signature.from_wire(each, version) for api, each in answer["signatures"].items()}
        except WorkerLost as error:
            cause = _telling_line(process.log) or str(error)
        except NONSENSE as error:
            cause = f"its answer does not follow the protocol ({type(error).__name__}: {error})"
        self.close()
        raise self._start_error(cause.strip())

    def _start_error(self, cause: str) -> StartError:
        spec = self.framework.spec
        message = f"{spec.title} could not be started on {self.environment.device}: {cause}"
        mend = (
            f"\nTo install or mend it: {spec.install.replace('{python}', self.python)}"
            if spec.install
            else ""
        )
        return StartError(message + mend)

    def run_script(self, path: Path) -> dict[str, Any]:
        """The answer: `printed` and perhaps `error`, or else `died`."""
        if not (self._process and self._answered):
            self.describe([])
        process = self.launch()
        process.send({"do": "script", "timeout": self.timeout, "path": str(path)})
        try:
            answer = process.receive(self.timeout + 2)
            if "died" not in answer:
                process.receive(self.timeout)
        except WorkerLost as error:
            self.close()
            return {"died": str(error)}
        return answer

    def run(self, jobs: Sequence[Job]) -> list[Run]:
        together = iter(self._run_together([job for job in jobs if not job.alone]))
        return [self._attempt([job])[0] if job.alone else next(together) for job in jobs]

    def _run_together(self, jobs: list[Job]) -> list[Run]:
        runs: list[Run] = []
        timeouts, size = 0, REQUEST_SIZE
        while len(runs) < len(jobs) and timeouts < MAX_TIMEOUTS:
            runs += self._attempt(jobs[len(runs) : len(runs) + size])
            if runs[-1].died:
                size = REQUEST_SIZE_AFTER_CRASH
                # An earlier call may have corrupted the process, so the death counts only if it repeats.
                runs[-1] = last = self._attempt([jobs[len(runs) - 1]])[0]
                timeouts += "timeout" in (last.forward.status, last.backward and last.backward.status)
        return runs + [Run(Outcome("skipped"))] * (len(jobs) - len(runs))

    def _attempt(self, jobs: list[Job]) -> list[Run]:
        """The runs up to and including the first that ends the process."""
        if not (self._process and self._answered):
            self.describe([])
        process, runs = self.launch(), []
        calls = [job.to_wire() for job in jobs]
        largest = max((each.size for job in jobs for each in job.tensors.values()), default=0)
        seconds = self.timeout * (1 + largest // ELEMENTS_FOR_MORE_TIME)
        process.send({"do": "run", "timeout": seconds, "upstream": UPSTREAM.tolist(), "calls": calls})
        for job in jobs:
            run = Run(self._outcome(process, seconds))
            if run.forward.computed and job.gradients:
                run = replace(run, backward=self._outcome(process, seconds))
            runs.append(run)
            if run.died:
                return runs
        try:
            if {"done", "died"} & process.receive(self.timeout).keys():
                return runs
        except WorkerLost:
            self.close()
            return runs
        # An answer too many has shifted the later ones, so none counts; halving finds the call at fault.
        self.close()
        if len(jobs) > 1:
            return self._attempt(jobs[: len(jobs) // 2])
        return [Run(Outcome("crash", (), "more answers than calls"))]

    def _outcome(self, process: Process, seconds: int) -> Outcome:
        try:
            answer = process.receive(seconds + 2)
            if "died" in answer:
                cause = str(answer["died"])
            elif "error" in answer:
                return Outcome(
                    "unavailable" if answer.get("unavailable") else "refused", (), str(answer["error"])
                )
            else:
                first, *others = map(from_wire, answer["outputs"])
                return Outcome("computed", (first, *others))
        except (WorkerLost, *NONSENSE) as error:
            cause = str(error) if isinstance(error, WorkerLost) else "an answer outside the protocol"
            self.close()
        if cause == "timeout":
            return Outcome("timeout", (), f"no answer within {seconds} s")
        return Outcome("crash", (), cause)


def _telling_line(log: str) -> str:
    """The last line about an error, or else the last with words. A compiler ends in a row of carets."""
    lines = [line for line in log.splitlines() if any(map(str.isalpha, line))]
    return next((line for line in reversed(lines) if "Error: " in line), "".join(lines[-1:]))


def call_seconds() -> int:
    text = os.environ.get("OPPARITY_TIMEOUT", str(CALL_SECONDS))
    if not text.isdecimal() or not 0 < int(text) < 10**6:
        raise InputError(f"OPPARITY_TIMEOUT must be a whole number of seconds, not {text!r}.")
    return int(text)
