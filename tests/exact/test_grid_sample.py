"""Edges of the `grid_sample` replacement that the generated cases reach too seldom."""

import numpy as np
import pytest

from benchmarks.sensitivity import judged_with
from compat.tensors import cast

PADDINGS = ["zeros", "border", "reflection"]


@pytest.fixture
def sampled(judged):
    def sample(arguments, dtype, x, grid):
        return judged(f"F.grid_sample(x, grid, {arguments})", x=cast(x, dtype), grid=cast(grid, dtype))

    return sample


@pytest.mark.parametrize("odd", [1.0, np.nan, np.inf])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("padding", PADDINGS)
@pytest.mark.parametrize(
    ("mode", "lengths"), [("bilinear", (5, 6)), ("bicubic", (5, 6)), ("bilinear", (2, 3, 5))], ids=str
)
def test_many_channels_are_fetched_as_whole_pixels(sampled, mode, lengths, padding, dtype, odd):
    random = np.random.default_rng(0)
    x = random.standard_normal((2, 17, *lengths))
    x[1, 3].flat[7] = odd
    grid = random.uniform(-1.3, 1.3, (2, *range(3, 3 + len(lengths)), len(lengths)))
    trial = sampled(f"{mode!r}, {padding!r}", dtype, x, grid)
    assert trial.state == "same" and trial.target.backward.computed


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("dims", [2, 3])
def test_the_pixel_nearest_to_nan_is_pytorchs(sampled, dtype, corners, dims):
    points = np.array([[0, np.nan, 0], [np.nan, 0.9, np.nan], [np.nan] * 3, [5, np.nan, 0], [0, 0, np.inf]])
    ones = (1,) * dims
    x, grid = np.arange(1, 7).reshape(*ones, 2, 3), points[:, :dims].reshape(*ones, -1, dims)
    assert sampled(f"'nearest', align_corners={corners}", dtype, x, grid).state == "same"


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_the_gradient_of_a_nan_coordinate_is_pytorchs(sampled, dtype):
    grid = [[[[np.nan, 0.25], [-0.25, np.nan], [np.nan, np.nan]]]]
    assert sampled("'bilinear'", dtype, [[[[1, 2], [4, 8]]]], grid).state == "same"


@pytest.mark.parametrize(
    ("dtype", "padding", "corners", "point"),
    [
        ("float16", "reflection", False, [1, 1, -30000]),
        ("float32", "reflection", False, [0, 0, 3e38]),
        ("float32", "border", True, [np.inf, 0, 0.5]),
    ],
)
def test_a_point_that_scaling_leaves_without_a_place_has_no_gradient(sampled, dtype, padding, corners, point):
    trial = sampled(f"'bilinear', {padding!r}, {corners}", dtype, [[[[[2]], [[4]], [[3]]]]], [[[[point]]]])
    assert trial.state == "same" and not trial.target.backward.outputs[0].any()


@pytest.mark.parametrize("pixel", [2, np.nan, np.inf])
@pytest.mark.parametrize(
    ("padding", "point"),
    [("zeros", [0, 0, np.inf]), ("border", [np.nan, -0.5, 0]), ("reflection", [-0.5, np.inf, 0])],
)
def test_a_bfloat16_point_without_a_place_is_treated_as_in_float32(sampled, padding, point, pixel):
    short, wide = (
        sampled(f"'bilinear', {padding!r}, True", dtype, [[[[[pixel, 2], [3, 4]]]]], [[[[point]]]])
        for dtype in ("bfloat16", "float32")
    )
    assert short.explained
    for phase in ("forward", "backward"):
        ours, theirs = getattr(short.target, phase).outputs, getattr(wide.source, phase).outputs
        np.testing.assert_equal([each.astype(np.float32) for each in ours], list(theirs))


def test_nan_that_is_reflected_onto_a_single_pixel_keeps_its_gradient(sampled):
    trial = sampled("'bilinear', 'reflection', True", "float32", np.ones((1,) * 5), [[[[[np.nan, 2, 3]]]]])
    assert trial.state == "same" and trial.target.backward.outputs[0].all()


def test_a_coordinate_that_overflows_float16_is_reflected_like_an_infinite_one(sampled):
    x = np.reshape([1, 3, 2, 4, 1, 1, 5, 3, 4, 4, 1, 2, 5, 2], (1, 1, 14, 1))
    trial = sampled("padding_mode='reflection'", "float16", x, [[[[0, -30000]]]])
    assert trial.explained and "reflected-infinity-gradient" in trial.rules


@pytest.mark.parametrize(("dtype", "length"), [("float16", 4200), ("bfloat16", 600)])
@pytest.mark.parametrize("padding", PADDINGS)
def test_bicubic_neighbours_merge_on_a_long_16_bit_axis_as_in_pytorch(sampled, dtype, length, padding):
    random = np.random.default_rng(0)
    x, grid = random.random((1, 1, 2, length)), random.uniform(0, 0.9, (1, 1, 20, 2))
    trial = sampled(f"'bicubic', {padding!r}", dtype, x, grid)
    ours, theirs = (side.backward.outputs[1].astype(float) for side in (trial.target, trial.source))
    np.testing.assert_allclose(ours, theirs, atol=0.03 * length)


@pytest.mark.parametrize(("dtype", "length"), [("float16", 4100), ("bfloat16", 1238)])
@pytest.mark.parametrize("mode", ["nearest", "bilinear", "bicubic"])
def test_the_edge_is_read_where_16_bits_round_its_position_up(sampled, dtype, length, mode):
    x = np.broadcast_to(np.where(np.arange(length) < length // 2, 5, 1), (1, 1, 5, length))
    trial = sampled(f"{mode!r}, 'border'", dtype, x, [[[[1, 0]]]])
    assert trial.target.forward.outputs[0].item() == 1
    assert trial.explained


@pytest.mark.parametrize(("height", "is_pytorchs_fault"), [(128, False), (129, True)])
def test_the_last_pixel_of_a_large_float16_image_is_read(sampled, height, is_pytorchs_fault):
    x = np.zeros((1, 1, height, 256))
    x[..., -1, -1] = 77
    trial = sampled("align_corners=True", "float16", x, np.ones((1, 1, 1, 2)))
    assert trial.target.forward.outputs[0].item() == 77
    assert trial.explained
    assert ("torch-half-precision-offsets" in trial.rules) is is_pytorchs_fault


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("mode", ["'nearest'", "'bilinear'", "'bilinear', 'border', True", "'bicubic'"])
def test_an_image_too_large_for_pytorchs_offsets_is_sampled_rightly(sampled, dtype, mode):
    random = np.random.default_rng(0)
    # The last rows are left out, since PyTorch can crash on them.
    x, grid = random.normal(size=(1, 2, 200, 200)), random.uniform(-1, 0.5, (1, 9, 9, 2))
    trial = sampled(mode, dtype, x, grid)
    assert trial.explained and trial.departs == ["source"]
    at_nan, at_the_start = (sampled(mode, dtype, x, [[[[each, 0]]]]) for each in (np.nan, -1))
    np.testing.assert_array_equal(at_nan.target.forward.outputs[0], at_the_start.target.forward.outputs[0])


@pytest.mark.parametrize("far", [-1e10, 1e10 + 0.25, -3e10 - 0.5])
def test_a_point_is_reflected_more_often_than_pytorch_can_count(sampled, far):
    x = np.random.default_rng(0).normal(size=(1, 1, 1, 1, 371))
    trial = sampled("'bilinear', 'reflection', True", "float64", x, [[[[[far, 0, 0]]]]])
    assert trial.explained and "target" not in trial.departs


def test_both_sides_may_miss_an_infinity_that_has_a_tiny_weight(sampled):
    trial = sampled("'bicubic'", "float16", [[[[-np.inf, 2, 3], [4, 5, 6]]]], [[[[0.6665, 1.333]]]])
    assert trial.state == "same"


@pytest.mark.parametrize(
    ("dtype", "corners", "place", "first"),
    [("float32", True, 0.07692308, 9), ("float64", False, -0.9285714285714286, 0)],
)
def test_a_bicubic_weight_keeps_its_sign_next_to_a_pixel(sampled, dtype, corners, place, first):
    x = np.ones((1, 1, 1, 14))
    x[..., first : first + 2] = -np.inf
    trial = sampled(f"'bicubic', align_corners={corners}", dtype, x, [[[[place, 0]]]])
    assert trial.explained
    np.testing.assert_array_equal(trial.target.forward.outputs[0], trial.oracle["output"])


@pytest.mark.parametrize(("dtype", "height"), [("float16", 1500), ("bfloat16", 200)])
def test_a_reflected_bicubic_tap_stays_in_its_column_on_a_long_axis(sampled, dtype, height):
    x = np.broadcast_to([1, 2, 4, 8], (1, 1, height, 4))
    grid = np.stack([np.full(20, -0.25), np.linspace(1.4, 2.9, 20)], -1).reshape(1, 1, 20, 2)
    trial = sampled("'bicubic', 'reflection'", dtype, x, grid)
    np.testing.assert_allclose(trial.target.forward.outputs[0].astype(float), 2, rtol=0.02)


def test_a_wrong_sample_on_a_long_16_bit_axis_is_not_put_down_to_an_overflow(exact, sampled):
    x = np.random.default_rng(0).uniform(3, 30, (1, 1, 1500, 4))
    trial = sampled("'bicubic'", "float16", x, np.linspace(0.5, 0.9, 40).reshape(1, 1, 20, 2))
    misplaced = trial.source_departures[0]
    assert misplaced.part == "output"
    wrong = np.where(misplaced.mask, np.float16(99), trial.target.forward.outputs[0])
    mapping = exact.catalog.of_source(trial.case.call.api)[0]
    with np.errstate(all="ignore"):
        assert not judged_with(exact, mapping, trial, "output", wrong).explained


def test_a_nan_that_16_bit_coordinates_miss_is_a_shared_fault(exact, sampled):
    x = np.full((64, 1, 1684, 1, 1), np.nan)
    x[:, 0, 1591:1594, 0, 0] = np.random.default_rng(0).standard_normal((64, 3))
    grid = np.broadcast_to([0.73046875, -0.36523438, 0.89453125], (64, 1, 1, 1, 3))
    trial = sampled("padding_mode='reflection'", "bfloat16", x, grid)
    assert trial.verdict == "differs" and trial.explained
    too_steep = cast(trial.target.backward.outputs[1].astype(float) * 1.5, "bfloat16")
    with np.errstate(all="ignore"):
        mapping = exact.catalog.of_source(trial.case.call.api)[0]
        assert not judged_with(exact, mapping, trial, "grid", too_steep).explained


def test_weights_near_0_on_two_axes_raise_no_false_alarm(sampled):
    # Both sides put the row 1e-4 past a pixel, and only the roundings of the column's weight differ.
    grid = [[[[1.3333334, 0.41619116]]]]
    assert sampled("'bicubic', 'reflection'", "float32", np.ones((1, 1, 2804, 3)), grid).state == "same"
