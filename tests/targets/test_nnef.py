import numpy as np
import pytest

from benchmarks.sensitivity import judged_with
from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.spec.catalog import Catalog

TARGET = "nnef"


def ramp(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def test_adaptive_pooling_that_does_not_divide_is_silently_wrong(attempt):
    (longer,) = attempt("nn.AdaptiveAvgPool1d(4)(x)", ramp(1, 1, 10)).values()
    assert (longer.kinds, longer.rules) == (["shape"], ["uneven-shape"])
    assert longer.target.forward.outputs[0].shape == (1, 1, 5)
    (other,) = attempt("nn.AdaptiveAvgPool1d(3)(x)", ramp(1, 1, 7)).values()
    assert (other.rules, other.departs) == (["uneven-values"], ["target"])
    assert other.source.forward.outputs[0].ravel().tolist() == [1, 3, 5]
    assert other.target.forward.outputs[0].ravel().tolist() == [0.5, 2.5, 4.5]


@pytest.mark.parametrize(
    "call",
    [
        "nn.AdaptiveMaxPool2d(3)(x)",
        "nn.MaxPool2d(3, 2, 1, return_indices=True)(x)",
        "F.avg_pool2d(x, 3, 2, 1)",
        "F.interpolate(x, scale_factor=2, mode='nearest-exact')",
        "F.interpolate(x, size=(5, 9), mode='bicubic')",
    ],
)
def test_usual_calls_agree(attempt, call):
    assert [trial.state for trial in attempt(call, np.sin(ramp(1, 2, 6, 6))).values()] == ["same"]


@pytest.mark.parametrize(
    ("call", "shape", "stage"),
    [
        ("nn.MaxPool2d(2, ceil_mode=True)(x)", (1, 1, 4, 4), "export"),
        ("nn.MaxPool2d(2)(x)", (1, 4, 4), "load"),
    ],
)
def test_a_refusal_names_its_stage(attempt, call, shape, stage):
    (trial,) = attempt(call, ramp(*shape)).values()
    assert trial.kinds == ["refuses"] and trial.explained
    assert trial.target.forward.message.startswith(f"{stage}: ")


@pytest.mark.parametrize(
    ("call", "tensors", "rules"),
    [
        (
            "F.grid_sample(x, grid)",
            {"x": np.ones((1, 0, 1, 1), "u2"), "grid": np.ones((1, 1, 1, 2), "u2")},
            [],
        ),
        (
            "F.grid_sample(x, grid, 'bicubic', 'border')",
            {"x": np.float32([[[[1, np.inf]]]]), "grid": np.float32([[[[-3, 3]]]])},
            ["not-finite-neighbour"],
        ),
        (
            "F.grid_sample(x, grid, 'nearest')",
            {"x": np.float64([[[[1, 2]]]]), "grid": np.float64([[[[1e-9, 0]]]])},
            ["single-precision"],
        ),
        (
            "F.grid_sample(x, grid, padding_mode='reflection')",
            {"x": np.float64([[[[-1, 1]]]]), "grid": np.float64([[[[1000.1, 0]]]])},
            ["single-precision"],
        ),
        (
            "F.max_pool2d(x, 2, 3, 1, 2, return_indices=True)",
            {"x": np.full((1, 1, 2, 2), np.finfo("f4").min)},
            ["index-zero"],
        ),
    ],
)
def test_corners_of_rules_that_their_smallest_cases_do_not_show(live, call, tensors, rules):
    case = Case(live.catalog.parse_source_call(call), tensors)
    [trial] = live.run(live.catalog.of_source(case.call.api)[0], [case])
    assert (trial.rules, trial.explained, trial.disproved) == (rules, True, [])


@pytest.mark.parametrize("wrong", [7, np.nan])
def test_a_sample_at_an_edge_is_not_excused_for_what_no_pixel_holds(live, wrong):
    tensors = {"x": np.float64([[[[1, 2]]]]), "grid": np.float64([[[[1e-9, 0]]]])}
    case = Case(live.catalog.parse_source_call("F.grid_sample(x, grid, 'nearest')"), tensors)
    mapping = live.catalog.of_source(case.call.api)[0]
    [trial] = live.run(mapping, [case])
    assert not judged_with(live, mapping, trial, "output", np.full((1, 1, 1, 1), wrong, float)).explained


@pytest.mark.parametrize("arguments", ["'bilinear', 'reflection', True", "'bicubic', 'border'"])
def test_nan_on_the_last_pixel_is_not_excused_by_one_far_away(live, arguments):
    at = 1 if "reflection" in arguments else 3
    tensors = {"x": np.float32([[[[np.nan, *range(7)]]]]), "grid": np.float32([[[[at, 0]]]])}
    case = Case(live.catalog.parse_source_call(f"F.grid_sample(x, grid, {arguments})"), tensors)
    mapping = live.catalog.of_source(case.call.api)[0]
    [trial] = live.run(mapping, [case])
    assert trial.state == "same"
    assert not judged_with(live, mapping, trial, "output", np.full((1, 1, 1, 1), np.nan, "f4")).explained


def test_stored_examples_show_their_rules(check_examples):
    check_examples("F.*pool2d", "F.max_pool1d", "F.interpolate", "F.grid_sample")


def test_every_rule_has_a_stored_example():
    catalog = Catalog(TARGET)
    for mapping in catalog.mappings:
        assert mapping.rules.keys() <= {rule for rule, _ in stored_examples(catalog, mapping)}, mapping.key
