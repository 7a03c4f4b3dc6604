"""Corners of rules that a default run seldom reaches, and that the stored smallest cases do not show."""

import numpy as np
import pytest

from benchmarks.sensitivity import judged_with
from compat.cases.case import Case
from compat.check.shrink import shrink

RAMP = np.arange(2 * 7335, dtype=np.float32).reshape(1, 1, 2, 7335)  # its last window runs into the next row


@pytest.mark.parametrize(
    ("call", "tensors", "rule"),
    [
        (
            "F.upsample_bilinear(x, scale_factor=2.0)",
            {"x": np.array([[[[1] * 2932 + [np.nan]]]], np.float16)},
            "non-finite-neighbour",
        ),
        (
            "F.lp_pool2d(x, -2.0, (1, 2), stride=1)",
            {"x": np.array([2.3e-13, 1e-12, 1e-12, 1, 1, 1], np.float32).reshape(2, 1, 1, 3)},
            "gradient-underflow",
        ),
        ("F.max_pool2d(x, (2, 1))", {"x": np.full((2, 2, 2, 1), np.nan, np.float32)}, "nan-dropped"),
        ("nn.AdaptiveMaxPool1d(1)(x)", {"x": np.array([[[np.nan, -np.inf]]], np.float32)}, "nan-dropped"),
        (
            "F.grid_sample(x, grid, padding_mode='reflection', align_corners=True)",
            {"x": np.zeros((1, 1, 4, 2), "f2"), "grid": np.array([[[[1, -30000], [0, -np.inf]]]], "f2")},
            "nan-coordinate-gradient",
        ),
        (
            "F.grid_sample(x, grid, padding_mode='reflection')",
            {
                "x": np.zeros((1, 1, 1, 2, 1), "f2"),
                "grid": np.array([[[[[0, 3e4, 1], [0, -np.inf, -1]]]]], "f2"),
            },
            "nan-coordinate-half",
        ),
        ("F.adaptive_avg_pool2d(x, (2, 2445))", {"x": RAMP}, "long-input"),
        ("F.adaptive_avg_pool2d(x, (2445, 2))", {"x": RAMP.reshape(1, 1, -1, 2)}, "long-input-overrun"),
        (
            "F.interpolate(x, (2445, 2), mode='area')",
            {"x": RAMP.reshape(1, 1, -1, 2)},
            "area-long-input-overrun",
        ),
        ("F.adaptive_max_pool2d(x, (2, 2445), return_indices=True)", {"x": RAMP}, "long-input"),
        ("F.interpolate(x, (2, 2445), mode='area')", {"x": RAMP}, "area-long-input"),
        (
            "F.lp_pool1d(x, 2.5, 3, 2, True)",
            {"x": np.array([[[1, -2.5866387e15, 1, 2.5866387e15]]], np.float32)},
            "nan-becomes-zero",
        ),
        (
            "F.lp_pool1d(x, 3, 4, 2)",
            {"x": np.array([[[1, 6.9814636e12, 5.5411915e12, 1, -6.9814636e12, 6.9814636e12]]], np.float32)},
            "overflow-becomes-zero",
        ),
        (
            "F.grid_sample(x, grid, 'bicubic')",  # PyTorch's fault is judged without a target's result
            {"x": np.resize(np.float16([3, 30]), (1, 1, 1500, 1)), "grid": np.float16([[[[0, 0.777]]]])},
            "no-bicubic",
        ),
        (
            "F.fractional_max_pool3d(x, 1, (1, 1, 900), _random_samples=samples)",
            {
                "x": np.resize(np.float16([1, -np.inf]), (1, 1, 2, 2, 1400)),
                "samples": np.full((1, 1, 3), 0.3, "f2"),
            },
            "float16-windows",
        ),
        ("F.lp_pool1d(x, -2.0, 2)", {"x": np.array([[[2e19, 3e19]]], np.float32)}, "square-overflow"),
        ("F.lp_pool1d(x, -2.0, 2)", {"x": np.float32([[[3e20, 4e23]]])}, "square-overflow"),
        (
            "F.lp_pool2d(x, -2.0, 2, ceil_mode=True)",  # the last power is rounded up to the least subnormal
            {"x": np.float32([[[[1, 1, 1], [1, 1, 1], [1, 1, 3.2e22]]]])},
            "square-overflow",
        ),
        (
            "F.lp_pool2d(x, -1, 2)",
            {"x": np.float32([[[[2.8247e11, 1.1469e23], [3.4324e21, 2.4613e20]]]])},
            "reciprocal-slope",
        ),
        (
            "F.lp_pool2d(x, -2.0, 3, ceil_mode=True)",
            {"x": np.float32([[[[3.377e18, -2.485e21], [2.7728e12, 1.9762e14]]]])},
            "gradient-overflow",
        ),
        (
            "F.lp_pool1d(x, -1, 2)",  # the slope of the root is rounded up to the least subnormal
            {"x": np.float32([[[1e-18, 2.8e-23]]])},
            "reciprocal-slope",
        ),
        (
            "F.lp_pool1d(x, -0.5, 2)",
            {"x": np.float32([[[3, -np.inf]]])},
            "torch-inverse-root-of-minus-infinity",
        ),
        (
            "F.lp_pool1d(x, -0.5, 1)",  # PyTorch's NaN is wrong even where the right result is infinite
            {"x": np.float32([[[-np.inf]]])},
            "torch-inverse-root-of-minus-infinity",
        ),
        (
            "F.lp_pool1d(x, 3, 3, 2)",  # the powers of the second window vanish
            {"x": np.float16([[[np.nan, -2e-4, 1.5e-4, -1.2e-3, 4e-7]]])},
            "nan-becomes-zero",
        ),
        ("F.lp_pool1d(x, 0.5, 2, 1)", {"x": np.float16([[[-1, 0.25, -np.inf]]])}, "nan-becomes-zero"),
        (
            "F.lp_pool1d(x, 9, 3, 2, True)",  # the second window overflows to -inf
            {"x": np.float32([[[40378, 44924, -21831, -40793]]])},
            "overflow-becomes-zero",
        ),
        ("F.interpolate(x, 5, mode='linear')", {"x": np.full((1, 1, 1), -np.inf)}, "infinity-gives-nan"),
        (
            "F.max_unpool3d(x, indices, 2, stride=(3, 3, 1), output_size=[2, 2, 1])",
            {"x": np.ones((3, 1, 1, 0), np.float32), "indices": np.ones((3, 1, 1, 0), np.int32)},
            "int32-indices",
        ),
        (
            "nn.FractionalMaxPool2d(3, 7, (0.5, 0.5), _random_samples=samples)(x)",
            {"x": np.ones((0, 10, 10)), "samples": np.ones((1, 0, 2))},
            "size-and-ratio",
        ),
        (
            "F.lp_pool1d(x, 0.5, 2, 1)",  # the slope at 0 is infinite, and only one of its windows is NaN
            {"x": np.array([[[-1, 0, 2]]], np.float32)},
            "nan-becomes-zero",
        ),
        (
            "F.upsample_bilinear(x, (2, 3))",  # the infinity has a weight of 0 in the row that overflows
            {"x": np.array([[[[np.inf, 1], [-3e38, 3e38]]]], np.float32)},
            "difference-overflow",
        ),
        *(
            (
                f"F.interpolate(x, scale_factor=1.1, mode='{mode}')",
                {"x": np.array([np.inf, -np.inf], np.float32, ndmin=rank)},
                "factor-ignored-non-finite",
            )
            for mode, rank in (("linear", 3), ("trilinear", 5))
        ),
    ],
)
def test_the_rule_explains_it(session, call, tensors, rule):
    case = Case(session.catalog.parse_source_call(call), tensors)
    [trial] = session.run(session.catalog.of_source(case.call.api)[0], [case], alone="overrun" in rule)
    assert rule in trial.rules and trial.explained


def test_a_window_that_runs_past_its_row_excuses_no_other_error_of_the_gradient(session):
    case = Case(session.catalog.parse_source_call("F.adaptive_avg_pool2d(x, (2, 2445))"), {"x": RAMP})
    mapping = session.catalog.of_source(case.call.api)[0]
    [trial] = session.run(mapping, [case])
    assert "long-input-overrun" in trial.rules
    for place, error in ((0, 99), (3000, 0.5)):
        gradient = trial.target.backward.outputs[0].copy()
        gradient.flat[place] += error
        assert not judged_with(session, mapping, trial, "input", gradient).explained


def test_a_wrong_gradient_is_not_shrunk_to_a_crash(session):
    call = session.catalog.parse_source_call("F.adaptive_avg_pool2d(x, (1, 3731))")
    mapping = session.catalog.of_source(call.api)[0]
    [trial] = session.run(mapping, [Case(call, {"x": np.ones((1, 1, 1, 9002), np.float32)})])
    smallest = shrink(session, mapping, trial, lambda each: "long-input-overrun" in each.rules, 60)
    assert "gradient" in smallest.kinds and "crash" not in smallest.kinds
