"""Routes that depend on the data or on a large shape must compile too."""

import numpy as np
import pytest

from benchmarks.excuses import NUMBER, plantings
from compat.tensors import cast


def normal(*shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def agrees(trial):
    return trial.state == "same" and trial.target.backward.computed


def test_the_lp_gradient_at_an_infinity(judged_in_graph):
    x = cast([[[1, np.inf, 2, 3, -np.inf]]], "float32")
    assert agrees(judged_in_graph("F.lp_pool1d(x, -2.0, 2)", x=x))


@pytest.mark.parametrize(("norm", "x"), [(-2.0, [1.6e-19, 9.3e-20]), (-1, [1.06e-19, 1])])
def test_a_subnormal_square_has_its_finite_reciprocal(judged_in_graph, norm, x):
    trial = judged_in_graph(f"F.lp_pool1d(x, {norm}, 2)", x=np.float32([[x]]))
    assert "values" not in trial.kinds and trial.explained


def test_the_slope_of_a_reciprocal_stays_finite_where_the_square_is_subnormal(judged_in_graph):
    assert agrees(judged_in_graph("F.lp_pool1d(x, -1, 2)", x=np.float32([[[8e-20, 8e-20]]])))


def test_the_rules_for_graphs_excuse_no_other_error(graph, planted):
    reported, passed = planted(graph, ["torch.nn.LPPool1d", "torch.nn.MaxPool2d"], "graph-")
    assert len(reported) == 5
    assert passed <= {("lp_pool graph-unread-subnormals", NUMBER)}  # a subnormal number's slope is left open


def test_a_vanished_gradient_excuses_no_nan(graph, judged_in_graph):
    trial = judged_in_graph("nn.LPPool1d(-3, 3)(x)", x=np.float32([[[2e9, 1e10, 1e12]]]))
    found = plantings(graph, graph.catalog.of_source(trial.case.call.api)[0], trial)
    assert "graph-vanished-gradient" in trial.rules and [seen for *_, seen in found] == [True, True]


def test_a_flushed_sum_beside_a_window_of_nan(judged_in_graph):
    trial = judged_in_graph("F.lp_pool1d(x, 1, 2, 1)", x=np.float32([[[np.nan, 3e-39, 4e-39]]]))
    assert "graph-subnormals" in trial.rules


def test_an_empty_batch_of_integers_is_refused_like_a_full_one(judged_in_graph):
    assert judged_in_graph("F.lp_pool1d(x, -1, 1)", x=np.zeros((0, 1, 1), np.int64)).state == "both-refuse"


@pytest.mark.parametrize(("norm", "dtype"), [(3, "float32"), (5, "float64")])
def test_odd_powers_in_pytorchs_order(judged_in_graph, norm, dtype):
    top = float(np.finfo(dtype).max) ** (1 / norm)
    x = cast([[[0.95 * top, -0.95 * top, 1], [0.9 * top, -0.8 * top, 1], [1, 1, 1]]], dtype)
    assert agrees(judged_in_graph(f"F.lp_pool2d(x, {norm}, 2, ceil_mode=True)", x=x))


@pytest.mark.parametrize(
    "shape", [(2, 40, 4000), (2, 32, 64, 64), (32, 2, 64, 64), (1, 32, 8, 32, 32), (1, 1, 8, 8)], ids=str
)
def test_each_test_for_finite_input(judged_in_graph, shape):
    x = normal(*shape)
    x.flat[-1] = np.nan
    assert agrees(judged_in_graph(f"F.max_pool{len(shape) - 2}d(x, 2)", x=x))


def test_padded_max_pooling_has_the_same_gradient_on_both_routes(judged, judged_in_graph):
    x = np.maximum(normal(2, 3, 9, 8), 0)  # with ties
    assert all(agrees(run("F.max_pool2d(x, 3, 2, 1)", x=x)) for run in (judged, judged_in_graph))


@pytest.mark.parametrize("corner", [1.0, np.nan])
def test_resizing_in_bands(judged_in_graph, corner):
    x = normal(2, 2, 120, 300)
    x[0, 0, 0, 0] = corner
    assert agrees(judged_in_graph("F.interpolate(x, (97, 131), mode='bilinear')", x=x))


def test_sampling_many_channels(judged_in_graph):
    grid = cast(np.random.default_rng(1).uniform(-1.3, 1.3, (2, 3, 4, 2)), "float32")
    assert agrees(judged_in_graph("F.grid_sample(x, grid, 'bicubic')", x=normal(2, 17, 5, 6), grid=grid))


def test_sampling_a_large_16_bit_image(judged_in_graph):
    grid = cast(np.random.default_rng(1).uniform(-1, 0.5, (1, 3, 4, 2)), "float16")
    x = cast(normal(1, 1, 200, 200), "float16")
    trial = judged_in_graph("F.grid_sample(x, grid, align_corners=True)", x=x, grid=grid)
    assert trial.explained and trial.departs == ["source"] and trial.target.backward.computed


@pytest.mark.parametrize("call", ["F.avg_pool2d(x, (1, 3), divisor_override=-2)", "F.lp_pool1d(x, 3, 2)"])
def test_int64_keeps_its_last_digit(judged_in_graph, call):
    x = np.array([[[2**63 - 1, 2**53 + 1, -(2**62) - 7, 5, 3 - 2**63, -11]]])
    assert judged_in_graph(call, backward=False, x=x).state == "same"


def test_several_replacements_compile_into_one_network(module_output):
    output_error, gradient_error = map(float, module_output("tests.exact.whole_network").split())
    assert output_error < 1e-6 and gradient_error < 1e-6
