"""The edges of the resampling oracles, and of the rules that rest on them."""

from functools import reduce
from math import inf, nan

import numpy as np
import pytest

from compat.cases.case import Case
from compat.oracle.expected import ROUNDOFF, gradient_sum
from compat.oracle.grid import CUBIC_TAPS, Axis, grid_sample
from compat.oracle.resizing import resize
from compat.tensors import cast


def resized(x, mode, outputs, corners=False, antialias=False):
    sizes, counts = np.array(x.shape[2:]), np.array(outputs)
    steps = (sizes - 1) / (counts - 1) if corners else sizes / counts
    return resize(x, mode, outputs, steps, corners, antialias)


def sampled(row, across, mode="bilinear", padding="zeros", dtype="float64"):
    with np.errstate(all="ignore"):
        return grid_sample(cast([[[row]]], dtype), cast([[[[across, 0]]]], dtype), mode, padding, True)


def noise(*shape, dtype="float64"):
    return cast(np.random.default_rng(0).standard_normal(shape), dtype)


@pytest.mark.parametrize(("mode", "offset"), [("nearest", 0), ("nearest-exact", 1)])
def test_nearest_pixels_are_those_of_integer_arithmetic(mode, offset):
    for size in range(1, 25):
        for count in range(1, 125):
            chosen = resized(np.arange(size, dtype=float)[None, None], mode, [count]).output.value[0, 0]
            assert chosen.tolist() == [(2 * i + offset) * size // (2 * count) for i in range(count)]


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("nearest", {}),
        ("area", {}),
        ("bilinear", {}),
        ("bilinear", {"antialias": True}),
        ("bicubic", {"corners": True}),
        ("lanczos", {"antialias": True}),
    ],
)
def test_the_gradient_of_a_resize_is_its_transpose(mode, options):
    x, upstream = noise(2, 1, 9, 4), noise(2, 1, 5, 7)
    expected = resized(x, mode, (5, 7), **options)
    gradient = expected.backward(upstream)["input"].value
    assert (gradient * x).sum() == pytest.approx((upstream * expected.output.value).sum(), rel=1e-12)


@pytest.mark.parametrize("mode", ["bilinear", "bicubic"])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
def test_the_gradient_of_the_grid_is_the_slope_of_the_output(mode, padding):
    x, grid, upstream = noise(1, 2, 4, 5), noise(1, 3, 4, 2), noise(1, 2, 3, 4)
    gradient = grid_sample(x, grid, mode, padding, False).backward(upstream)["grid"].value
    for axis, step in enumerate(np.eye(2) * 1e-6):
        above, below = (
            grid_sample(x, at, mode, padding, False).output.value for at in (grid + step, grid - step)
        )
        np.testing.assert_allclose(gradient[..., axis], (upstream * (above - below)).sum(1) / 2e-6, atol=1e-7)


@pytest.mark.parametrize(
    ("across", "padding", "value"),
    [(nan, "zeros", 1), (nan, "border", 1), (inf, "zeros", 0), (inf, "border", 3), (-inf, "border", 1)],
)
@pytest.mark.parametrize("mode", ["bilinear", "nearest", "bicubic"])
def test_nan_stands_for_minus_one_and_infinity_lies_outside(mode, across, padding, value):
    output = sampled([1, 2, 3], across, mode, padding).output
    assert output.value.item() == value
    assert output.bound == pytest.approx(0, abs=0.01)


def test_a_neighbour_of_no_weight_does_not_spread_nan():
    assert sampled([1, 2, nan], 0).output.value.item() == 2
    x = np.append(np.full(49, nan), 5)[None, None]  # 49 / 11 * 11 is not 49 in double precision
    assert resized(x, "linear", [12], corners=True).output.value[0, 0, -1] == 5


def test_a_half_precision_coordinate_may_not_miss_by_a_tenth_of_a_pixel():
    row = np.arange(2001) % 2
    assert sampled(row, 0.7, dtype="float16").output.bound.item() < 0.05


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_no_cubic_weight_in_16_bits_is_off_by_more_than_its_slack(dtype):
    axis = Axis(8, "bicubic", "zeros", True)
    at = np.unique(cast(np.arange(2**11) / 2**11, dtype).astype(float) % 1)[:, None]
    distance = abs(cast(at, dtype) - cast(CUBIC_TAPS[1:-1], dtype))

    def horner(*factors):
        return reduce(
            lambda sum, factor: sum * distance + cast(factor, dtype), factors[1:], cast(factors[0], dtype)
        )

    is_inner = np.array([False, True, True, False])
    weights = np.where(is_inner, horner(1.25, -2.25, 0, 1), horner(-0.75, 3.75, -6, 3))
    slopes = np.where(is_inner, horner(3.75, -4.5, 0), horner(-2.25, 7.5, -6)) * np.array([1, 1, -1, -1])
    for got, right, slack in zip(
        (weights, slopes), axis.taps(at, at)[1:], axis.roundings(at, 0 * at), strict=True
    ):
        assert (abs(got - right[:, 1:-1]) <= slack[:, 1:-1] * ROUNDOFF[dtype]).all()


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_no_order_of_adding_a_gradient_leaves_its_bound(dtype):
    terms = np.sort(noise(2000, 24, dtype=dtype).astype(float))  # one sign first: the largest partial sums
    estimate = gradient_sum(dtype, 24, terms.sum(1), abs(terms).sum(1))
    for order in (terms.T, terms.T[::-1]):
        assert (
            abs(reduce(np.add, cast(order, dtype)).astype(float) - estimate.value) <= estimate.bound
        ).all()


def test_an_output_reaches_only_the_pixels_around_its_sample():
    last = np.array([[[False, False, False, True]]])
    reached = resized(noise(1, 1, 8), "nearest", [4]).reach("input", last)
    assert np.flatnonzero(reached).tolist() == [4, 5, 6, 7]


@pytest.fixture
def trial(session):
    def run(text, **tensors):
        call = session.catalog.parse_source_call(text)
        mapping = session.catalog.of_source(call.api)[0]
        return session.run(mapping, [Case(call, tensors)])[0]

    return run


@pytest.mark.parametrize(
    ("arguments", "shape", "dtype", "rules"),
    [
        ("scale_factor=1.5, mode='bilinear'", (4, 6), "float32", []),
        ("scale_factor=1.5, mode='bilinear'", (4, 5), "float32", ["recomputed-factor"]),
        ("scale_factor=1.5, mode='bilinear', align_corners=True", (4, 5), "float32", []),
        ("scale_factor=0.75", (4,), "float32", []),
        ("scale_factor=0.75", (5,), "float32", ["recomputed-factor-nearest"]),
        ("2, mode='linear'", (5,), "float32", []),
        ("1, mode='linear'", (5,), "float32", ["linear-single-output"]),
        ("70, mode='linear'", (50,), "float32", []),
        ("700, mode='linear'", (1000,), "float32", ["linear-long-input"]),
        ("5, mode='bicubic', align_corners=True", (3, 3), "float32", []),
        (
            "4, mode='bicubic', align_corners=True",
            (3, 3),
            "float32",
            ["bicubic-table", "bicubic-table-gradient"],
        ),
        ("6, mode='bilinear'", (3, 3), "float64", []),
        ("7, mode='bilinear'", (3, 3), "float64", ["float64-accuracy", "float64-gradient-accuracy"]),
        ("80", (2,), "float64", []),
        ("82", (2,), "float64", ["nearest-rounding"]),
    ],
)
def test_a_rule_of_interpolate_holds_on_one_side_of_its_condition(trial, arguments, shape, dtype, rules):
    result = trial(f"interpolate(x, {arguments})", x=noise(1, 2, *shape, dtype=dtype))
    assert result.state == ("differs" if rules else "same")
    assert result.rules == result.inside == rules
    assert "source" not in result.departs


@pytest.mark.parametrize(("across", "rules"), [(-0.75, ["nearest-halves"]), (-0.25, []), (-0.7, [])])
def test_only_a_half_above_an_even_pixel_is_rounded_differently(trial, across, rules):
    x, grid = noise(1, 1, 1, 5, dtype="float32"), cast([[[[across, 0]]]], "float32")
    result = trial("grid_sample(x, grid, 'nearest', align_corners=True)", x=x, grid=grid)
    assert result.state == ("differs" if rules else "same")
    assert result.rules == result.inside == rules
