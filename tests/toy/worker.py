"""A worker whose faults are chosen by the test: with an argument of `act`, or with TOY_FAULT for pooling."""

import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, sys.argv[1])
from serving import Framework, serve

PROTOCOL = 3  # the descriptor to which `serve` moves standard output
corrupted = lost = False
calls = itertools.count()


def act(x, fault=None):
    """Returns x, unless it misbehaves."""
    global corrupted, lost
    if lost or fault == "lose the device":
        lost = True
        raise RuntimeError("device-side assert")
    if corrupted or fault == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    match fault:
        case "corrupt":
            corrupted = True
        case "refuse":
            raise ValueError("not today")
        case "exit":
            os._exit(7)
        case "killed":
            os.killpg(0, signal.SIGKILL)
        case "odd signal":
            os.killpg(0, signal.SIGRTMIN + 3)
        case "hang":
            time.sleep(600)
        case "deaf":  # leaves a child of its own, and ignores the worker's alarm
            signal.alarm(0)
            child = subprocess.Popen(["sleep", "600"])
            Path(os.environ["TOY_MARK"]).write_text(str(child.pid))
            time.sleep(600)
        case "chatter":
            print("noise\n" * 200_000, flush=True)
            os.write(PROTOCOL, b"noise \xff\n{unfinished\n")
        case "flood" | "endless line":
            signal.alarm(0)
            while True:
                for descriptor in (PROTOCOL, sys.stderr.fileno()):
                    os.write(descriptor, b"a" * 2**15 + b"\n" * (fault == "flood"))
        case str():
            os.write(PROTOCOL, fault.encode() + b"\n")
    return x


def adaptive_max_pool1d(x, output_size):
    (count,) = output_size if isinstance(output_size, tuple | list) else (output_size,)
    if x.dtype.name not in ("float32", "float64") or x.ndim not in (2, 3) or count < 0 or 0 in x.shape[-2:]:
        raise ValueError("not supported")
    size, result = x.shape[-1], np.zeros((*x.shape[:-1], count), x.dtype)
    fault = os.environ.get("TOY_FAULT") if size > count > 1 and size % count else None
    for at in range(count):
        end = (at + 1) * size // count if fault == "short windows" else -(-(at + 1) * size // count)
        result[..., at] = x[..., at * size // count : end].max(-1)
    if fault == "leftovers":
        return result + (next(calls) > 0)
    return act(result, None if fault == "short windows" else fault)


class Toy(Framework):
    forks = "TOY_NO_FORK" not in os.environ

    def __init__(self, device, mode):
        self.described = {"framework": "Toy", "version": "1.0", "device": device, "mode": mode}
        act(None, os.environ.get("TOY_START"))

    def environment(self):
        return self.described

    def is_usable(self):
        return not lost

    def resolve(self, api):
        return getattr(sys.modules[__name__], api.removeprefix("toy."))

    def tensor(self, array, dtype):
        return array.astype(object) if dtype == "bfloat16" else array

    def array(self, tensor):
        return tensor, tensor.dtype.name

    def backward(self, function, tensors, wanted, up):
        return act(up, os.environ.get("TOY_BACKWARD"))


serve(Toy)
