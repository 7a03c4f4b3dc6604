"""A trace holds no values, so it cannot settle a difference that rests on ordinary ones."""

import json

import pytest

GRID = {"shape": [1, 3, 3, 2], "dtype": "float32"}
SEEDS = range(4)


def call(api, dtype, *args, **kwargs):
    passed = {"args": [{"shape": [1, 1, 4, 4], "dtype": dtype}, *args], "kwargs": kwargs}
    return {"api": api, "file": "/elsewhere/model.py", "line": 1, "init": None, "call": passed}


def module(api, dtype, *args, **kwargs):
    return call(api, dtype) | {"init": {"args": args, "kwargs": kwargs}}


@pytest.fixture
def trace(tmp_path):
    def write(name, step):
        (tmp_path / name).write_text(json.dumps({"schema": 1, "calls": [step]}))
        return tmp_path / name

    return write


@pytest.mark.parametrize("basis", [[], ["--no-run"]], ids=["measured", "specs"])
@pytest.mark.parametrize(
    ("step", "rule"),
    [
        (call("torch.nn.functional.max_pool2d", "uint8", 4), "lowest-integer"),
        (module("torch.nn.MaxPool2d", "int32", 4, ceil_mode=True), "negative-integers"),
        (
            call("torch.nn.functional.grid_sample", "float32", GRID, "nearest", "reflection", False),
            "nearest-halves",
        ),
    ],
    ids=["a black image", "negative integers", "halfway coordinates"],
)
def test_audit_keeps_what_rests_on_values_open(opparity, tmp_path, trace, shared_workers, step, rule, basis):
    (tmp_path / "model.py").write_text("run()")
    for seed in SEEDS:
        options = ["--trace", trace("run.json", step), "--seed", seed, "--format", "json", *basis]
        (site,) = opparity("audit", tmp_path / "model.py", *options).json["sites"]
        assert site["verdict"] == "depends"
        assert rule in site["rules"]


def test_a_traced_grid_is_finite(opparity, tmp_path, trace, shared_workers):
    (tmp_path / "model.py").write_text("run()")
    path = trace("run.json", call("torch.nn.functional.grid_sample", "float32", GRID, align_corners=True))
    for seed in range(20):
        result = opparity("audit", tmp_path / "model.py", "--trace", path, "--seed", seed, "--format", "json")
        (site,) = result.json["sites"]
        assert (site["verdict"], site["input"]) == ("same", "1x1x4x4 (traced)")


def test_verify_tries_a_black_image(opparity, trace, shared_workers):
    original = trace("original", call("torch.nn.functional.max_pool2d", "uint8", 4))
    port = trace("port", call("mindspore.ops.max_pool2d", "uint8", 4))
    (site,) = opparity("verify", original, port, "--format", "json").json["sites"]
    assert (site["verdict"], site["condition"]) == ("depends", "differs with zeros")
    assert "lowest-integer" in site["rules"]
    assert site["fix"].startswith("compat.exact.max_pool2d(")


def test_verify_samples_outside_the_image(opparity, trace, shared_workers):
    original = call("torch.nn.functional.grid_sample", "float32", GRID, "bilinear", "border", True)
    port = call("mindspore.ops.grid_sample", "float32", GRID, "bilinear", "zeros", True)
    paths = trace("original", original), trace("port", port)
    assert {opparity("verify", *paths, "--seed", seed).status for seed in range(30)} == {1}


def test_the_caveat_about_integers_needs_no_luck(opparity, tmp_path, shared_workers):
    (tmp_path / "model.py").write_text("import torch\ntorch.nn.functional.max_pool2d(x, 3, 2)")
    result = opparity("audit", tmp_path / "model.py", "--cases", 4, "--format", "json").json
    assert {"input": "integers", "apis": ["torch.nn.functional.max_pool2d"]} in result["caveats"]


def test_verify_does_not_blame_the_input_for_what_the_grid_did(opparity, trace, shared_workers):
    original = call("torch.nn.functional.grid_sample", "float32", GRID, "bilinear", "border", True)
    port = call("mindspore.ops.grid_sample", "float32", GRID, "bilinear", "zeros", True)
    paths = trace("original", original), trace("port", port)
    results = [opparity("verify", *paths, "--seed", seed, "--format", "json") for seed in range(12)]
    assert {each.json["sites"][0]["condition"] for each in results} <= {
        None,
        "differs with some values of grid",
    }


@pytest.mark.parametrize("seed", range(8))
def test_a_small_traced_shape_meets_negative_values(site_of, shared_workers, tmp_path, seed):
    passed = {"args": [{"shape": [1, 1, 1, 1], "dtype": "float32"}, 1.5, 1], "kwargs": {}}
    call = {"api": "torch.nn.functional.lp_pool2d", "file": "model.py", "line": 2, "call": passed}
    (trace := tmp_path / "trace.json").write_text(json.dumps({"schema": 1, "calls": [call]}))
    site = site_of("F.lp_pool2d(x, 1.5, 1)", "--trace", trace, "--seed", seed, "--no-backward")
    assert (site["verdict"], site["rules"]) == ("differs", ["nan-becomes-zero"])
