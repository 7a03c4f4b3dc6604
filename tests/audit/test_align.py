import pytest

from compat.audit.align import align
from compat.audit.traces import Traced, TraceError


def call(api, line, shape, kernel=3):
    passed = {"args": [{"shape": list(shape), "dtype": "float32"}, kernel], "kwargs": {}}
    return Traced.model_validate({"api": f"any.{api}", "file": "a.py", "line": line, "call": passed})


def lines(original, port):
    found = align(original, port)
    pairs = [(left.line, right.line) for left, right in found.pairs]
    return pairs, [each.line for each in found.only_original], [each.line for each in found.only_port]


def test_sizes_may_drift_and_batches_differ():
    original = [call("max_pool2d", 1, (8, 96, 54, 54)), call("max_pool2d", 2, (8, 256, 27, 27))]
    port = [call("MaxPool", 11, (1, 96, 54, 54)), call("MaxPool", 12, (1, 256, 26, 26))]
    assert lines(original, port) == ([(1, 11), (2, 12)], [], [])


def test_a_missing_call_does_not_shift_the_rest():
    original = [call("max_pool2d", at, (1, 8 * at, 64 // at, 64 // at)) for at in (1, 2, 4)]
    original.append(call("adaptive_avg_pool2d", 5, (1, 32, 8, 8), 1))
    port = [call("max_pool2d", 10 + at, (1, 8 * at, 64 // at, 64 // at)) for at in (1, 4)]
    port.append(call("interpolate", 15, (1, 32, 8, 8)))
    assert lines(original, port) == ([(1, 11), (4, 14)], [2, 5], [15])


def test_swapped_branches_and_one_line_for_two():
    shape = (1, 4, 9, 9)
    original = [call("max_pool2d", 1, shape), call("avg_pool2d", 2, shape), call("avg_pool2d", 3, shape)]
    port = [call("avg_pool2d", 12, shape), call("max_pool2d", 11, shape)]
    assert lines(original, port) == ([(2, 12), (3, 12), (1, 11)], [], [])


def test_kernels_in_another_order_and_the_wrong_operator():
    shape = (1, 4, 9, 9)
    original = [
        call("max_pool2d", 1, shape, 3),
        call("max_pool2d", 2, shape, 5),
        call("max_pool2d", 3, shape, 7),
    ]
    port = [
        call("max_pool2d", 12, shape, 5),
        call("max_pool2d", 11, shape, 3),
        call("avg_pool2d", 13, shape, 7),
    ]
    assert lines(original, port) == ([(2, 12), (1, 11), (3, 13)], [], [])


def test_too_many_calls_are_refused():
    many = [call("max_pool2d", 1, (1, 1, 4, 4))] * 2001
    with pytest.raises(TraceError, match="too many"):
        align(many, many)
