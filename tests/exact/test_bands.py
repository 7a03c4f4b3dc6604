"""Images with a long axis are resized in bands. The generated cases are too small to get there."""

import numpy as np
import pytest

from compat.cases.case import Case
from compat.check.options import Options
from compat.check.session import Session

CALLS = [
    "(97, 131), mode='bilinear'",  # primes: the last band of each axis is not full
    "(64, 96), mode='bilinear', antialias=True",
    "(33, 32), mode='bicubic', antialias=True",
    "(150, 420), mode='bicubic', align_corners=True",
    "(120, 77), mode='bicubic'",
    "scale_factor=0.37, mode='bilinear'",
]


def resized(session, arguments, x):
    call = session.catalog.parse_source_call(f"F.interpolate(x, {arguments})")
    [trial] = session.run(session.catalog.of_source(call.api)[0], [Case(call, {"x": x})])
    assert trial.target.backward.computed
    return trial


def image():
    return np.random.default_rng(0).standard_normal((2, 2, 120, 300), np.float32)


@pytest.mark.parametrize("arguments", CALLS)
def test_values_and_gradients_are_pytorchs(exact, arguments):
    assert resized(exact, arguments, image()).state == "same"


@pytest.mark.parametrize("odd", [np.nan, np.inf])
@pytest.mark.parametrize("at", [(0, 0), (61, 150), (119, 299)], ids=str)
@pytest.mark.parametrize("arguments", CALLS[:2])
def test_an_odd_pixel_reaches_no_more_outputs_than_in_pytorch(exact, arguments, at, odd):
    x = image()
    x[(1, 0, *at)] = odd
    assert resized(exact, arguments, x).state == "same"


@pytest.mark.parametrize("corner", [1.0, np.nan])
def test_bands_compile_as_a_graph(corner):
    x = image()
    x[0, 0, 0, 0] = corner
    with Session(Options(target="mindspore-exact", jobs=1, mode="graph")) as graph:
        assert resized(graph, CALLS[0], x).state == "same"
