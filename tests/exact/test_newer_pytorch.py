"""The replacements of calls that the PyTorch of CI lacks are held to the oracle."""

from dataclasses import replace

import numpy as np
import pytest

from compat.backends.worker import Job
from compat.cases.case import Case
from compat.cases.generator import Generator
from compat.check.compare import UPSTREAM, departs
from compat.check.expectation import expect
from compat.tensors import is_floating

NEWEST = "2.16.0"


def assert_right(session, case):
    mapping = session.catalog.of_source(case.call.api)[0]
    features = session.setting.with_source_version(NEWEST).features(mapping, case)
    names = {
        name: features.given[name].name for name in mapping.operator.gradients if is_floating(case.input)
    }
    [run] = session.workers[1].run(
        [Job(session.setting.translate(features), case.tensors, [*names.values()])]
    )
    with np.errstate(all="ignore"):
        expected = expect(features)
        gradients = expected.backward(np.resize(UPSTREAM, expected.output.value.shape)) if names else {}
    results = (*run.forward.outputs, *(run.backward.outputs if names else ()))
    for result, estimate in zip(results, (expected.output, *map(gradients.get, names)), strict=True):
        assert result.shape == estimate.value.shape and not departs(result, estimate).any(), case.call


def is_ordinary(case):
    """Elsewhere PyTorch departs from the oracle, and the replacements follow it."""
    is_computed = is_floating(case.input) or (case.input.dtype == np.uint8 and len(case.tensors) == 1)
    return is_computed and all(
        each.size and abs(each.astype(float)).max() < 1000 for each in case.tensors.values()
    )


@pytest.mark.parametrize(
    ("api", "reason"),
    [("torch.nn.functional.interpolate", "needs-2.16"), ("torch.nn.functional.grid_sample", "needs-2.15")],
)
def test_the_cases_that_only_a_newer_pytorch_takes(exact, api, reason):
    mapping, older = exact.catalog.of_source(api)[0], exact.setting.with_source_version("2.14.1")
    generator = Generator(mapping, replace(older.source_signatures[api], version=NEWEST), 0, 600)
    with np.errstate(all="ignore"):
        cases = [*map(generator.case, range(600)), *generator.kernel_cases()]
    new = [
        each for each in cases if older.features(mapping, each).get("invalid") == reason and is_ordinary(each)
    ]
    assert len(new) > 20
    for case in new:
        assert_right(exact, case)


@pytest.mark.parametrize("size", [(64, 96), (97, 131), (150, 77)], ids=str)
def test_inter_area_in_bands(exact, size):
    call = exact.catalog.parse_source_call(f"F.interpolate(x, {size}, mode='inter-area')")
    assert_right(
        exact, Case(call, {"x": np.random.default_rng(0).standard_normal((2, 2, 120, 300), np.float32)})
    )


@pytest.mark.parametrize("mode", ["exact", "graph"])
@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("F.interpolate(x, (3, 4), mode='inter-area')", {"x": (1, 2, 7, 9)}),
        ("F.grid_sample(x, grid, 'bicubic', 'reflection')", {"x": (2, 17, 3, 4, 5), "grid": (2, 1, 2, 3, 3)}),
    ],
    ids=["inter-area", "many channels of a volume"],
)
def test_in_both_modes(request, mode, text, shapes):
    session, random = request.getfixturevalue(mode), np.random.default_rng(0)
    tensors = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    assert_right(session, Case(session.catalog.parse_source_call(text), tensors))
