"""One worker process: lines of JSON in and out, with a deadline and without a leftover child."""

import json
import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress
from typing import Any

MAX_LINE_BYTES = 2**29
LOG_BYTES = 4000


class WorkerLost(Exception):
    """The worker died, hung or broke the protocol. The message is the cause."""


class Process:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        # Its own session keeps Ctrl-C from reaching it first, and lets one signal end all its children.
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=os.environ | environment,
            start_new_session=True,
        )
        assert self._popen.stdin and self._popen.stdout and self._popen.stderr
        self._streams = (self._popen.stdin, self._popen.stdout, self._popen.stderr)
        self._in, self._out, self._err = (stream.fileno() for stream in self._streams)
        os.set_blocking(self._in, False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._out, selectors.EVENT_READ)
        self._selector.register(self._err, selectors.EVENT_READ)
        self._unsent = memoryview(b"")
        self._received = bytearray()
        self._searched = 0
        self._log = b""

    @property
    def log(self) -> str:
        """The end of what it wrote to standard error."""
        return self._log.decode(errors="replace")

    def send(self, request: dict[str, Any]) -> None:
        """Queues the request; it is written while `receive` waits, so that neither side can block."""
        if not self._unsent:
            self._selector.register(self._in, selectors.EVENT_WRITE)
        self._unsent = memoryview(bytes(self._unsent) + json.dumps(request).encode() + b"\n")

    def receive(self, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds
        while True:
            while (end := self._received.find(b"\n", self._searched)) >= 0:
                line, self._searched = bytes(self._received[:end]), 0
                del self._received[: end + 1]
                # A line that does not parse is a framework's own print, or was cut off by a crash.
                with suppress(ValueError, RecursionError):
                    if line.startswith(b"{"):
                        return json.loads(line)
            self._searched = len(self._received)
            if self._searched > MAX_LINE_BYTES:
                raise WorkerLost("an endless line of output")
            if (left := deadline - time.monotonic()) <= 0:
                raise WorkerLost("timeout")
            for key, _ in self._selector.select(left):
                self._transfer(key.fd)

    def _transfer(self, descriptor: int) -> None:
        if descriptor == self._in:
            try:
                self._unsent = self._unsent[os.write(self._in, self._unsent) :]
            except BrokenPipeError:
                self._unsent = memoryview(b"")
            if not self._unsent:
                self._selector.unregister(self._in)
        elif descriptor == self._err:
            self._read_log()
        elif data := os.read(self._out, 2**20):
            self._received += data
        else:
            raise WorkerLost(self._cause_of_death())

    def _read_log(self) -> None:
        if data := os.read(self._err, 2**16):
            self._log = (self._log + data)[-LOG_BYTES:]
        else:
            self._selector.unregister(self._err)

    def _cause_of_death(self) -> str:
        try:
            status = self._popen.wait(5)
        except subprocess.TimeoutExpired:
            return "closed its output"
        if any(key.fd == self._err for key, _ in self._selector.select(0)):
            self._read_log()
        if status == -signal.SIGALRM:
            return "timeout"
        if status >= 0:
            return f"exit status {status}"
        return next((each.name for each in signal.Signals if each == -status), f"signal {-status}")

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._popen.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):  # a signal handler may have interrupted another wait
            self._popen.wait(5)
        self._selector.close()
        for stream in self._streams:
            stream.close()
