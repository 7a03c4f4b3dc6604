import shutil
import subprocess
import sys

import numpy as np
import pytest

from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.check.batches import Batch, run_batch
from compat.check.options import Options
from compat.check.scripts import script
from compat.check.session import Session
from compat.tensors import cast

OPERATORS = ["max_pool2d", "avg_pool2d", "adaptive_max_pool1d", "lp_pool3d", "interpolate", "grid_sample"]


def test_all_apis_have_pytorchs_parameters_and_defaults(exact):
    setting, mappings = exact.setting, exact.catalog.mappings
    assert len(mappings) == 48
    for mapping in mappings:
        ours, theirs = setting.target_signatures[mapping.target], setting.source_signatures[mapping.source]
        assert mapping.target.rpartition(".")[2] == mapping.source.rpartition(".")[2]
        assert ours == theirs, mapping.target


def test_the_example_of_every_difference_of_mindspore_is_cured(exact, catalog):
    cured, left = 0, set()
    for native in catalog.mappings:
        examples = [each for each in stored_examples(catalog, native) if not each[0].startswith("torch-")]
        trials = exact.run(exact.catalog.of_source(native.source)[0], [case for _, case in examples])
        for (rule, _), trial in zip(examples, trials, strict=True):
            if trial.source.forward.computed and not trial.source_departures:
                cured += trial.state == "same"
                assert trial.explained, (native.key, rule)
                left |= {*trial.rules}
    assert cured > 300
    assert left <= {"empty-gradient", "empty-kernel", "half-precision-gradient", "int64-precision"}


@pytest.mark.parametrize("operator", OPERATORS)
def test_generated_cases_show_nothing_unexplained(exact, operator):
    tally = run_batch(exact, Batch(exact.catalog.select([operator])[0].key, range(40), 40))
    assert tally.states["same"] > 20 and tally.gradients > 10
    assert [each.cause for each in tally.findings.values() if not each.explained] == []


def test_a_copy_works_under_another_name_without_pytorch_or_opparity(root, tmp_path):
    shutil.copytree(root / "compat" / "exact", tmp_path / "pools")
    code = (
        "import sys; sys.modules.update(torch=None, compat=None)\n"
        "import mindspore, pools\n"
        "x = mindspore.Tensor([[[1.0, 5.0, 2.0, 0.0, 3.0]]])\n"
        "print([each.tolist() for each in pools.adaptive_max_pool1d(x, 2, return_indices=True)])"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1:] == ["[[[[5.0, 3.0]]], [[[1, 4]]]]"], done.stderr


def test_composed_routes_log_no_deprecation_warning(root):
    code = """
import mindspore as ms, numpy as np
from compat import exact
x = np.arange(1, 8).reshape(1, 1, 7)
exact.lp_pool1d(ms.Tensor(x, ms.float32), 3, 2, ceil_mode=True)
exact.max_pool2d(ms.Tensor(x, ms.int32), 2, padding=1)
print(exact.adaptive_avg_pool1d(ms.Tensor(x, ms.float64), 2).asnumpy().ravel().tolist())
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.stdout.strip() == "[2.5, 5.5]"
    assert "deprecated" not in done.stderr


@pytest.mark.parametrize("norm", [-2.0, -1, -0.5, 4, 8, 40])
def test_lp_gradients_survive_a_subnormal_slope_of_the_root(exact, norm):
    x = np.repeat(np.exp2(np.arange(-126, 126, 0.125), dtype=np.float32), 2).reshape(2, 1, -1, 2)
    case = Case(exact.catalog.parse_source_call(f"F.lp_pool2d(x, {norm}, (1, 2))"), {"x": x})
    [trial] = exact.run(exact.catalog.of_source(case.call.api)[0], [case])
    assert trial.target.backward.computed and trial.explained


def test_samples_of_the_wrong_shape_are_refused_for_an_empty_batch_too(exact):
    call = exact.catalog.parse_source_call("F.fractional_max_pool2d(x, 1, 2, _random_samples=samples)")
    case = Case(call, {"x": np.ones((0, 2, 5, 5), np.float32), "samples": np.ones((0, 3, 2), np.float32)})
    assert exact.run(exact.catalog.of_source(call.api)[0], [case])[0].state == "both-refuse"


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("dims", [2, 3])
def test_the_pixel_nearest_to_nan_is_pytorchs(exact, dtype, corners, dims):
    call = exact.catalog.parse_source_call(f"F.grid_sample(x, grid, 'nearest', align_corners={corners})")
    points = np.array([[0, np.nan, 0], [np.nan, 0.9, np.nan], [np.nan] * 3, [5, np.nan, 0], [0, 0, np.inf]])
    ones = (1,) * dims
    x, grid = np.arange(1, 7).reshape(*ones, 2, 3), points[:, :dims].reshape(*ones, -1, dims)
    case = Case(call, {"x": cast(x, dtype), "grid": cast(grid, dtype)})
    assert exact.run(exact.catalog.of_source(call.api)[0], [case])[0].state == "same"


@pytest.mark.parametrize(("dims", "state"), [(1, "same"), (2, "same"), (3, "both-refuse")])
def test_a_stride_of_zero_is_refused_alike_when_it_comes_from_the_kernel(exact, dims, state):
    call, shape = exact.catalog.parse_source_call(f"F.max_unpool{dims}d(x, indices, 0)"), (1,) * (dims + 2)
    case = Case(call, {"x": np.ones(shape, np.float32), "indices": np.zeros(shape, np.int64)}, backward=False)
    assert exact.run(exact.catalog.of_source(call.api)[0], [case])[0].state == state


@pytest.mark.parametrize(
    ("dtype", "padding", "corners", "point"),
    [
        ("float16", "reflection", False, [1, 1, -30000]),
        ("float32", "reflection", False, [0, 0, 3e38]),
        ("float32", "border", True, [np.inf, 0, 0.5]),
    ],
)
def test_a_point_that_scaling_leaves_without_a_place_has_no_gradient(exact, dtype, padding, corners, point):
    call = exact.catalog.parse_source_call(f"F.grid_sample(x, grid, 'bilinear', {padding!r}, {corners})")
    case = Case(call, {"x": cast([[[[[2]], [[4]], [[3]]]]], dtype), "grid": cast([[[[point]]]], dtype)})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.state == "same" and not trial.target.backward.outputs[0].any()


def test_nan_that_is_reflected_onto_a_single_pixel_keeps_its_gradient(exact):
    call = exact.catalog.parse_source_call("F.grid_sample(x, grid, 'bilinear', 'reflection', True)")
    case = Case(call, {"x": np.ones((1,) * 5, np.float32), "grid": cast([[[[[np.nan, 2, 3]]]]], "float32")})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.state == "same" and trial.target.backward.outputs[0].all()


@pytest.mark.parametrize(("norm", "x"), [(3, [-65504, 1]), (3, [-100, 1]), (-2.0, [-0.00946, -0.2607])])
def test_a_float16_slope_overflows_and_loses_digits_as_in_pytorch(exact, norm, x):
    case = Case(exact.catalog.parse_source_call(f"F.lp_pool1d(x, {norm}, 2)"), {"x": cast([[x]], "float16")})
    [trial] = exact.run(exact.catalog.of_source(case.call.api)[0], [case])
    np.testing.assert_array_equal(trial.target.backward.outputs[0], trial.source.backward.outputs[0])


def test_a_bfloat16_sum_between_its_limit_and_float32s_is_pytorchs_fault(exact):
    call = exact.catalog.parse_source_call("F.adaptive_avg_pool3d(x, (1, 1, 3))")
    case = Case(call, {"x": cast([[[[[1.3126126e37, 3.2699009e38]]]]], "bfloat16")})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.explained and trial.departs == ["source"]


def test_a_sum_of_cubes_that_pytorch_rounds_to_the_wrong_sign_is_its_fault(exact):
    call = exact.catalog.parse_source_call("F.lp_pool1d(x, 3, 3)")
    case = Case(call, {"x": cast([[[-1.625, -0.43554688, 1.6328125]]], "bfloat16")})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert (trial.explained, trial.departs, trial.rules) == (True, ["source"], ["torch-cancelled-powers"])


@pytest.mark.parametrize(
    ("norm", "x", "rule"),
    [(3.0, [2**24, -(2**24) - 1], "torch-integer-rounding"), (3, [2**62, -(2**61)], "torch-power-range")],
)
def test_integers_that_pytorch_rounds_are_told_from_those_that_overflow(exact, norm, x, rule):
    call = exact.catalog.parse_source_call(f"F.lp_pool1d(x, {norm}, 2)")
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [Case(call, {"x": np.array([[x]])})])
    assert [each.rules for each in trial.source_departures] == [[rule]]


def test_a_sum_of_huge_values_that_cancel_keeps_its_gradient(exact):
    top = np.finfo(np.float32).max
    x = np.array([1, 6, 1, 8, 9, 10, 15, top, -top, 1, 11, 12], np.float32).reshape(1, 1, 2, 3, 2)
    case = Case(exact.catalog.parse_source_call("nn.LPPool3d(1, 2, ceil_mode=True)(x)"), {"x": x})
    [trial] = exact.run(exact.catalog.of_source(case.call.api)[0], [case])
    assert trial.state == "same" and trial.target.backward.outputs[0].all()


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize(
    ("dtype", "norm", "state"),
    [("int32", 1, "both-refuse"), ("int64", -1, "both-refuse"), ("int64", 2, "same")],
)
def test_an_empty_batch_of_integers_is_refused_like_a_full_one(exact, dims, dtype, norm, state):
    call = exact.catalog.parse_source_call(f"F.lp_pool{dims}d(x, {norm}, 1)")
    case = Case(call, {"x": np.zeros((0, 1) + (1,) * dims, dtype)})
    assert exact.run(exact.catalog.of_source(call.api)[0], [case])[0].state == state


def test_the_overflow_of_a_mean_without_channels_is_pytorchs_fault(exact):
    call = exact.catalog.parse_source_call("F.adaptive_avg_pool3d(x, 1)")
    case = Case(call, {"x": cast([[[3e38, 3e38]]], "float32")})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.explained and trial.departs == ["source"]


def test_a_coordinate_that_overflows_float16_is_reflected_like_an_infinite_one(exact):
    call = exact.catalog.parse_source_call("F.grid_sample(x, grid, padding_mode='reflection')")
    x = np.array([1, 3, 2, 4, 1, 1, 5, 3, 4, 4, 1, 2, 5, 2], np.float16).reshape(1, 1, 14, 1)
    case = Case(call, {"x": x, "grid": cast([[[[0, -30000]]]], "float16")})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.explained and "reflected-infinity-gradient" in trial.rules


def test_a_script_prints_the_gradient_of_a_second_tensor_alone(exact):
    call = exact.catalog.parse_source_call("F.grid_sample(x, grid)")
    case = Case(call, {"x": np.zeros((0, 1, 1, 1), np.int16), "grid": np.zeros((0, 1, 1, 2), np.float32)})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.rules == ["empty-gradient"]
    assert "backward(x, grid, upstream)[1:2]" in script(exact.catalog, exact.setting, trial, backward=True)


def test_the_gradient_at_an_infinity_is_the_same_in_a_graph():
    with Session(Options(target="mindspore-exact", jobs=1, mode="graph")) as graph:
        call = graph.catalog.parse_source_call("F.lp_pool1d(x, -2.0, 2)")
        case = Case(call, {"x": cast([[[1, np.inf, 2, 3, -np.inf]]], "float32")})
        assert graph.run(graph.catalog.of_source(call.api)[0], [case])[0].state == "same"


@pytest.mark.parametrize(("dtype", "length"), [("float16", 4200), ("bfloat16", 600)])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
def test_bicubic_neighbours_merge_on_a_long_16_bit_axis_as_in_pytorch(exact, dtype, length, padding):
    call = exact.catalog.parse_source_call(f"F.grid_sample(x, grid, 'bicubic', {padding!r})")
    random = np.random.default_rng(0)
    x, grid = random.random((1, 1, 2, length)), random.uniform(0, 0.9, (1, 1, 20, 2))
    case = Case(call, {"x": cast(x, dtype), "grid": cast(grid, dtype)})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    ours, theirs = (side.backward.outputs[1].astype(float) for side in (trial.target, trial.source))
    np.testing.assert_allclose(ours, theirs, atol=0.03 * length)


@pytest.mark.parametrize(("dtype", "length"), [("float16", 4100), ("bfloat16", 1238)])
@pytest.mark.parametrize("mode", ["nearest", "bilinear", "bicubic"])
def test_the_edge_is_read_where_16_bits_round_its_position_up(exact, dtype, length, mode):
    call = exact.catalog.parse_source_call(f"F.grid_sample(x, grid, {mode!r}, 'border')")
    x = np.broadcast_to(np.where(np.arange(length) < length // 2, 5, 1), (1, 1, 5, length))
    case = Case(call, {"x": cast(x, dtype), "grid": cast([[[[1, 0]]]], dtype)})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.target.forward.outputs[0].item() == 1
    assert trial.explained


@pytest.mark.parametrize(("height", "is_pytorchs_fault"), [(128, False), (129, True)])
def test_the_last_pixel_of_a_large_float16_image_is_read(exact, height, is_pytorchs_fault):
    call = exact.catalog.parse_source_call("F.grid_sample(x, grid, align_corners=True)")
    x = np.zeros((1, 1, height, 256), np.float16)
    x[..., -1, -1] = 77
    case = Case(call, {"x": x, "grid": np.ones((1, 1, 1, 2), np.float16)})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.target.forward.outputs[0].item() == 77
    assert trial.explained
    assert ("torch-half-precision-offsets" in trial.rules) is is_pytorchs_fault


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_the_gradient_of_a_nan_coordinate_is_pytorchs(exact, dtype):
    call = exact.catalog.parse_source_call("F.grid_sample(x, grid)")
    grid = cast([[[[np.nan, 0.25], [-0.25, np.nan], [np.nan, np.nan]]]], dtype)
    case = Case(call, {"x": cast([[[[1, 2], [4, 8]]]], dtype), "grid": grid})
    assert exact.run(exact.catalog.of_source(call.api)[0], [case])[0].state == "same"


def test_the_least_float16_sum_of_cubes_has_a_finite_gradient(exact):
    call = exact.catalog.parse_source_call("F.lp_pool2d(x, 3, 1)")
    [trial] = exact.run(
        exact.catalog.of_source(call.api)[0], [Case(call, {"x": cast([[[0.003485]]], "float16")})]
    )
    ours, theirs = (side.backward.outputs[0] for side in (trial.target, trial.source))
    np.testing.assert_allclose(ours, theirs, rtol=2**-10)


def test_reciprocals_that_cancel_are_added_in_pytorchs_order(exact):
    x = np.random.default_rng(0).standard_normal((1, 50, 3, 3, 3)).astype(np.float32)
    x[..., 2, 2, 2] = 1 / (1 / x[..., 2, 2, 2] - (1 / x).sum((2, 3, 4)))
    call = exact.catalog.parse_source_call("F.lp_pool3d(x, -1, 3)")
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [Case(call, {"x": x})])
    np.testing.assert_allclose(trial.target.forward.outputs[0], trial.source.forward.outputs[0], rtol=1e-6)


@pytest.mark.parametrize("mode", ["'bicubic', antialias=True", "'lanczos', antialias=True", "'bicubic'"])
@pytest.mark.parametrize(("length", "size"), [(7, 3), (2, 14), (3, 21), (14, 26), (35, 25)])
def test_a_weight_next_to_a_root_has_pytorchs_sign(exact, length, size, mode):
    call = exact.catalog.parse_source_call(f"F.interpolate(x, ({size}, 2), mode={mode})")
    x = np.eye(length, dtype=np.float32).reshape(1, length, length, 1)
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [Case(call, {"x": x}, backward=False)])
    ours, theirs = (side.forward.outputs[0] for side in (trial.target, trial.source))
    np.testing.assert_array_equal(np.sign(ours), np.sign(theirs))


def test_the_weights_of_a_wide_filter_add_up_as_in_pytorch(exact):
    call = exact.catalog.parse_source_call("F.interpolate(x, 1, mode='bilinear', antialias=True)")
    case = Case(call, {"x": np.ones((1, 1, 1, 2340), np.float32)})
    [trial] = exact.run(exact.catalog.of_source(call.api)[0], [case])
    assert trial.state == "same" and not trial.source_departures
