"""Edges of the resizing replacements that the generated cases reach too seldom."""

import numpy as np
import pytest

from compat.backends.worker import UPSTREAM

BANDED = [  # an image with a long axis is resized in bands
    "(97, 131), mode='bilinear'",  # primes: the last band of each axis is not full
    "(64, 96), mode='bilinear', antialias=True",
    "(33, 32), mode='bicubic', antialias=True",
    "(150, 420), mode='bicubic', align_corners=True",
    "(120, 77), mode='bicubic'",
    "scale_factor=0.37, mode='bilinear'",
]


def image():
    return np.random.default_rng(0).standard_normal((2, 2, 120, 300), np.float32)


@pytest.mark.parametrize("arguments", BANDED)
def test_bands_give_pytorchs_values_and_gradients(judged, arguments):
    trial = judged(f"F.interpolate(x, {arguments})", x=image())
    assert trial.state == "same" and trial.target.backward.computed


@pytest.mark.parametrize("odd", [np.nan, np.inf])
@pytest.mark.parametrize("at", [(0, 0), (61, 150), (119, 299)], ids=str)
@pytest.mark.parametrize("arguments", BANDED[:2])
def test_an_odd_pixel_reaches_no_more_outputs_than_in_pytorch(judged, arguments, at, odd):
    x = image()
    x[(1, 0, *at)] = odd
    trial = judged(f"F.interpolate(x, {arguments})", x=x)
    assert trial.state == "same" and trial.target.backward.computed


@pytest.mark.parametrize("mode", ["'bicubic', antialias=True", "'lanczos', antialias=True", "'bicubic'"])
@pytest.mark.parametrize(("length", "size"), [(7, 3), (2, 14), (3, 21), (14, 26), (35, 25)])
def test_a_weight_next_to_a_root_has_pytorchs_sign(judged, length, size, mode):
    x = np.eye(length, dtype=np.float32).reshape(1, length, length, 1)
    trial = judged(f"F.interpolate(x, ({size}, 2), mode={mode})", backward=False, x=x)
    ours, theirs = (side.forward.outputs[0] for side in (trial.target, trial.source))
    np.testing.assert_array_equal(np.sign(ours), np.sign(theirs))


def test_the_weights_of_a_wide_filter_add_up_as_in_pytorch(judged):
    x = np.ones((1, 1, 1, 2340), np.float32)
    trial = judged("F.interpolate(x, 1, mode='bilinear', antialias=True)", x=x)
    assert trial.state == "same" and not trial.source_departures


@pytest.mark.parametrize("mode", ["bilinear", "bicubic"])
def test_an_axis_that_a_factor_leaves_as_it_was_has_the_gradient_of_factor_1(judged, mode):
    # Its rule has no bound, so nothing else would notice a wrong gradient here.
    x = np.random.default_rng(0).standard_normal((1, 2, 2, 7), np.float32)
    fractional, whole = (
        judged(f"F.interpolate(x, scale_factor=({factor}, 0.6), mode={mode!r}, antialias=True)", x=x)
        for factor in (1.4, 1.0)
    )
    assert "unchanged-axis-gradient" in fractional.rules
    np.testing.assert_allclose(
        fractional.target.backward.outputs[0], whole.source.backward.outputs[0], rtol=1e-5, atol=1e-6
    )


@pytest.mark.parametrize(("shape", "size"), [((2,), (55,)), ((12, 1), (498, 1)), ((2, 2, 2), (5, 293, 2))])
def test_the_nearest_exact_gradient_follows_the_output_where_pytorchs_does_not(judged, shape, size):
    x = np.arange(np.prod(shape), dtype=np.float32).reshape(1, 1, *shape)
    trial = judged(f"F.interpolate(x, {size}, mode='nearest-exact')", x=x)
    assert (trial.kinds, trial.rules, trial.explained) == (["gradient"], ["torch-nearest-rounding"], True)
    copied = trial.source.forward.outputs[0].ravel().astype(int)
    wanted = np.bincount(copied, np.resize(UPSTREAM, copied.size))
    np.testing.assert_array_equal(trial.target.backward.outputs[0].ravel(), wanted)


def test_the_nearest_gradient_follows_the_output_where_both_of_pytorchs_passes_are_off(judged):
    x = np.arange(327 * 2 * 4, dtype=np.float32).reshape(1, 1, 327, 2, 4)
    trial = judged("F.interpolate(x, scale_factor=(0.18, 2.01, 1.26))", x=x)
    assert trial.explained and "nearest-rounding-gradient" in trial.rules
    copied = np.unique(trial.source.forward.outputs[0])
    np.testing.assert_array_equal(np.flatnonzero(trial.target.backward.outputs[0]), copied)


@pytest.mark.parametrize(
    ("arguments", "x", "rule"),
    [
        ("mode='bicubic'", np.uint8([[0, 255, 255, 0], [0, 0, 0, 0]]), "clipped-single-column"),
        (
            "mode='bicubic', antialias=True, align_corners=True",
            np.float32([[1, 1], [2, 2], [np.inf, np.inf]]),
            "non-finite-single-column",
        ),
    ],
)
def test_a_single_column_has_the_rows_of_pytorchs_wider_output(exact, judged, arguments, x, rule):
    image = np.tile(x, (1, 5, 1, 1))  # for fewer channels of bytes, PyTorch has a kernel without the fault
    trial = judged(f"F.interpolate(x, (7, 1), {arguments})", x=image)
    assert trial.explained and (rule in trial.rules) == exact.setting.source.is_among("<2.16")

    # The rows alone are resized rightly, and two copies of that column keep clear of PyTorch's fault.
    rows = judged(f"F.interpolate(x, ({len(x)}, 1), {arguments})", x=image).source.forward.outputs[0]
    wider = judged(f"F.interpolate(x, (7, 2), {arguments})", x=rows.repeat(2, -1)).source.forward.outputs[0]
    np.testing.assert_allclose(trial.target.forward.outputs[0], wider[..., :1], rtol=1e-6)
