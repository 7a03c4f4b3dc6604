"""Time and memory of `compat.exact`, as ratios to the nearest native MindSpore call.

    python benchmarks/exact.py [--memory] [WORD ...]

Both calls run in turn in one process, on one core. A ratio is the median over such pairs of runs: on a
shared machine, the least time of each side can come from a different spell.
"""

from __future__ import annotations

import argparse
import functools
import multiprocessing
import os
import resource
import time
from collections.abc import Callable
from typing import Any, NamedTuple

os.environ["OMP_NUM_THREADS"] = "1"
os.environ.setdefault("GLOG_v", "4")
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import mindspore as ms
import numpy as np
from mindspore import nn, ops

from compat import exact

Call = Callable[..., Any]
RUNS = 25


class Row(NamedTuple):
    name: str
    shape: tuple[int, ...]
    replacement: Call
    native: Call
    second: Callable[[], np.ndarray] | None = None
    with_nan: bool = False


def both(name: str, label: str, shape: tuple[int, ...], *args: Any, **options: Any) -> Row:
    """A function that both sides call in the same way."""
    calls = (getattr(exact, name), getattr(ops, name))
    replacement, native = (functools.partial(after_tensors, call, args, options) for call in calls)
    return Row(f"{name} {label}", shape, replacement, native)


def after_tensors(call: Call, args: tuple[Any, ...], options: dict[str, Any], *tensors: Any) -> Any:
    return call(*tensors, *args, **options)


def resize(mode: str, shape: tuple[int, ...], *size: int) -> Row:
    return both("interpolate", f"{mode} to {'x'.join(map(str, size))}", shape, size, mode=mode)


def sample(mode: str, padding: str, shape: tuple[int, ...]) -> Row:
    row = both("grid_sample", f"{mode}, {padding}", shape, mode, padding, False)
    grid = (shape[0], *shape[2:], len(shape) - 2)
    row = row._replace(second=lambda: np.random.default_rng(1).uniform(-1, 1, grid).astype(np.float32))
    return row._replace(native=ops.grid_sample) if mode == "bicubic" else row


def nan(row: Row) -> Row:
    return row._replace(name=f"{row.name}, one NaN", with_nan=True)


def rows() -> list[Row]:
    stem, stage, head = (8, 64, 112, 112), (8, 256, 28, 28), (8, 2048, 7, 7)
    audio, video, photo = (8, 128, 4000), (2, 32, 16, 56, 56), (8, 3, 480, 640)
    samples = ms.Tensor(np.random.default_rng(1).random((*stage[:2], 2), np.float32))
    corners = np.arange(56 * 56).reshape(56, 56)[::2, ::2]
    adaptive_max = both("adaptive_max_pool2d", "to 7", stage, 7)
    bilinear, bicubic = resize("bilinear", stage, 56, 56), resize("bicubic", stage, 56, 56)
    shrink = resize("bilinear", photo, 224, 224)
    return [
        Row("MaxPool1d(4)", audio, exact.MaxPool1d(4), nn.MaxPool1d(4, 4)),
        Row("MaxPool2d(2)", stem, exact.MaxPool2d(2), nn.MaxPool2d(2, 2)),
        Row("MaxPool2d(3, 2, 1)", stem, exact.MaxPool2d(3, 2, 1), nn.MaxPool2d(3, 2, "pad", 1)),
        Row("MaxPool3d(2)", video, exact.MaxPool3d(2), nn.MaxPool3d(2, 2)),
        Row("AvgPool1d(4)", audio, exact.AvgPool1d(4), nn.AvgPool1d(4, 4)),
        Row("AvgPool2d(2)", stem, exact.AvgPool2d(2), nn.AvgPool2d(2, 2)),
        Row("AvgPool2d(3, 1, 1)", stage, exact.AvgPool2d(3, 1, 1), nn.AvgPool2d(3, 1, "pad", 1)),
        Row("AvgPool3d(2)", video, exact.AvgPool3d(2), nn.AvgPool3d(2, 2)),
        both("adaptive_avg_pool1d", "to 100", audio, 100),
        both("adaptive_avg_pool2d", "to 1", head, 1),
        both("adaptive_avg_pool2d", "to 6", stage, 6),
        both("adaptive_avg_pool3d", "to 4", video, 4),
        both("adaptive_max_pool1d", "to 100", audio, 100),
        adaptive_max,
        nan(adaptive_max),
        nan(both("adaptive_max_pool2d", "to 6", stage, 6)),
        both("adaptive_max_pool3d", "to 4", video, (4, 4, 4)),
        both("lp_pool2d", "2, 2", stage, 2, 2, 2),
        both("lp_pool2d", "3, 3, ceil_mode", stage, 3, 3, 3, True),
        both("lp_pool2d", "-1, 2", stage, -1, 2, 2),
        both("max_unpool2d", "2", stage, 2)._replace(second=lambda: np.tile(corners, (*stage[:2], 1, 1))),
        both("fractional_max_pool2d", "2 to 20", stage, 2, 20, _random_samples=samples),
        resize("nearest", stage, 56, 56),
        resize("nearest-exact", stage, 40, 40),
        resize("linear", audio, 8000),
        bilinear,
        nan(bilinear),
        shrink,
        shrink._replace(
            name=f"{shrink.name}, antialias",
            replacement=lambda x: exact.interpolate(x, 224, mode="bilinear", antialias=True),
        ),
        resize("inter-area", shrink.shape, 224, 224)._replace(
            native=lambda x: ops.interpolate(x, 224, mode="area")
        ),
        bicubic,
        nan(bicubic),
        resize("trilinear", (2, 32, 8, 28, 28), 16, 56, 56),
        sample("bilinear", "zeros", (4, 32, 96, 96)),
        sample("bilinear", "reflection", (4, 3, 256, 256)),
        sample("nearest", "zeros", (4, 32, 96, 96)),
        sample("bicubic", "zeros", (4, 32, 96, 96)),
        sample("bicubic", "border", (4, 3, 256, 256)),
        sample("bilinear", "border", (2, 4, 48, 48, 48)),
        sample("bicubic", "border", (2, 4, 48, 48, 48)),
    ]


def tensors(row: Row) -> list[Any]:
    x = np.random.default_rng(0).standard_normal(row.shape, np.float32)
    if row.with_nan:
        x.flat[0] = np.nan
    return [ms.Tensor(x), *([ms.Tensor(row.second())] if row.second else [])]


def seconds(call: Call, inputs: list[Any]) -> float:
    # Not CPU time: after a matrix product, an idle thread of MindSpore's spins, and would double that.
    start = time.perf_counter()
    result = call(*inputs)
    (result[0] if isinstance(result, tuple) else result).asnumpy()
    return time.perf_counter() - start


def with_gradient(call: Call) -> Call:
    def forward(*inputs: Any) -> Any:
        return call(*inputs)

    return ms.grad(forward)


def compare(replacement: Call, native: Call, inputs: list[Any]) -> str:
    try:
        seconds(native, inputs)
    except (RuntimeError, TypeError):  # some native gradients have no kernel
        return f"{min(seconds(replacement, inputs) for _ in range(RUNS)) * 1e3:.1f} | native fails"
    pairs = [[seconds(replacement, inputs), seconds(native, inputs)] for _ in range(RUNS)]
    ours, theirs = np.transpose(pairs)
    return f"{ours.min() * 1e3:.1f} | {np.median(ours / theirs):.2f}"


def one_thread() -> None:
    ms.set_device("CPU")
    ms.device_context.cpu.op_tuning.threads_num(1)
    ms.runtime.launch_blocking()


def peak_memory(row: Row) -> None:
    """Print how far one call raises a fresh process's peak, over the size of its input and output."""
    one_thread()
    inputs = tensors(row)
    exact.avg_pool1d(ops.ones((1, 1, 2)), 2).asnumpy()  # loads the kernels
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    output = row.replacement(*inputs).asnumpy()
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024
    print(f"| {row.name} | {grown / (output.nbytes + sum(x.nbytes for x in inputs)):.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose name holds one of these")
    parser.add_argument("--memory", action="store_true", help="measure peak memory (Linux), not time")
    options = parser.parse_args()
    chosen = [row for row in rows() if any(word in row.name for word in options.words or [""])]
    if options.memory:
        print("| call | peak / (input + output) |\n| --- | --- |", flush=True)
        for row in chosen:
            child = multiprocessing.get_context("fork").Process(target=peak_memory, args=(row,))
            child.start()
            child.join()
        return
    one_thread()
    print("| call | input | ms | ratio | ms with gradient | ratio |\n" + "| --- " * 6 + "|")
    for row in chosen:
        inputs = tensors(row)
        forward = compare(row.replacement, row.native, inputs)
        backward = compare(with_gradient(row.replacement), with_gradient(row.native), inputs)
        print(f"| {row.name} | {'x'.join(map(str, row.shape))} | {forward} | {backward} |", flush=True)


if __name__ == "__main__":
    main()
