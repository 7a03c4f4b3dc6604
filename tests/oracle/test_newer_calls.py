"""Calls that the PyTorch of CI lacks. The expected numbers are those that PyTorch 2.16.0 gave."""

import numpy as np
import pytest

from compat.cases.case import Case
from compat.check.expectation import expect
from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.oracle.expected import ROUNDOFF
from compat.tensors import cast


@pytest.fixture(scope="module")
def oracle(catalog):
    setting = recorded_setting(catalog, Options()).with_source_version("2.16.0")

    def ask(text, **tensors):
        call = catalog.parse_source_call(text)
        return expect(setting.features(catalog.of_source(call.api)[0], Case(call, tensors)))

    return ask


def squares(*shape):
    return np.arange(np.prod(shape), dtype=float).reshape(shape) ** 2


@pytest.mark.parametrize(
    ("arguments", "last_row"),
    [
        ("size=(1, 3)", [14.9000004, 26.9000008, 43.7000014]),
        ("size=(3, 3)", [29.4000008, 46.4000002, 74.2000004]),
        ("size=(2, 7)", [25.0, 31.6000003, 38.6000006, 49.0, 61.0000002, 70.800002, 81.0]),
        ("scale_factor=(1.0, 0.7)", [28.3000001, 43.8000014, 65.8999996]),
        ("scale_factor=1.1", [25, 36, 49, 64, 81]),
        (f"scale_factor=(1.0, {1 / 2.0005})", [30.4923774, 56.5141216]),
    ],
    ids=["shrinks", "one axis grows", "grows", "by a factor", "keeps its size", "drops a sliver"],
)
def test_inter_area(oracle, arguments, last_row):
    expected = oracle(f"F.interpolate(x, {arguments}, mode='inter-area')", x=squares(1, 1, 2, 5))
    np.testing.assert_allclose(expected.output.value[0, 0, -1], last_row, rtol=0, atol=1e-7)


@pytest.mark.parametrize(
    ("padding", "value", "slopes"),
    [
        ("zeros", 70.6020254, [47.7753504, 157.8443229, -207.183618]),
        ("border", 201.027738, [79.4514, 48.97944, -44.6904]),
        ("reflection", 217.62429, [85.9674, 98.83485, -27.5859]),
    ],
)
def test_bicubic_sampling_of_a_volume(oracle, padding, value, slopes):
    grid = np.array([0.3, -0.8, 1.1]).reshape(1, 1, 1, 1, 3)
    expected = oracle(f"F.grid_sample(x, grid, 'bicubic', {padding!r})", x=squares(1, 1, 2, 3, 4), grid=grid)
    gradient = expected.backward(np.ones((1,) * 5))["grid"].value
    np.testing.assert_allclose([expected.output.value.item(), *gradient.flat], [value, *slopes], atol=1e-7)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_bicubic_sampling_of_a_volume_leaves_no_room_for_16_bit_coordinates(oracle, dtype):
    source = np.random.default_rng(0)
    x, grid = source.standard_normal((1, 1, 9, 30, 31)), source.uniform(-1, 1, (1, 2, 3, 4, 3))
    expected = oracle("F.grid_sample(x, grid, 'bicubic')", x=cast(x, dtype), grid=cast(grid, dtype))
    for each in (expected.output, expected.backward(np.ones((1, 1, 2, 3, 4)))["grid"]):
        assert (each.bound <= 8 * ROUNDOFF[dtype] * each.magnitude + 1e-2).all()
