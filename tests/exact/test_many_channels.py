"""With many channels, `grid_sample` fetches whole pixels. The generated cases have few."""

import numpy as np
import pytest

from compat.cases.case import Case
from compat.check.options import Options
from compat.check.session import Session


def sampled(session, mode, padding, dtype, lengths, odd=1.0):
    random = np.random.default_rng(0)
    x = random.standard_normal((2, 17, *lengths)).astype(dtype)
    x[1, 3].flat[7] = odd
    grid = random.uniform(-1.3, 1.3, (2, *range(3, 3 + len(lengths)), len(lengths))).astype(dtype)
    call = session.catalog.parse_source_call(f"F.grid_sample(x, grid, {mode!r}, {padding!r})")
    [trial] = session.run(session.catalog.of_source(call.api)[0], [Case(call, {"x": x, "grid": grid})])
    assert trial.target.backward.computed
    return trial


@pytest.mark.parametrize("odd", [1.0, np.nan, np.inf])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize(
    ("mode", "lengths"), [("bilinear", (5, 6)), ("bicubic", (5, 6)), ("bilinear", (2, 3, 5))], ids=str
)
def test_values_and_gradients_are_pytorchs(exact, mode, lengths, padding, dtype, odd):
    assert sampled(exact, mode, padding, dtype, lengths, odd).state == "same"


def test_it_compiles_as_a_graph():
    with Session(Options(target="mindspore-exact", jobs=1, mode="graph")) as graph:
        assert sampled(graph, "bicubic", "zeros", "float32", (5, 6)).state == "same"
