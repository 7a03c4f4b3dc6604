import json
import sys
import textwrap
from importlib.metadata import version

import pytest
from packaging.version import Version

from compat.audit.traces import MAX_TRACE_BYTES, Tensor, TraceError, read_trace, trace_text
from compat.audit.tracing import record

APIS = [
    "torch.nn.MaxPool2d",
    "torch.nn.functional.max_pool2d",
    "mindspore.nn.MaxPool2d",
    "mindspore.ops.max_pool2d",
]


def traced(folder, code, *args, apis=APIS):
    script = folder / "script.py"
    script.write_text(textwrap.dedent(code).lstrip("\n"))
    lists, status = record(sys.executable, [str(script), *args], apis)
    (folder / "trace.json").write_text(trace_text(lists))
    return read_trace(folder / "trace.json").calls, status


def test_a_module_has_its_arguments_as_they_were_passed_until_one_is_changed(tmp_path):
    calls, _ = traced(
        tmp_path,
        """
        import torch
        from torch import nn
        x = torch.zeros(1, 2, 8)
        nn.AvgPool1d(2)(x)
        nn.Upsample(scale_factor=2)(x)
        nn.Upsample(scale_factor=torch.tensor(1.5))(x)
        pool = nn.MaxPool1d([2]); pool.kernel_size[0] = 3; pool(x)
        pool = nn.AvgPool1d(2, padding=1); pool.kernel_size = 3; pool(x)
        """,
    )
    wanted = [
        {"kernel_size": 2, "stride": None},
        {"scale_factor": 2},
        {"scale_factor": 1.5},
        {"kernel_size": [3], "stride": [3]},
        {"kernel_size": 3, "stride": (2,), "padding": 1},
    ]
    for call, own in zip(calls, wanted, strict=True):
        assert repr({name: call.init.decoded()[1][name] for name in own}) == repr(own)


def test_torch_calls_survive_a_kill(tmp_path):
    calls, status = traced(
        tmp_path,
        """
        import copy, os, threading, torch, torch.nn.functional as F
        from torch.nn.functional import avg_pool2d
        x = torch.full((1, 2, 8, 8), 0.123456)
        pool = torch.nn.MaxPool2d(3, 2)
        net = copy.deepcopy(torch.nn.Sequential(torch.nn.ZeroPad2d(1), pool))
        net[1].ceil_mode = True
        for _ in range(5): net(x)
        avg_pool2d(F.pad(x, [1, 1], value=float("-inf")), (2, 2))
        F.upsample_nearest(x, (torch.tensor(4), x.shape[3]))
        F.lp_pool2d(x.double(), 2, 2)
        F.max_pool2d(x, 2, return_indices=True)
        worker = threading.Thread(target=lambda: F.adaptive_avg_pool2d(x, 1)); worker.start(); worker.join()
        assert torch.__version__ >= "2.16" or torch.jit.script(pool)(x).shape == (1, 2, 3, 3)
        F.max_pool1d(input=x[0].to("meta"), kernel_size=2)
        os.kill(os.getpid(), 9)
        """,
    )
    assert status == 128 + 9
    assert [(call.api.rpartition(".")[2], call.line, call.count) for call in calls] == [
        ("MaxPool2d", 4, 5),
        ("avg_pool2d", 8, 1),
        ("upsample_nearest", 9, 1),
        ("lp_pool2d", 10, 1),
        ("max_pool2d", 11, 1),
        ("adaptive_avg_pool2d", 12, 1),
        ("max_pool1d", 14, 1),
    ]
    module, average, upsample, norm, with_indices, *_ = calls
    assert module.init.kwargs["ceil_mode"] is True
    assert (module.input, module.unpadded_input.shape) == (Tensor((1, 2, 10, 10), "float32"), (1, 2, 8, 8))
    assert (module.pad.api, module.pad.line) == ("torch.nn.ZeroPad2d", 5)
    assert average.pad.call.decoded()[1]["value"] == float("-inf")
    assert upsample.call.decoded()[1]["size"] == (4, 8)
    assert (norm.input.dtype, norm.pad) == ("float64", None)
    assert with_indices.call.kwargs["return_indices"] is True
    assert "0.1234" not in (tmp_path / "trace.json").read_text()
    assert [each.name for each in read_trace(tmp_path / "trace.json").devices] == ["meta"]
    (framework,) = read_trace(tmp_path / "trace.json").frameworks
    assert (framework.package, Version(framework.version).release) == (
        "torch",
        Version(version("torch")).release,
    )


def test_a_built_in_is_not_taken_for_the_public_function_of_its_name(tmp_path):
    code = """
        import torch, torch.nn.functional as F
        x = torch.ones(1, 1, 4, 4)
        values, indices = torch._C._nn.adaptive_max_pool2d(x, 2)
        values, indices = torch.ops.aten.adaptive_max_pool2d(x, (2, 2))
        torch._C._nn.max_unpool2d(values, indices, (4, 4))
        F.max_unpool2d(values, indices, 2)
        F.adaptive_max_pool2d(x, 2)
    """
    apis = [f"torch.nn.functional.{name}" for name in ("adaptive_max_pool2d", "max_unpool2d")]
    calls, status = traced(tmp_path, code, apis=apis)
    found = [(call.line, call.call.decoded()[1].get("return_indices")) for call in calls]
    assert (status, found) == (0, [(3, True), (4, True), (6, None), (7, False)])


def test_mindspore_calls_in_graph_mode_survive_an_exception(tmp_path, capfd):
    calls, status = traced(
        tmp_path,
        """
        import mindspore as ms
        from mindspore import nn, ops
        ms.set_context(mode=ms.GRAPH_MODE)
        class Net(nn.Cell):
            def __init__(self):
                super().__init__()
                self.pool = nn.MaxPool1d(3, 2, pad_mode="same")
                self.primitive = ops.AvgPool(2, 2)
            def construct(self, x):
                return self.pool(x[0]), self.primitive(x), ops.max_pool2d(ops.pad(x, (1, 1, 1, 1)), 2)
        Net()(ops.ones((1, 2, 8, 8)))
        raise RuntimeError("out of data")
        """,
    )
    assert status == 1
    assert [(call.api, call.line) for call in calls] == [
        ("mindspore.nn.MaxPool1d", 7),
        ("mindspore.ops.AvgPool", 8),
        ("mindspore.ops.max_pool2d", 10),
    ]
    assert calls[0].init.decoded() == ((3, 2), {"pad_mode": "same"})
    assert (calls[2].pad.api, calls[2].unpadded_input) == (
        "mindspore.ops.pad",
        Tensor((1, 2, 8, 8), "float32"),
    )
    assert [each.name for each in read_trace(tmp_path / "trace.json").mindspore_devices] == ["CPU"]
    errors = capfd.readouterr().err
    assert "RuntimeError: out of data" in errors
    assert "trace_main" not in errors


def test_the_script_runs_as_it_would_alone(tmp_path, capfd):
    (tmp_path / "compat.py").write_text("MINE = True")
    code = (
        "import sys, compat; print(__name__, sys.argv[1:], compat.MINE, 'torch' in sys.modules); sys.exit(7)"
    )
    assert traced(tmp_path, code, "-o", "x") == ([], 7)
    assert capfd.readouterr().out == "__main__ ['-o', 'x'] True False\n"


def call_with(**changes):
    call = {"api": "torch.nn.MaxPool2d", "file": "a.py", "line": 1, "call": {"args": [], "kwargs": {}}}
    return json.dumps({"schema": 1, "calls": [call | changes]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a trace"),
        ("[" * 10_000, "not a trace"),
        ('{"schema": 2, "calls": []}', "format 2"),
        (call_with(api="__import__('os').system"), "calls.0.api"),
        (call_with(call={"args": [], "kwargs": {"a=1), print(b": 1}}), "calls.0.call.kwargs"),
        (call_with(call={"args": [{"shape": [-1], "dtype": "float32"}], "kwargs": {}}), "not an argument"),
    ],
    ids=range(6),
)
def test_faulty_traces(tmp_path, text, cause):
    (tmp_path / "t.json").write_text(text)
    with pytest.raises(TraceError, match=cause):
        read_trace(tmp_path / "t.json")


def test_a_huge_trace_is_refused_unread(tmp_path):
    with open(tmp_path / "t.json", "wb") as file:
        file.truncate(MAX_TRACE_BYTES + 1)
    with pytest.raises(TraceError, match="at most 20 MB"):
        read_trace(tmp_path / "t.json")
