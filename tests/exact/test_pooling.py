"""Edges of the pooling replacements that the generated cases reach too seldom."""

import numpy as np
import pytest

from compat.tensors import cast


def test_samples_of_the_wrong_shape_are_refused_for_an_empty_batch_too(judged):
    x, samples = np.ones((0, 2, 5, 5), np.float32), np.ones((0, 3, 2), np.float32)
    trial = judged("F.fractional_max_pool2d(x, 1, 2, _random_samples=samples)", x=x, samples=samples)
    assert trial.state == "both-refuse"


@pytest.mark.parametrize(("dims", "state"), [(1, "same"), (2, "same"), (3, "both-refuse")])
def test_a_stride_of_zero_is_refused_alike_when_it_comes_from_the_kernel(judged, dims, state):
    shape = (1,) * (dims + 2)
    x, indices = np.ones(shape, np.float32), np.zeros(shape, np.int64)
    assert judged(f"F.max_unpool{dims}d(x, indices, 0)", backward=False, x=x, indices=indices).state == state


def test_a_bfloat16_sum_between_its_limit_and_float32s_is_pytorchs_fault(judged):
    x = cast([[[[[1.3126126e37, 3.2699009e38]]]]], "bfloat16")
    trial = judged("F.adaptive_avg_pool3d(x, (1, 1, 3))", x=x)
    assert trial.explained and trial.departs == ["source"]


def test_the_overflow_of_a_mean_without_channels_is_pytorchs_fault(judged):
    trial = judged("F.adaptive_avg_pool3d(x, 1)", x=cast([[[3e38, 3e38]]], "float32"))
    assert trial.explained and trial.departs == ["source"]


@pytest.mark.parametrize("norm", [-2.0, -1, -0.5, 4, 8, 40])
def test_lp_gradients_survive_a_subnormal_slope_of_the_root(judged, norm):
    x = np.repeat(np.exp2(np.arange(-126, 126, 0.125), dtype=np.float32), 2).reshape(2, 1, -1, 2)
    trial = judged(f"F.lp_pool2d(x, {norm}, (1, 2))", x=x)
    assert trial.target.backward.computed and trial.explained


@pytest.mark.parametrize(("norm", "x"), [(3, [-65504, 1]), (3, [-100, 1]), (-2.0, [-0.00946, -0.2607])])
def test_a_float16_slope_overflows_and_loses_digits_as_in_pytorch(judged, norm, x):
    trial = judged(f"F.lp_pool1d(x, {norm}, 2)", x=cast([[x]], "float16"))
    np.testing.assert_array_equal(trial.target.backward.outputs[0], trial.source.backward.outputs[0])


@pytest.mark.parametrize(("dtype", "scale"), [("float32", 1e20), ("float32", 1e-20), ("float64", 1e-155)])
def test_the_slope_of_a_reciprocal_vanishes_as_in_pytorch(judged, dtype, scale):
    trial = judged("F.lp_pool1d(x, -1, 2)", x=cast([[[scale / 16, 9 * scale]]], dtype))
    assert trial.state == "same" and 0 in trial.source.backward.outputs[0]


def test_a_sum_of_cubes_that_pytorch_rounds_to_the_wrong_sign_is_rounded_alike(judged):
    trial = judged("F.lp_pool1d(x, 3, 3)", x=cast([[[-1.625, -0.43554688, 1.6328125]]], "bfloat16"))
    assert trial.state == "same" and trial.source_departures[0].rules == ["torch-cancelled-powers"]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("norm", [3, 5, 9, -3])
def test_odd_powers_of_both_signs_cancel_at_the_end_of_a_tensor(judged, norm, dtype):
    for a in np.random.default_rng(0).standard_normal(8):
        x = cast([[[1] * 15 + [a, -a, 0 if norm > 0 else np.inf]]], dtype)
        trial = judged(f"F.lp_pool1d(x, {norm}, 3)", backward=False, x=x)
        assert trial.target.forward.outputs[0].flat[-1] == (0 if norm > 0 else np.inf)


@pytest.mark.parametrize(
    ("norm", "dtype", "x"),
    [
        (3, "float32", [1, 6981463600000.0, -5541191500000.0, -6981463600000.0, 1]),
        (-2.0, "float32", [2e19, 3e19, 9.6e18, 2e19]),
        (-2.0, "float64", [1, 1.0547686614863e-154, 1.0547686614863e-154, 1]),
        (-3, "bfloat16", [-0.289, 0.289, 1e4]),
        (3, "float16", [30, 21, 17]),
    ],
)
def test_powers_and_roots_are_rounded_as_in_pytorch(judged, norm, dtype, x):
    trial = judged(f"F.lp_pool1d(x, {norm}, 3, 1)", x=cast([[x]], dtype))
    ours, theirs = (side.forward.outputs[0].astype(float) for side in (trial.target, trial.source))
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)


@pytest.mark.parametrize(
    ("norm", "x", "rule"),
    [(3.0, [2**24, -(2**24) - 1], "torch-integer-rounding"), (3, [2**62, -(2**61)], "torch-power-range")],
)
def test_integers_that_pytorch_rounds_are_told_from_those_that_overflow(judged, norm, x, rule):
    trial = judged(f"F.lp_pool1d(x, {norm}, 2)", x=np.array([[x]]))
    assert [each.rules for each in trial.source_departures] == [[rule]]


def test_a_sum_of_huge_values_that_cancel_keeps_its_gradient(judged):
    top = np.finfo(np.float32).max
    x = np.array([1, 6, 1, 8, 9, 10, 15, top, -top, 1, 11, 12], np.float32).reshape(1, 1, 2, 3, 2)
    trial = judged("nn.LPPool3d(1, 2, ceil_mode=True)(x)", x=x)
    assert trial.state == "same" and trial.target.backward.outputs[0].all()


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize(
    ("dtype", "norm", "state"),
    [("int32", 1, "both-refuse"), ("int64", -1, "both-refuse"), ("int64", 2, "same")],
)
def test_an_empty_batch_of_integers_is_refused_like_a_full_one(judged, dims, dtype, norm, state):
    assert judged(f"F.lp_pool{dims}d(x, {norm}, 1)", x=np.zeros((0, 1) + (1,) * dims, dtype)).state == state


def test_the_least_float16_sum_of_cubes_has_a_finite_gradient(judged):
    trial = judged("F.lp_pool2d(x, 3, 1)", x=cast([[[0.003485]]], "float16"))
    np.testing.assert_allclose(trial.target.backward.outputs[0], trial.source.backward.outputs[0], 2**-10)


def test_reciprocals_that_cancel_are_added_in_pytorchs_order(judged):
    x = np.random.default_rng(0).standard_normal((1, 50, 3, 3, 3)).astype(np.float32)
    x[..., 2, 2, 2] = 1 / (1 / x[..., 2, 2, 2] - (1 / x).sum((2, 3, 4)))
    trial = judged("F.lp_pool3d(x, -1, 3)", x=x)
    np.testing.assert_allclose(trial.target.forward.outputs[0], trial.source.forward.outputs[0], rtol=1e-6)


ORDERS = {  # in rows the sum is small; down the columns it overflows, or loses the small term
    "overflow": lambda top: [[0.8 * top, -0.8 * top, 1], [0.7 * top, -0.6 * top, 1], [1, 1, 1]],
    "cancel": lambda top: [[2.0**60, -(2.0**60), 1], [8, 1, 1], [1, 1, 1]],
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("norm", [1, 3, 9, -1])
@pytest.mark.parametrize("call", ["2d(x, {}, 2, ceil_mode=True)", "3d(x, {}, (1, 2, 2))"])
def test_odd_powers_are_added_in_pytorchs_order(judged, call, norm, dtype, order):
    powers = np.array([[ORDERS[order](float(np.finfo(dtype).max))]])
    trial = judged(
        f"F.lp_pool{call.format(norm)}", x=cast(np.sign(powers) * abs(powers) ** (1 / norm), dtype)
    )
    assert np.isfinite(trial.source.forward.outputs[0]).all()
    np.testing.assert_allclose(trial.target.forward.outputs[0], trial.source.forward.outputs[0], rtol=1e-5)
    assert trial.state == "same"


@pytest.mark.parametrize("call", ["2d(x, 1, (5, 4), (2, 1), True)", "3d(x, 1, (3, 4, 6), (2, 2, 3), True)"])
def test_the_order_is_kept_where_overlapping_windows_are_added_in_groups(judged, call):
    trial = judged(f"F.lp_pool{call}", x=np.random.default_rng(0).standard_normal((2, 10, 42, 40)))
    np.testing.assert_array_equal(trial.target.forward.outputs[0], trial.source.forward.outputs[0])


@pytest.mark.parametrize(
    "call",
    [
        "F.avg_pool1d(x, 1)",
        "F.avg_pool1d(x, 3, 1, 1)",
        "F.avg_pool2d(x, (1, 2), divisor_override=-3)",
        "F.lp_pool1d(x, 3, 2)",
        "F.lp_pool1d(x, 2, 1)",
        "F.lp_pool1d(x, 1, 4, ceil_mode=True)",
        "F.lp_pool2d(x, 2, (2, 1), ceil_mode=True)",
    ],
)
def test_int64_keeps_its_last_digit_and_wraps_around_as_in_pytorch(judged, call):
    x = np.array([[[2**63 - 1, 2**53 + 1, -(2**62) - 7, 5, 3 - 2**63, -11, 2**62 + 2**31, -(2**63)]]])
    assert judged(call, backward=False, x=x).state == "same"


def test_the_lowest_integer_over_minus_one_kills_only_pytorch(judged):
    trial = judged("F.avg_pool2d(x, 1, divisor_override=-1)", backward=False, x=np.array([[[-(2**63), 7]]]))
    assert trial.explained and trial.target.forward.outputs[0].tolist() == [[[-(2**63), -7]]]


@pytest.mark.parametrize(("dtype", "length", "windows"), [("float16", 10631, 3054), ("bfloat16", 1335, 382)])
def test_a_fractional_window_that_16_bits_round_past_the_input_stops_there(judged, dtype, length, windows):
    x, samples = cast(np.random.default_rng(0).random((1, 1, 2, length)), dtype), cast([[[0.5, 0.5]]], dtype)
    trial = judged(f"F.fractional_max_pool2d(x, 2, (1, {windows}), _random_samples=u)", x=x, u=samples)
    assert trial.rules == ["torch-half-precision-start"]
    np.testing.assert_array_equal(trial.target.forward.outputs[0].astype(float), trial.oracle["output"])


def test_a_subnormal_float16_share_of_the_gradient_is_rounded_as_in_pytorch(judged):
    random, shape = np.random.default_rng(0), (8, 2, 6, 5)
    x = cast(random.uniform(0.008, 0.02, shape) * random.choice([1, 30, 30, 60, 80], shape), "float16")
    trial = judged("F.lp_pool2d(x, -2.0, 4, 2, True)", x=x)
    assert trial.target.backward.computed and trial.explained
