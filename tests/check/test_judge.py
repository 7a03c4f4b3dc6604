"""The comparison and the rules, on results that are written out here."""

from math import inf, nan

import numpy as np
import pytest

from compat.backends.worker import UPSTREAM, Outcome, Run
from compat.cases.case import Case
from compat.check.discover.proposals import rules_of
from compat.check.judge import judge
from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.check.trial import Trial
from compat.oracle.expected import sum_bound
from compat.spec.expression import Expression

MAX, AVERAGE = "max_pool1d(x, 2)", "avg_pool1d(x, 2)"
REFUSED = Outcome("refused", message="too long")


def gave(values, indices=None, dtype="float32"):
    return Outcome(
        "computed", (np.array([values], dtype), *([] if indices is None else [np.array([indices])]))
    )


@pytest.fixture
def judged(catalog):
    def run(text, x, source, target, gradients=(None, None), **terms):
        case = Case(catalog.parse_source_call(text), {"x": np.array([x], np.float32)})
        mapping = catalog.of_source(case.call.api)[0]
        runs = Run(source, gradients[0]), Run(target, gradients[1])
        trial = Trial(case, case.call, "same", *runs, [("input", "x")] if gradients[0] else [])
        terms = {section: {"mine": entry | {"note": "A note."}} for section, entry in terms.items()}
        with np.errstate(all="ignore"):
            setting = recorded_setting(catalog, Options())
            faults = [rule for rule in setting.rules(mapping) if rule.role == "fault"]
            judge(trial, setting.features(mapping, case), [*rules_of(mapping, terms), *faults])
        return trial

    return run


@pytest.mark.parametrize(
    ("source", "target", "kinds", "departs"),
    [
        (gave([2, 4]), gave([2, 4]), [], []),
        (gave([2, 4]), gave([2, 4.0000005]), ["values"], ["target"]),  # one step of float32
        (gave([2, 4]), gave([2, nan]), ["values"], ["target"]),
        (gave([2, 3]), gave([2, 4]), ["values"], ["source"]),
        (gave([2, 3]), gave([2, 5]), ["values"], ["source", "target"]),
        (gave([2, 4]), gave([2, 4, 0]), ["shape"], ["target"]),
        (gave([2, 4], [1, 2]), gave([2, 4]), ["shape"], ["target"]),
        (gave([2, 4]), gave([2, 4], dtype="float64"), ["dtype"], ["target"]),
        (gave([2, 4], [1, 2]), gave([2, 4], [1, 3]), ["ties"], ["target"]),
        (gave([2, 4], [1, 2]), gave([2, 4], [0, 2]), ["indices"], ["target"]),
        (gave([2, 4]), REFUSED, ["refuses"], ["target"]),
        (gave([2, 4]), Outcome("crash"), ["crash"], ["target"]),
        (Outcome("timeout"), gave([2, 4]), ["timeout"], ["source"]),
    ],
)
def test_kinds_and_sides(judged, source, target, kinds, departs):
    trial = judged(MAX, [1, 2, 4, 4], source, target)
    assert (trial.kinds, trial.departs, trial.verdict) == (kinds, departs, "differs" if kinds else "same")


def test_a_call_that_pytorch_refuses(judged):
    assert judged("max_pool1d(x, 3)", [1, 2], REFUSED, gave([2])).kinds == ["accepts"]
    assert judged("max_pool1d(x, 3)", [1, 2], REFUSED, REFUSED).state == "both-refuse"


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (gave([2]), Outcome("skipped")),
        (gave([2]), Outcome("unavailable")),
        (Outcome("crash"), Outcome("crash")),
    ],
)
def test_what_did_not_run_is_never_the_same(judged, source, target):
    assert judged(MAX, [1, 2], source, target).verdict == "unavailable"


def test_a_sum_may_be_rounded_in_proportion_to_its_own_terms(judged):
    x, right = [1e6, -1e6, 1, -1], gave([0, 0])
    assert judged(AVERAGE, x, right, gave([0.01, 0])).verdict == "same"
    assert judged(AVERAGE, x, right, gave([0, 1e-5])).verdict == "differs"


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [(-0.9, 0.9, "same"), (0, 1.5, "differs"), (0.9, 1.1, "same"), (1.5, 0, "same"), (2.5, 0, "differs")],
)
def test_results_may_be_two_bounds_apart_or_one_if_only_the_target_is_off(judged, source, target, verdict):
    bound = sum_bound("float32", 2, np.array(1e6))
    assert judged(AVERAGE, [1e6, -1e6], gave([source * bound]), gave([target * bound])).verdict == verdict


def test_a_target_that_shares_a_fault_of_pytorch_is_not_held_to_the_oracle(judged):
    x, bound = [1e6, -1e6] * 2, sum_bound("float32", 2, np.array(1e6))
    assert judged(AVERAGE, x, gave([9, 0]), gave([9, 1.5 * bound])).verdict == "same"


@pytest.mark.parametrize(
    ("text", "x", "finite", "verdict"),
    [
        ("lp_pool1d(x, 1, 2)", [3.4028235e38, 1e31], 3.4028235e38, "same"),
        ("lp_pool1d(x, -2, 2)", [2e19, 3e19], 1.6641e19, "differs"),  # the oracle has no bound here
    ],
)
def test_an_infinity_passes_for_a_number_only_at_the_end_of_the_range(judged, text, x, finite, verdict):
    assert judged(text, x, gave([inf]), gave([finite])).verdict == verdict


def test_nan_equals_nan_and_an_infinity_only_itself(judged):
    x = [nan, 1, inf, 1]
    assert judged(AVERAGE, x, gave([nan, inf]), gave([nan, inf])).verdict == "same"
    for other in (-inf, nan, 3e38):
        assert judged(AVERAGE, x, gave([nan, inf]), gave([nan, other])).verdict == "differs"


@pytest.mark.parametrize(
    ("change", "target", "explained"),
    [
        ({}, [0, 4], True),
        ({}, [0, 5], False),
        ({"kind": "gradient"}, [0, 4], False),
        ({"when": "L > 4"}, [0, 4], False),
        ({"when": "L % 0"}, [0, 4], False),
        ({"gives": 0}, [0, 4], True),
        ({"gives": 1}, [0, 4], False),
        ({"within": 1}, [0, 4], True),
        ({"within": 0.5}, [0, 4], False),
        ({"as_if": {"input": "abs(input)"}}, [2, 4], True),
        ({"as_if": {"input": "abs(input)"}}, [0, 4], False),
        ({"as_if": {"input": "abs(input)"}, "within": 0.5}, [2.4, 4], True),
        ({"as_if": {"input": "abs(input)"}, "within": "inf"}, [nan, 4], True),
        ({"as_if": {"kernels": "(3,)"}}, [3, 4], False),
        ({"as_if": {"input": "input * 1.0001", "dtype": "'float16'"}}, [-1.0001, 4], False),
        ({"as_if": {"input": "input * 1.0001"}}, [-1.0001, 4], True),
        ({"non_finite": True}, [inf, 4], True),
        ({"non_finite": True}, [0, 4], False),
        ({"non_finite": "has_nan"}, [nan, 4], False),
        ({"non_finite": True, "gives": 0}, [nan, 4], True),
        ({"non_finite": True, "gives": 0}, [0, 4], True),
        ({"non_finite": True, "gives": 0}, [1, 4], False),
    ],
)
def test_a_rule_excuses_its_own_kind_at_the_elements_that_it_names(judged, change, target, explained):
    rule = {"kind": "values", "where": "window_max < 0"} | change
    trial = judged(MAX, [-1, -2, 3, 4], gave([-1, 4]), gave(target), differences=rule)
    assert (trial.verdict, trial.rules) == ("differs", ["mine"] * explained)


@pytest.mark.parametrize(("target", "verdict"), [(1.0000001, "same"), (7, "differs")])
def test_a_result_that_wrapped_around_is_not_compared_at_the_oracles_scale(judged, target, verdict):
    assert judged("lp_pool1d(x, 2, 1)", [1e18], gave([1]), gave([target])).verdict == verdict


OVERFLOW = "torch-sum-overflow"


@pytest.mark.parametrize(
    ("source", "target", "rule", "rules"),
    [
        (inf, 3e38, None, [OVERFLOW]),
        (inf, 7, None, []),
        (inf, nan, None, [OVERFLOW]),
        (1e38, 1.4e38, None, [OVERFLOW]),  # nearly the same error
        (1e38, 2e38, None, []),
        (inf, 2.9e38, {"within": 2e37}, ["mine", OVERFLOW]),
        (inf, 2.7e38, {"within": 2e37}, []),
        (inf, 7, {"beside": OVERFLOW}, ["mine", OVERFLOW]),
        (inf, 7, {"beside": OVERFLOW, "gives": 0}, []),
        (inf, 7, {"beside": "torch-other"}, []),
        (inf, 3e38, {"beside": OVERFLOW}, [OVERFLOW]),
        (3e38, 7, {"beside": OVERFLOW}, []),
    ],
)
def test_a_fault_of_pytorch_excuses_no_other_error_of_the_target(judged, source, target, rule, rules):
    terms = {"differences": {"kind": "values"} | rule} if rule else {}
    trial = judged(AVERAGE, [3e38, 3e38], gave([source]), gave([target]), **terms)
    assert (trial.verdict, trial.rules) == ("differs", rules)


@pytest.mark.parametrize(("shared", "explained"), [("L > 2", True), ("L == 2", False)])
def test_a_fault_that_the_target_shares_explains_no_difference(
    catalog, judged, monkeypatch, shared, explained
):
    mapping = catalog.of_source("torch.nn.functional.avg_pool1d")[0]
    monkeypatch.setitem(mapping.shares, OVERFLOW, Expression(shared))
    assert judged(AVERAGE, [3e38, 3e38], gave([inf]), gave([3e38])).explained == explained


def test_a_rule_for_a_gradient_excuses_only_the_inputs_of_its_windows(judged):
    (a, b), rule = UPSTREAM[:2], {"kind": "gradient", "where": "window_ties"}

    def explained(gradient):
        both = (gave([a, 0, 0, b]), gave(gradient))
        return judged(MAX, [1, 1, 3, 4], gave([1, 4]), gave([1, 4]), both, differences=rule).explained

    assert explained([0, a, 0, b])
    assert not explained([0, a, b, 0])


@pytest.mark.parametrize(("factors", "explained"), [((3, 1), True), ((2, 1), False), ((3, 3), False)])
def test_a_rule_can_say_by_what_factor_each_outputs_gradient_is_off(judged, factors, explained):
    rule = {"kind": "gradient", "as_if": {"gradient_factor": "where(window_ties, 3, 1)"}}
    a, b = UPSTREAM[:2]
    both = (gave([a, 0, 0, b]), gave([a * factors[0], 0, 0, b * factors[1]]))
    assert (
        judged(MAX, [1, 1, 3, 4], gave([1, 4]), gave([1, 4]), both, differences=rule).explained == explained
    )


@pytest.mark.parametrize(
    ("factors", "explained"), [((0.6, 1), True), ((1.4, 1), True), ((0.4, 1), False), ((1, 0.6), False)]
)
def test_a_rule_can_say_how_far_each_outputs_gradient_may_be_off(judged, factors, explained):
    rule = {"kind": "gradient", "as_if": {"gradient_error": "where(window_ties, 0.5, 0)"}}
    a, b = UPSTREAM[:2]
    both = (gave([a, 0, 0, b]), gave([a * factors[0], 0, 0, b * factors[1]]))
    trial = judged(MAX, [1, 1, 3, 4], gave([1, 4]), gave([1, 4]), both, differences=rule)
    assert trial.explained == explained


@pytest.mark.parametrize(("first", "explained"), [(nan, True), (inf, False), (7, False)])
def test_a_bound_can_read_the_targets_gradient(judged, first, explained):
    rule = {"kind": "gradient", "as_if": {"input": "input"}, "within": "where(isnan(got_gradient), inf, 0)"}
    both = (gave([0, UPSTREAM[0]]), gave([first, UPSTREAM[0]]))
    assert judged(MAX, [1, 2], gave([2]), gave([2]), both, differences=rule).explained == explained


def test_nan_departs_from_an_infinity_that_has_no_bound(judged):
    assert judged("lp_pool1d(x, -1, 1)", [inf], gave([inf]), gave([nan])).departs == ["target"]


@pytest.mark.parametrize(
    ("rule", "explained"),
    [
        ({"kind": ["values", "gradient"], "gradient_within": 9}, False),
        ({"kind": ["values", "gradient"], "as_if": {"input": "input"}}, False),
        ({"kind": ["values", "gradient"]}, True),
        ({"kind": "gradient", "within": 9}, True),
    ],
)
def test_allowing_nan_in_the_values_leaves_a_bound_on_the_gradient_in_force(judged, rule, explained):
    both = (gave([0, UPSTREAM[0]]), gave([0, nan]))
    trial = judged(MAX, [1, 2], gave([2]), gave([2]), both, differences=rule | {"non_finite": True})
    assert trial.explained == explained


@pytest.mark.parametrize(("index", "explained"), [(1, True), (2, False)])
def test_as_if_holds_the_indices_too(judged, index, explained):
    rule = {"kind": ["values", "indices"], "as_if": {"input": "abs(input)"}}
    call = "max_pool1d(x, 3, return_indices=True)"
    assert (
        judged(call, [1, -5, -2], gave([1], [0]), gave([5], [index]), differences=rule).explained == explained
    )


def test_a_backward_pass_that_refuses_is_reported_apart(judged):
    gradients, limit = (gave([0, UPSTREAM[0]]), REFUSED), {"holds": "L > 2"}
    (found,) = judged(MAX, [1, 2], gave([2]), gave([2]), gradients, requires=limit).differences
    assert (found.kind, found.phase, found.explained) == ("refuses", "backward", False)


def test_a_limit_explains_a_refusal_and_is_disproved_by_a_result(judged):
    def with_limit(target, **more):
        return judged(MAX, [1, 2], gave([2]), target, requires={"holds": "L < 2"} | more)

    assert with_limit(REFUSED).rules == with_limit(REFUSED, message="long").rules == ["mine"]
    assert with_limit(REFUSED, message="short").rules == with_limit(Outcome("crash")).rules == []
    assert with_limit(gave([2])).disproved == ["mine"]


def test_a_case_inside_a_rule_that_agrees_counts_against_its_precision(judged):
    trial = judged(MAX, [1, 2], gave([2]), gave([2]), differences={"kind": "values"})
    assert (trial.inside, trial.rules) == (["mine"], [])


@pytest.mark.parametrize(
    "as_if", [{"zero_sums": "(1, 0, 1)"}, {"gradient_factor": "'big'"}, {"kernels": "None"}]
)
def test_an_as_if_without_a_result_excuses_nothing(judged, as_if):
    rule = {"kind": "values", "as_if": as_if}
    assert not judged(
        "lp_pool1d(x, 1, 2)", [1, 2, 3, 4], gave([3, 7]), gave([0, 7]), differences=rule
    ).explained
