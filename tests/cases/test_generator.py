"""What a default run covers. Nothing here starts a framework."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from compat.cases.covering import covering_rows
from compat.cases.generator import Generator
from compat.check.expectation import element_features, expect
from compat.spec.calls import Ref
from compat.spec.catalog import Catalog
from compat.spec.expression import expression
from compat.spec.features import Features
from compat.tensors import FLOATS

DEFAULT_CASES = 400
EVERYWHERE = [
    *(f"dtype == '{name}'" for name in ("float16", "bfloat16", "float32", "float64", "int64", "uint8")),
    "N == 0",
    "all(sizes == 1)",
    "any(sizes == 1) and any(sizes > 1) or dims == 1",
    "all(outputs == 1)",
    "any(sizes >= 14)",
    "has_nan",
    "has_inf",
    "largest > 1e18",
    "largest == 0 and not empty",
]
WINDOWS = [
    "not batched",
    "window_ties",
    "window_max < 0",
    *(f"window_{end} == {value}" for end in ("first", "last") for value in ("inf", "-inf")),
    *(f"isnan(window_{end}) and window_nans < window_size" for end in ("first", "last")),
]
SLIDING = [
    *WINDOWS,
    "any(overhang > 0)",
    "any(dropped > 0)",
    "any(kernels > 20)",
    "any(strides > kernels)",
    "is_list(kernel_size)",
    "is_sequence(kernel_size) and not is_list(kernel_size)",
    "not is_sequence(kernel_size)",
    "stride is None",
]
COVERED = {
    "torch.nn.MaxPool2d": [*SLIDING, "return_indices", "any(dilations > 1) and any(pads > 0) and ceil_mode"],
    "torch.nn.functional.avg_pool2d": [*SLIDING, "divisor_override is not None and not count_include_pad"],
    "torch.nn.AdaptiveMaxPool2d": [
        *WINDOWS,
        "divisible",
        "not divisible",
        "0 in outputs",
        "any(is_none(asked))",
    ],
    "torch.nn.functional.interpolate": [
        *(
            f"mode == '{each}'"
            for each in ("nearest", "nearest-exact", "linear", "bicubic", "trilinear", "area")
        ),
        "fractional and recompute_scale_factor",
        "any(0 < ceil(sizes * factors) - sizes * factors < 1e-6)",
        "antialias",
        "corners",
    ],
    "torch.nn.functional.grid_sample": [
        "rank == 5",
        "padding_mode == 'reflection' and corners and W == 1",
        "any(coordinate % 1 == 0)",
        "any(coordinate % 1 == 0.5)",
        "any(coordinate > sizes)",
        "some(isnan(grid))",
    ],
}
KERNELS = {
    "torch.nn.functional.interpolate": (
        "mode, dims, corners, antialias",
        [
            *product(("nearest", "nearest-exact", "area"), (1, 2, 3), [False], [False]),
            *product(["linear"], [1], (True, False), [False]),
            *product(("bilinear", "bicubic"), [2], (True, False), (True, False)),
            *product(["trilinear"], [3], (True, False), [False]),
            ("lanczos", 2, False, True),
        ],
    ),
    "torch.nn.functional.grid_sample": (
        "mode, dims, padding_mode",
        [
            *product(("bilinear", "nearest"), (2, 3), ("zeros", "border", "reflection")),
            *product(["bicubic"], [2], ("zeros", "border", "reflection")),
        ],
    ),
    "torch.nn.MaxPool2d": ("return_indices", [True, False]),
    "torch.nn.AdaptiveMaxPool3d": ("return_indices", [True, False]),
    "torch.nn.AvgPool3d": ("divisor_override is None", [True, False]),
}


@pytest.fixture(scope="module")
def generator(catalog):
    def make(api, seed=0):
        return Generator(catalog.of_source(api)[0], catalog.source.signatures[api], seed, DEFAULT_CASES)

    return make


@pytest.fixture(scope="module")
def without_limits():
    return Catalog("mindspore-exact")


@pytest.fixture(scope="module")
def default_run(generator):
    @cache
    def features(api):
        made = generator(api)
        cases = map(made.case, range(DEFAULT_CASES))
        return [Features(made.mapping, made.signature, made.signature.bind(c.call), c.tensors) for c in cases]

    return features


@pytest.mark.parametrize("api", COVERED)
def test_a_default_run_reaches_the_edges_with_calls_that_pytorch_accepts(default_run, api):
    missing = [*EVERYWHERE, *COVERED[api]]
    with np.errstate(all="ignore"):
        for features in default_run(api):
            if missing and (expected := expect(features)):
                features.elements = element_features(expected, features["dims"], None)
                missing = [each for each in missing if not expression(each).holds(features)]
                features.elements = None
    assert missing == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("api", KERNELS)
def test_each_kernel_runs_in_each_float_dtype(without_limits, api, seed):
    made = Generator(
        without_limits.of_source(api)[0], without_limits.source.signatures[api], seed, DEFAULT_CASES
    )
    kernel, wanted = KERNELS[api]
    run = [
        Features(made.mapping, made.signature, made.signature.bind(c.call), c.tensors)
        for c in made.kernel_cases()
    ]
    seen = {(expression(kernel)(each), each["dtype"]) for each in run if not each["invalid"]}
    assert seen >= {*product(wanted, FLOATS)}


@pytest.mark.parametrize("seed", range(3))
def test_each_smooth_mode_runs_in_each_float_dtype_with_and_without_corners(generator, seed):
    made = generator("torch.nn.functional.interpolate", seed)
    run = [
        Features(made.mapping, made.signature, made.signature.bind(c.call), c.tensors)
        for c in made.kernel_cases()
    ]
    seen = {(each["mode"], each["dtype"], each["corners"]) for each in run if not each["invalid"]}
    assert seen >= {
        *product(("linear", "bilinear", "bicubic", "trilinear"), ("float16", "float64"), (True, False))
    }


def test_some_windows_hold_only_padding(default_run):
    only_padding = expression("not invalid and any((sizes < dilations) & (pads > 0))")
    candidates = [expect(each) for each in default_run("torch.nn.MaxPool2d") if only_padding.holds(each)]
    assert any((each.elements["window_size"]() == 0).any() for each in candidates)


@pytest.mark.parametrize("api", COVERED)
def test_every_parameter_is_given_and_every_optional_one_is_left_out(default_run, api):
    run = default_run(api)
    for name, parameter in run[0].parameters.items():
        assert {name in each.given for each in run} == {True, parameter.required}, name


@pytest.mark.parametrize("api", COVERED)
def test_some_calls_are_invalid_and_most_are_not(default_run, api):
    reasons = [each.get("invalid") for each in default_run(api)]
    assert len(set(reasons) - {None}) >= 4
    assert reasons.count(None) > 0.75 * DEFAULT_CASES


def test_every_api_gets_complete_cases(catalog, generator):
    for api in catalog.operator_of:
        made = generator(api)
        for case in map(made.case, range(0, DEFAULT_CASES + 100, 50)):
            given = made.signature.bind(case.call)
            assert {each.name for each in given.values() if isinstance(each, Ref)} == set(case.tensors)


def test_a_case_depends_on_its_seed_and_index_alone(generator):
    def texts(seed, indices):
        made = generator("torch.nn.AvgPool1d", seed)
        return {at: (str(made.case(at).call), made.case(at).input.tobytes()) for at in indices}

    indices = range(0, 500, 25)
    assert texts(1, indices) == texts(1, reversed(indices))
    assert len(set(texts(1, indices).values()) & set(texts(2, indices).values())) <= 1


@pytest.mark.parametrize("levels", [(3,), (2, 5), (2, 2, 2, 2), (6, 5, 4, 3, 2, 2)])
def test_the_covering_array_holds_every_combination_of_three(levels):
    rows = covering_rows(levels)
    for factors in combinations(range(len(levels)), min(3, len(levels))):
        seen = {tuple(row[factor] for factor in factors) for row in rows}
        assert seen == set(product(*(range(levels[factor]) for factor in factors)))
    assert len(rows) <= 1.5 * np.prod(sorted(levels)[-3:])


def test_a_default_run_has_room_for_all_combinations_in_pooling_and_most_in_resizing(catalog):
    for api in catalog.operator_of:
        made = [
            Generator(catalog.of_source(api)[0], catalog.source.signatures[api], 0, n) for n in (400, 10**6)
        ]
        assert len(made[0].plans) >= len(made[1].plans) * (1 if "pool" in api.lower() else 0.8), api
