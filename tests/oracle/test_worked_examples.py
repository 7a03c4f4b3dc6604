"""Each expected value here is worked out from the operator's formula, without running a framework."""

from math import inf, nan

import numpy as np
import pytest

from compat.check.compare import departs
from compat.check.expectation import expect
from compat.spec.features import Features
from compat.tensors import cast

SQUARE = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
CUBE = np.arange(8).reshape(2, 2, 2).tolist()


@pytest.fixture
def oracle(catalog):
    """Takes one plane of each tensor, and adds the batch and the channel."""

    def ask(text, x, dtype="float64", **others):
        call = catalog.parse_source_call(text)
        signature = catalog.source.signatures[call.api]
        tensors = {"x": cast([[x]], dtype)} | {name: np.array(value) for name, value in others.items()}
        with np.errstate(all="ignore"):
            return expect(Features(catalog.of_source(call.api)[0], signature, signature.bind(call), tensors))

    return ask


def assert_plane(array, plane):
    assert array.shape == (1, 1, *np.shape(plane))
    np.testing.assert_allclose(array[0, 0], plane, rtol=1e-14, atol=1e-15)


@pytest.mark.parametrize(
    ("call", "x", "values", "indices"),
    [
        ("max_pool1d(x, 2)", [1, 3, 2, 0, 9], [3, 2], [1, 2]),
        ("max_pool1d(x, 2, ceil_mode=True)", [1, 3, 2, 0, 9], [3, 2, 9], [1, 2, 4]),
        ("max_pool1d(x, 2, 2, 1, ceil_mode=True)", [-1, -3, -2], [-1, -2], [0, 2]),  # a third starts outside
        ("max_pool1d(x, 2, 1, dilation=2)", [1, 9, 2, 0], [2, 9], [2, 1]),
        ("max_pool1d(x, 3)", [5, 7, 7], [7], [1]),
        ("max_pool1d(x, 2)", [nan, inf, -inf, -inf], [nan, -inf], [0, 2]),
        ("max_pool2d(x, (2, 3), 1)", SQUARE, [[6], [9]], [[5], [8]]),
        ("max_pool3d(x, (2, 1, 2))", CUBE, [[[5], [7]]], [[[5], [7]]]),
        ("adaptive_max_pool1d(x, 3)", [0, 1, 9, 3, 4, 5, 2], [9, 9, 5], [2, 2, 5]),  # 0-2, 2-4 and 4-6
        ("adaptive_max_pool1d(x, 3)", [1, 2], [1, 2, 2], [0, 1, 1]),
        ("adaptive_max_pool2d(x, (None, 1))", SQUARE, [[3], [6], [9]], [[2], [5], [8]]),
    ],
)
def test_maxima_and_their_indices(oracle, call, x, values, indices):
    expected = oracle(call, x)
    assert_plane(expected.output.value, values)
    assert_plane(expected.indices, indices)
    assert not np.any(expected.output.bound)


@pytest.mark.parametrize(
    ("call", "x", "values"),
    [
        ("avg_pool1d(x, 3, 2, 1)", [3, 6, 9], [3, 5]),
        ("avg_pool1d(x, 3, 2, 1, count_include_pad=False)", [3, 6, 9], [4.5, 7.5]),
        ("avg_pool1d(x, 3, 2, 1, ceil_mode=True)", [3, 6, 9, 12], [3, 9, 6]),  # 12 and one pad, over 2
        ("avg_pool2d(x, 2, 1, divisor_override=2)", SQUARE, [[6, 8], [12, 14]]),
        ("avg_pool3d(x, 2)", CUBE, [[[3.5]]]),
        ("adaptive_avg_pool1d(x, 2)", [1, 2, 6], [1.5, 4]),
        ("adaptive_avg_pool2d(x, 2)", SQUARE, [[3, 4], [6, 7]]),
        ("lp_pool1d(x, 2, 2)", [3, 4, 5, -12], [5, 13]),
        ("lp_pool2d(x, 1, 3)", SQUARE, [[45]]),
        ("interpolate(x, 5)", [1, 2, 3], [1, 1, 2, 2, 3]),
        ("interpolate(x, 2, mode='nearest-exact')", [1, 2, 3], [1, 3]),
        ("interpolate(x, 4, mode='linear')", [0, 4], [0, 1, 3, 4]),
        ("interpolate(x, 4, mode='linear', align_corners=True)", [0, 3], [0, 1, 2, 3]),
        ("interpolate(x, scale_factor=0.5, mode='linear')", [0, 2, 4], [1]),
        ("interpolate(x, scale_factor=0.5, mode='linear', recompute_scale_factor=True)", [0, 2, 4], [2]),
        ("interpolate(x, (1, 1), mode='bicubic')", [[0, 32, 0, 0]], [[19]]),  # the weights are -3, 19, 19, -3
        ("interpolate(x, (1, 2), mode='bilinear', antialias=True)", [[7, 0, 0, 14]], [[3, 6]]),  # 3, 3, 1
        ("interpolate(x, 1, mode='trilinear')", CUBE, [[[3.5]]]),
        ("interpolate(x, 2, mode='area')", [1, 2, 6], [1.5, 4]),
        ("nn.UpsamplingBilinear2d((1, 3))(x)", [[0, 4]], [[0, 2, 4]]),
    ],
)
def test_values(oracle, call, x, values):
    assert_plane(oracle(call, x).output.value, values)


@pytest.mark.parametrize(
    ("arguments", "across", "value"),
    [
        ("", 0, 6),
        ("", 1, 4),  # half of the last pixel, and half of the zero beyond it
        ("align_corners=True", 1, 8),
        ("padding_mode='border'", 3, 8),
        ("padding_mode='reflection', align_corners=True", 1.5, 7),
        ("mode='nearest'", 0, 4),  # 0.5 rounds to the even pixel
    ],
)
def test_grid_sample(oracle, arguments, across, value):
    expected = oracle(f"grid_sample(x, grid, {arguments})", [[4, 8]], grid=[[[[across, 0.0]]]])
    assert_plane(expected.output.value, [[value]])


def test_unpooling(oracle):
    assert_plane(oracle("max_unpool1d(x, at, 2)", [5, 7], at=[[[1, 2]]]).output.value, [0, 5, 7, 0])


@pytest.mark.parametrize(("sample", "values"), [(0.0, [1, 2, 5]), (0.5, [1, 3, 5])])
def test_fractional_windows_start_where_the_sample_says(oracle, sample, values):
    """The step is (5 - 2) / (3 - 1), so the second window starts at int(1.5 * (1 + u)) - int(1.5 * u)."""
    call = "fractional_max_pool2d(x, (1, 2), (1, 3), _random_samples=u)"
    assert_plane(oracle(call, [[0, 1, 2, 3, 5]], u=[[[sample, sample]]]).output.value, [values])


@pytest.mark.parametrize(
    ("call", "x", "upstream", "gradient"),
    [
        ("max_pool1d(x, 2, 1)", [1, 5, 2], [2, 3], [0, 5, 0]),
        ("avg_pool1d(x, 2, 1)", [1, 5, 2], [2, 4], [1, 3, 2]),
        ("lp_pool1d(x, 2, 2)", [3, 4], [5], [3, 4]),
        ("interpolate(x, 4, mode='linear')", [0, 4], [1, 4, 0, 0], [4, 1]),
    ],
)
def test_gradients(oracle, call, x, upstream, gradient):
    assert_plane(oracle(call, x).backward(np.array([[upstream]], float))["input"].value, gradient)


def test_the_gradient_of_the_grid(oracle):
    gradients = oracle("grid_sample(x, g, align_corners=True)", [[4, 8]], g=[[[[0.5, 0.0]]]]).backward
    assert_plane(gradients(np.ones((1, 1, 1, 1)))["input"].value, [[0.25, 0.75]])
    assert_plane(gradients(np.ones((1, 1, 1, 1)))["grid"].value, [[2, 0]])


@pytest.mark.parametrize("x", [[[-4e307, -1.6e308], [0, 3e307]], [[-4e307, 3e307], [0, -1.6e308]]])
def test_a_partial_sum_that_overflows_a_double_spoils_neither_the_value_nor_its_bound(oracle, x):
    output = oracle("avg_pool2d(x, 2, divisor_override=1)", x).output
    assert_plane(output.value, [[-1.7e308]])
    with np.errstate(all="ignore"):
        assert departs(cast([[[[-inf]]]], "float64"), output).all()


def test_the_gradient_of_the_grid_does_not_overflow_before_its_weights_apply(oracle):
    expected = oracle("grid_sample(x, grid)", [[1.6e308]], grid=[[[[0.5, 0.5]]]])
    with np.errstate(all="ignore"):
        gradient = expected.backward(np.full((1, 1, 1, 1), 2.0))["grid"]
    np.testing.assert_allclose(gradient.value, [[[[-1.2e308, -1.2e308]]]], rtol=1e-14)


@pytest.mark.parametrize("scale", [1, 1e-160, 1e160])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_slope_of_a_norm_is_the_same_at_any_scale(oracle, scale, sign):
    with np.errstate(all="ignore"):
        expected = oracle("lp_pool1d(x, -1, 2)", [sign * scale, sign * 3 * scale])
        gradient = expected.backward(np.ones((1, 1, 1)))["input"]
    np.testing.assert_allclose(gradient.value, [[[9 / 16, 1 / 16]]], rtol=1e-14)
    assert gradient.bound.max() < 1e-12


@pytest.mark.parametrize("scale", [1e110, 1e153])
def test_a_norm_keeps_its_bounds_near_the_largest_double(oracle, scale):
    with np.errstate(all="ignore"):
        expected = oracle("lp_pool1d(x, 2, 2)", [3 * scale, 4 * scale])
        gradient = expected.backward(np.ones((1, 1, 1)))["input"]
    assert expected.output.bound.max() < 1e-12 * scale and gradient.bound.max() < 1e-12


def test_a_sum_that_rounding_puts_on_either_side_of_the_limit_may_be_finite_or_not(oracle):
    top = np.finfo(np.float64).max
    output = oracle("avg_pool2d(x, 2, divisor_override=1)", [[top, 2e292], [top, -top]]).output
    with np.errstate(all="ignore"):
        verdicts = [departs(cast([[[[each]]]], "float64"), output).all() for each in (top, inf, top / 2)]
    assert verdicts == [False, False, True]


def test_integers_are_not_rounded_to_doubles(oracle):
    assert oracle("max_pool1d(x, 2)", [2**62, 2**62 + 1], "int64").output.value.item() == 2**62 + 1
    assert oracle("avg_pool1d(x, 2)", [-4, 1], "int64").output.value.item() == -1


@pytest.mark.parametrize(("dtype", "error"), [("float16", 1e-2), ("float32", 1e-5), ("float64", 1e-13)])
def test_the_bound_admits_rounding_and_nothing_more(oracle, dtype, error):
    output = oracle("avg_pool1d(x, 3)", [1, 1, 2], dtype).output
    assert not departs(cast([[[4 / 3]]], dtype), output).any()
    assert departs(cast([[[4 / 3 + error]]], dtype), output).all()


def test_a_call_that_pytorch_refuses_or_that_is_too_large_has_no_result(oracle):
    assert oracle("max_pool1d(x, 2, padding=2)", [1, 2, 3]) is None
    assert oracle("interpolate(x, 10_000_000_000)", [1]) is None
