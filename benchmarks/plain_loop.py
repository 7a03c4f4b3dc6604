"""The script that one would write without opparity: both frameworks in one process, no oracle, no isolation.

Usage: plain_loop.py CASES.pickle default|tuned forward|backward CORE. Prints the cases' seconds.
"""

import os
import pickle
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

path, setting, passes, core = sys.argv[1:]
if setting == "tuned":
    os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {sorted(os.sched_getaffinity(0))[-1 - int(core)]})
os.environ["GLOG_v"] = "4"  # noqa: SIM112
warnings.simplefilter("ignore")

import mindspore  # noqa: E402
import numpy as np  # noqa: E402
import torch  # noqa: E402

if setting == "tuned":
    mindspore.device_context.cpu.op_tuning.threads_num(1)
    mindspore.runtime.launch_blocking()


def first(result: Any) -> Any:
    return result[0] if isinstance(result, tuple) else result


def compare(source: Any, target: Any, array: np.ndarray, dtype: str) -> None:
    backward = passes == "backward" and "float" in dtype
    ours = theirs = None
    with suppress(Exception):
        x = torch.tensor(array, dtype=getattr(torch, dtype), requires_grad=backward)
        ours = first(source(x))
        if backward:
            ours.sum().backward()
    with suppress(Exception):
        y = mindspore.Tensor(array, mindspore.bfloat16) if dtype == "bfloat16" else mindspore.Tensor(array)
        theirs = first(target(y)).asnumpy()
        if backward and ours is not None:
            np.allclose(x.grad.double(), mindspore.grad(lambda z: first(target(z)))(y).asnumpy())
        np.allclose(ours.detach().double(), theirs)


cases = [
    (eval(f"lambda x: {source}"), eval(f"lambda x: {target}"), array, dtype)
    for source, target, array, dtype in pickle.loads(Path(path).read_bytes())
]
compare(*cases[0])
start = time.perf_counter()
for case in cases:
    compare(*case)
print(time.perf_counter() - start, flush=True)
os._exit(0)
