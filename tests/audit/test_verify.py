"""Ports that people really write, each against its original."""

import json

import pytest

SAME = {"pad_mode": "same"}


def step(api, line, shape, *args, **kwargs):
    tensor = {"shape": shape, "dtype": "float32"}
    is_class = api.rpartition(".")[2][0].isupper()
    init = {"args": args, "kwargs": kwargs} if is_class else None
    call = {"args": [tensor], "kwargs": {}} if is_class else {"args": [tensor, *args], "kwargs": kwargs}
    return {"api": api, "file": api.partition(".")[0] + ".py", "line": line, "init": init, "call": call}


@pytest.fixture
def verified(opparity, tmp_path, shared_workers):
    def run(original, port):
        for name, calls in (("original", original), ("port", port)):
            (tmp_path / name).write_text(json.dumps({"schema": 1, "calls": calls}))
        return opparity("verify", tmp_path / "original", tmp_path / "port", "--format", "json")

    return run


def test_same_padding_is_right_only_at_odd_sizes(verified):
    shapes = [[1, 4, 112, 112], [1, 5, 13, 13]]
    result = verified(
        [step("torch.nn.MaxPool2d", n, shape, 3, 2, 1) for n, shape in enumerate(shapes, 1)],
        [step("mindspore.nn.MaxPool2d", n, shape, 3, 2, **SAME) for n, shape in enumerate(shapes, 201)],
    )
    even, odd = result.json["sites"]
    assert (result.status, even["file"], even["line"], even["verdict"]) == (1, "mindspore.py", 201, "differs")
    assert 0.69 < even["difference"]["share"] < 0.73
    assert even["fix"] == "mindspore.nn.MaxPool2d(kernel_size=3, stride=2, pad_mode='pad', padding=1)"
    assert (odd["verdict"], odd["fix"]) == ("same", None)
    assert "differs at 14x14" in odd["warnings"][0]


def test_the_average_with_same_padding_leaves_the_padding_out(verified):
    a, b = [1, 2, 9, 9], [1, 3, 7, 7]
    counted, left_out = verified(
        [
            step("torch.nn.functional.avg_pool2d", 1, a, 3, 1, 1),
            step("torch.nn.AvgPool2d", 2, b, 3, 1, 1, count_include_pad=False),
        ],
        [step("mindspore.nn.AvgPool2d", n, shape, 3, 1, **SAME) for n, shape in enumerate((a, b), 1)],
    ).json["sites"]
    assert (counted["verdict"], left_out["verdict"]) == ("differs", "same")
    assert counted["difference"]["share"] == pytest.approx(1 - 7**2 / 9**2)
    assert counted["fix"].startswith("mindspore.nn.AvgPool2d(")


def test_a_forgotten_ceil_mode_and_a_call_without_a_partner(verified):
    shape = [1, 2, 54, 54]
    pool, unpaired = verified(
        [
            step("torch.nn.MaxPool2d", 1, shape, 3, 2, ceil_mode=True),
            step("torch.nn.AdaptiveAvgPool2d", 2, shape, 1),
        ],
        [step("mindspore.nn.MaxPool2d", 1, shape, 3, 2)],
    ).json["sites"]
    assert (pool["kinds"], pool["error"]) == (["shape"], "float32 1x2x26x26 for float32 1x2x27x27")
    assert (unpaired["file"], unpaired["line"], unpaired["verdict"]) == ("torch.py", 2, "unchecked")


def test_a_pad_and_a_pool_count_as_one_on_either_side(verified):
    zeros = step("mindspore.ops.pad", 1, [1, 2, 8, 8], [1, 1, 1, 1])
    lowest = step("torch.nn.functional.pad", 2, [1, 7, 20, 20], [0, 1, 0, 1], value={"float": "-inf"})
    padded_port, padded_original = verified(
        [
            step("torch.nn.MaxPool2d", 1, [1, 2, 8, 8], 3, 2, 1),
            step("torch.nn.MaxPool2d", 2, [1, 7, 21, 21], 3, 2) | {"pad": lowest},
        ],
        [
            step("mindspore.nn.MaxPool2d", 1, [1, 2, 10, 10], 3, 2) | {"pad": zeros},
            step("mindspore.nn.MaxPool2d", 2, [1, 7, 20, 20], 3, 2, **SAME),
        ],
    ).json["sites"]
    assert padded_port["verdict"] == "depends"
    assert padded_port["condition"] == "differs unless the input is never negative"
    assert padded_original["verdict"] == "same"


def test_a_trace_cannot_name_any_function_to_run(verified):
    shape = [1, 2, 8, 8]
    pad = step("mindspore.ops.print_", 1, shape)
    (site,) = verified(
        [step("torch.nn.MaxPool2d", 1, shape, 2)],
        [step("mindspore.nn.MaxPool2d", 1, shape, 2, 2) | {"pad": pad}],
    ).json["sites"]
    assert site["verdict"] == "unchecked"
    assert site["reason"].startswith("mindspore.ops.print_ is not")


def test_traces_in_the_wrong_order_or_without_calls_are_refused(verified):
    original = [step("torch.nn.MaxPool2d", 1, [1, 2, 8, 8], 2)]
    port = [step("mindspore.nn.MaxPool2d", 1, [1, 2, 8, 8], 2)]
    for traces in ((port, original), (original, original), (original, [])):
        result = verified(*traces)
        assert (result.status, result.stdout) == (2, "")
        assert "holds no call" in result.stderr


def test_trace_passes_options_on_and_keeps_an_earlier_trace(opparity, tmp_path):
    script, trace = tmp_path / "script.py", tmp_path / "trace.json"
    script.write_text("import sys; sys.exit(0 if sys.argv[1:] == ['-o', '--help'] else 5)")
    assert opparity("trace", "-o", trace, script, "-o", "--help").status == 0
    trace.write_text("earlier")
    assert (opparity("trace", "-o", trace, script).status, trace.read_text()) == (5, "earlier")
    assert opparity("trace", "-o", script, script).status == 2
    assert opparity("trace", "-o", script / "trace.json", script).status == 2
    assert opparity("trace", "-o", trace, "--python", tmp_path / "python", script).status == 3
