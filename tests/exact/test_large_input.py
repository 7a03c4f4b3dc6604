"""Large tensors take routes that the generated cases seldom reach."""

import numpy as np
import pytest


@pytest.mark.parametrize("odd", [[np.nan], [-np.inf] * 4, [3e38, -3e38, 3e38, -3e38]], ids=str)
@pytest.mark.parametrize(
    "text",
    [
        "F.max_pool2d(x, (1, 4))",
        "F.adaptive_max_pool2d(x, (64, 16))",
        "F.interpolate(x, (32, 32), mode='bicubic')",
    ],
)
@pytest.mark.parametrize("leading", [(2, 32), (32, 2)], ids=str)
def test_one_odd_window_in_a_large_input_is_noticed(judged, text, odd, leading):
    x = np.random.default_rng(0).standard_normal((*leading, 64, 64), np.float32)
    x[1, :2, 32:34, 8 : 8 + len(odd)] = odd
    if np.isfinite(odd).all():  # so that the columns and the channels cancel too
        x[1, :2, 33] *= -1
        x[1, 1] *= -1
    assert judged(text, backward="interpolate" not in text, x=x).state == "same"


@pytest.mark.parametrize("odd", [1.0, np.nan, -np.inf])
@pytest.mark.parametrize("call", ["max_pool3d(x, (1, 1, 4))", "adaptive_max_pool3d(x, (None, None, 8))"])
def test_one_odd_window_in_a_large_volume_is_noticed(judged, call, odd):
    x = np.random.default_rng(0).standard_normal((1, 32, 8, 32, 32), np.float32)
    x[0, 31, 7, 31, 28:] = odd
    assert judged(f"F.{call}", x=x).state == "same"


@pytest.mark.parametrize(
    "odd", [[1.0], [np.nan], [-np.inf] * 40, [3e38, -3e38] * 2], ids=lambda odd: str(odd[0])
)
@pytest.mark.parametrize("call", ["adaptive_max_pool1d(x, 100)", "interpolate(x, 8000, mode='linear')"])
def test_one_odd_window_in_long_rows_is_noticed(judged, call, odd):
    x = np.random.default_rng(0).standard_normal((2, 40, 4000), np.float32)
    x[1, 33, 80 : 80 + len(odd)] = odd
    assert judged(f"F.{call}", backward="pool" in call, x=x).state == "same"


@pytest.mark.parametrize("shape", [(1, 4096, 6), (2, 4099, 6), (1, 2, 6000), (3, 6000)], ids=str)
@pytest.mark.parametrize("size", [1, 3, 4])
@pytest.mark.parametrize("kind", ["max", "avg"])
def test_adaptive_1d_pooling_keeps_many_channels_and_long_windows_apart(judged, kind, size, shape):
    x = np.random.default_rng(0).standard_normal(shape, np.float32)
    trial = judged(f"F.adaptive_{kind}_pool1d(x, {size})", x=x)
    assert trial.state == "same" and trial.target.backward.computed


@pytest.mark.parametrize("size", [1, 2])
def test_the_mean_of_a_long_signal_has_pytorchs_digits(judged, size):
    x = np.random.default_rng(0).random((1, 1, 400_000), np.float32) + 1
    trial = judged(f"F.adaptive_avg_pool1d(x, {size})", backward=False, x=x)
    np.testing.assert_allclose(trial.target.forward.outputs[0], trial.source.forward.outputs[0], rtol=5e-7)
