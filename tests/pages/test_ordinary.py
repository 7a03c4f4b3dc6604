"""What the index counts as ordinary input."""

import numpy as np
import pytest

from compat.cases.case import Case
from compat.check.pages.measurements import Measured
from compat.report.pages.words import verdict_sign


@pytest.mark.parametrize(
    ("values", "dtype", "ordinary"),
    [
        ([0, -2.5], "float32", True),
        ([0, 0], "float32", True),
        ([1, np.nan], "float32", False),
        ([1, -np.inf], "float32", False),
        ([1, 1e30], "float32", False),
        ([1e-20], "float32", False),
        ([], "float32", False),
        ([1], "float16", False),
        ([1], "int64", False),
    ],
)
def test_ordinary_tensors(catalog, values, dtype, ordinary):
    call = catalog.parse_source_call("F.max_unpool1d(x, indices, 1)")
    case = Case(call, {"x": np.array([[values]], dtype), "indices": np.array([[[0]]])})
    assert case.is_ordinary == ordinary


@pytest.mark.parametrize(
    ("more", "sign"),
    [
        ({}, "🔴"),  # a result stored without `unusual`
        ({"unusual": ["nan"]}, "🟡"),
        ({"unusual": ["nan", "rank"]}, "🟣"),
        ({"unusual": ["nan", "rank"], "unexplained": [["values"]]}, "🔴"),
    ],
)
def test_the_sign_is_that_of_the_worst_difference_on_ordinary_input(more, sign):
    stored = {"source": "a", "target": "b", "verdict": "differs", "cases": 9, "seed": 0, "unexplained": []}
    stored |= {"rules": {"nan": ["values"], "rank": ["refuses"]}, "absent": [], "faults": []}
    assert verdict_sign(Measured.model_validate(stored | more)) == sign
