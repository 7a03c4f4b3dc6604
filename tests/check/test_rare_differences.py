"""Corners of rules that a default run seldom reaches, and that the stored smallest cases do not show."""

import numpy as np
import pytest

from compat.cases.case import Case


@pytest.mark.parametrize(
    ("call", "tensors", "rule"),
    [
        (
            "F.upsample_bilinear(x, scale_factor=2.0)",
            {"x": np.array([[[[1] * 2932 + [np.nan]]]], np.float16)},
            "non-finite-neighbour",
        ),
        (
            "F.lp_pool2d(x, -2.0, (1, 2), stride=1)",
            {"x": np.array([2.3e-13, 1e-12, 1e-12, 1, 1, 1], np.float32).reshape(2, 1, 1, 3)},
            "gradient-underflow",
        ),
        ("F.interpolate(x, 5, mode='linear')", {"x": np.full((1, 1, 1), -np.inf)}, "infinity-gives-nan"),
        (
            "F.max_unpool3d(x, indices, 2, stride=(3, 3, 1), output_size=[2, 2, 1])",
            {"x": np.ones((3, 1, 1, 0), np.float32), "indices": np.ones((3, 1, 1, 0), np.int32)},
            "int32-indices",
        ),
        (
            "nn.FractionalMaxPool2d(3, 7, (0.5, 0.5), _random_samples=samples)(x)",
            {"x": np.ones((0, 10, 10)), "samples": np.ones((1, 0, 2))},
            "size-and-ratio",
        ),
    ],
)
def test_the_rule_explains_it(session, call, tensors, rule):
    case = Case(session.catalog.parse_source_call(call), tensors)
    [trial] = session.run(session.catalog.of_source(case.call.api)[0], [case])
    assert rule in trial.rules
