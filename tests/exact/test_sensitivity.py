"""In 16 bits the error bounds are wide. They must still be too tight for a result that is plainly wrong."""

from itertools import product

import pytest

from benchmarks.sensitivity import is_reported, measure
from compat.cases.generator import Generator
from compat.check.batches import Batch, case_count, run_trials
from compat.tensors import cast

PADDINGS = ("zeros", "border", "reflection")
KERNELS = {
    "grid_sample": [
        (part, f"mode={mode}", f"padding_mode={padding}", f"dims={dims}")
        for part, padding in product(("output", "input", "grid"), PADDINGS)
        for mode, dims in (("bilinear", 2), ("bilinear", 3), ("bicubic", 2))
    ],
    "interpolate": [
        (part, f"mode={mode}", f"align_corners={corners}", "antialias=False", f"dims={dims}")
        for part, corners in product(("output", "input"), (True, False))
        for mode, dims in (("linear", 1), ("bilinear", 2), ("bicubic", 2), ("trilinear", 3))
    ],
}
HALVINGS = {"float16": 5, "bfloat16": 2}  # errors of 3% and 25%


def kernel_batch(session, name):
    mapping = session.catalog.of_source(f"torch.nn.functional.{name}")[0]
    signature, count = session.setting.source_signatures[mapping.source], case_count(session, mapping)
    return Batch(mapping.key, range(0), count, tuple(Generator(mapping, signature, 0, count).kernel_cases()))


@pytest.mark.parametrize("name", KERNELS)
def test_a_result_that_is_too_large_shows_in_every_kernel(exact, name):
    found = measure(exact, kernel_batch(exact, name))
    missed = [
        (dtype, *kernel)
        for dtype, kernel in product(HALVINGS, KERNELS[name])
        if found[(dtype, f"compat.exact.{name}", *kernel)].halvings < HALVINGS[dtype]
    ]
    assert missed == []


def test_pytorch_stays_within_the_bounds_where_its_coordinates_are_exact(exact):
    trials = [
        each
        for each in run_trials(exact, kernel_batch(exact, "grid_sample"))
        if (each.case.tensors["grid"].astype(float) * 16 % 1 == 0).all()
    ]
    assert len(trials) >= 2 * 3 * len(PADDINGS)
    assert {(each.state, len(each.source_departures)) for each in trials} == {("same", 0)}


def test_a_wrong_gradient_of_the_grid_shows_beside_large_float16_pixels(exact, judged):
    x, grid = cast([[[[[40000], [20000]]]]], "float16"), cast([[[[[0, 0.25, 0]]]]], "float16")
    trial = judged("F.grid_sample(x, grid, padding_mode='border')", x=x, grid=grid)
    assert trial.state == "same"
    assert is_reported(exact, exact.catalog.of_source(trial.case.call.api)[0], trial, "grid", 0.25)


def test_a_planted_error_passes_only_at_a_16_bit_coordinate_that_has_no_place(exact, planted):
    reported, passed = planted(exact)
    assert len(reported) >= 10
    assert {name for name, _ in passed} <= {
        "grid_sample misplaced-without-overflow",
        "grid_sample placeless-point-slope",
        "grid_sample reflected-infinity-gradient",
        "grid_sample torch-non-finite-coordinate-gradient",
    }
