"""A rule must not excuse a second bug at the elements that it names."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.excuses import NAN, NUMBER, plantings
from benchmarks.sensitivity import judged_with
from compat.cases.case import Case
from compat.cases.examples import stored_examples

STEEP = np.float32([1.2e-13] * 3 + [1] * 3)  # the slope of its power -2 overflows

# At their smallest case, the rule or the oracle leaves part of the result open.
LOOSE = {
    ("avg_pool large-integers", NUMBER),
    ("grid_sample far-reflection-rounding", NUMBER),
    ("lp_pool cancelled-powers", NUMBER),
    ("lp_pool float32-range", NUMBER),
    ("lp_pool torch-power-range", NUMBER),
    ("lp_pool torch-singular-gradient", NUMBER),
    ("grid_sample torch-sum-overflow", NAN),  # NaN is what these two describe
    ("resize bicubic-overflow", NAN),
}


def run_stored_case(session, api, rule):
    mapping = session.catalog.select([f"mindspore.{api}"])[0]
    case = replace(dict(stored_examples(session.catalog, mapping))[rule], backward=True)
    [trial] = session.run(mapping, [case])
    return mapping, trial


@pytest.mark.parametrize(
    ("api", "rule"),
    [
        ("ops.interpolate", "linear-long-input"),
        ("ops.interpolate", "bilinear-long-input"),
        ("ops.interpolate", "factor-rounded-trilinear"),
        ("ops.interpolate", "bicubic-float64"),
        ("ops.interpolate", "bicubic-filter"),
        ("ops.interpolate", "linear-single-output"),
        ("ops.interpolate", "recomputed-factor"),
        ("ops.interpolate", "recomputed-factor-nearest"),
        ("ops.grid_sample", "long-axis"),
    ],
)
def test_a_rule_excuses_no_other_error_of_the_gradient(session, api, rule):
    mapping, trial = run_stored_case(session, api, rule)
    assert trial.explained and rule in trial.rules

    trial = judged_with(session, mapping, trial, "input", trial.target.backward.outputs[0] + 0.5)
    [gradient] = [each for each in trial.differences if each.part == "input"]
    assert rule not in gradient.rules and not gradient.explained


def test_a_plainly_wrong_element_is_reported_under_all_rules_but_the_known_loose_ones(session, planted):
    reported, passed = planted(session)
    assert len(reported) > 65
    assert passed <= LOOSE


@pytest.mark.parametrize(
    ("call", "x", "rule"),
    [
        ("F.lp_pool2d(x, -2.0, (1, 2), stride=1)", STEEP.reshape(2, 1, 1, 3), "gradient-underflow"),
        ("F.lp_pool1d(x, 4, 2)", np.array([[[3e-75, 2e-74]]]), "float32-range"),
        ("F.lp_pool1d(x, -3, 1)", np.array([[[1e82]]]), "float32-range"),
        ("F.lp_pool1d(x, 2, 2)", np.array([[[4e153, 2e153]]]), "float32-range"),
        ("F.lp_pool1d(x, 1.5, 2, 1)", np.float32([[[3e38, 1, 2, -1]]]), "nan-becomes-zero"),
    ],
)
def test_a_sum_or_slope_out_of_range_excuses_no_other_error(session, call, x, rule):
    case = Case(session.catalog.parse_source_call(call), {"x": x})
    mapping = session.catalog.of_source(case.call.api)[0]
    [trial] = session.run(mapping, [case])
    assert rule in trial.rules and {seen for *_, seen in plantings(session, mapping, trial)} == {True}


@pytest.mark.parametrize(
    ("api", "rule"),
    [
        ("ops.interpolate", "bicubic-filter"),
        ("ops.interpolate", "linear-single-output"),
        ("ops.interpolate", "recomputed-factor"),
        ("ops.interpolate", "recomputed-factor-nearest"),
        ("ops.interpolate", "factor-ignored-nearest"),
        ("ops.adaptive_avg_pool2d", "torch-sum-overflow"),
        ("ops.grid_sample", "torch-half-precision-coordinates"),
        ("ops.lp_pool1d", "infinite-norm"),
        ("ops.lp_pool1d", "root-of-minus-infinity"),
        ("ops.avg_pool2d", "float32-range"),
    ],
)
def test_a_plainly_wrong_element_is_reported_under_the_rule(session, api, rule):
    mapping, trial = run_stored_case(session, api, rule)
    planted = [each for each in plantings(session, mapping, trial) if rule in each[0].rules]
    assert planted and [(each.part, error) for each, error, seen in planted if not seen] == []
