"""The sizes that a default run sweeps. Nothing here starts a framework."""

import math

import pytest

from compat.cases.generator import Generator
from compat.cases.sweeps import LARGE
from compat.spec.catalog import Catalog
from compat.spec.features import Features


def swept(catalog, api, count=400):
    made = Generator(catalog.of_source(api)[0], catalog.source.signatures[api], 0, count)
    cases = [made.case(at) for at, plan in enumerate(made.plans) if plan.sweep]
    return [Features(made.mapping, made.signature, made.signature.bind(c.call), c.tensors) for c in cases]


@pytest.mark.parametrize("api", ["torch.nn.MaxPool2d", "torch.nn.functional.interpolate"])
def test_valid_calls_reach_every_short_length_blocks_of_channels_and_a_large_plane(catalog, api):
    run = swept(catalog, api)
    assert not any(each["invalid"] for each in run)
    assert {each["W"] for each in run} >= {*range(7, 34), 64, 65, 256, 257}
    assert {each["C"] for each in run} >= {8, 9, 16, 17, 33}
    assert any(each["dtype"] == "float16" and each["W"] > 4000 for each in run)
    assert max(each["N"] for each in run) > 16
    assert max(each["input"].size for each in run) > 2**16


@pytest.mark.parametrize(
    "api", ["torch.nn.MaxPool2d", "torch.nn.LPPool1d", "torch.nn.functional.grid_sample"]
)
def test_a_float16_plane_outgrows_16_bit_offsets_without_corrupting_pytorch(catalog, api):
    run = swept(catalog, api)
    large = [each for each in run if each["half"] and math.prod(each["sizes"]) > 2**16]
    assert any(each["sizes"] in LARGE.values() for each in large)
    unsafe = run[0].mapping.operator.unsafe
    assert not (unsafe and any(map(unsafe.holds, large)))


def test_a_size_is_not_spent_on_a_call_that_the_target_refuses(catalog):
    run = swept(catalog, "torch.nn.AdaptiveMaxPool1d")
    assert sum(bool(each["divisible"][0]) for each in run) >= len(run) - 2


def test_a_short_run_has_no_large_case(catalog):
    assert 0 < max(each["input"].size for each in swept(catalog, "torch.nn.AvgPool1d", 300)) < 2**15


def test_a_spec_can_turn_the_sweep_off(write_files):
    spec = "op: avg_pool1d\napis: {}\nconstants: {sweep: false}"
    assert swept(Catalog(specs=[write_files({"no_sweep.yaml": spec})]), "torch.nn.AvgPool1d") == []
