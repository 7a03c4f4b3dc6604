"""Without a trace, a call is not `same` if a known rule shows on a size that chance seldom draws."""

import re

import pytest


@pytest.mark.usefixtures("shared_workers")
@pytest.mark.parametrize("basis", [(), ("--no-run",)], ids=["measured", "specs"])
@pytest.mark.parametrize(
    ("call", "rule"),
    [
        ("upsample(x, size=7, mode='linear', align_corners=True)", "linear-long-input"),
        ("adaptive_max_pool2d(x, (None, None))", "long-input"),
        ("interpolate(x, size=(14, 61), mode='bilinear')", "bilinear-long-input"),
        ("interpolate(x, (224, 224), mode='bilinear')", "bilinear-long-input"),
        ("interpolate(x, (485,), mode='nearest-exact')", "nearest-rounding"),
        ("max_pool3d(x, 2, None, (0, 0, 1), [1, 1, 2], True, True)", "torch-padding-only-gradient"),
        ("max_pool2d(x, (4, 2), 2, (2, 1), 3, ceil_mode=True)", "torch-padding-only-gradient"),
    ],
)
def test_a_rule_that_needs_a_rare_size_is_found(site_of, call, rule, basis):
    site = site_of(f"F.{call}", *basis)
    assert site["verdict"] == "depends" and rule in site["rules"]


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        ("F.interpolate(x, (92, 127), mode='bilinear', align_corners=a)", "bilinear-long-input"),
        ("F.upsample(x, (8,), mode='linear', align_corners=a)", "linear-long-input"),
        ("F.adaptive_max_pool3d(x, size)", "no-none"),
        ("F.avg_pool3d(x, 2, 3, divisor_override=n)", "negative-divisor"),
        ("nn.MaxPool1d(k, s, p, d)", "torch-padding-only-gradient"),
        ("nn.MaxPool2d(k, s, **options)", "torch-padding-only-gradient"),
    ],
)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_rule_that_needs_one_value_of_an_open_argument_is_found(site_of, call, rule, seed):
    site = site_of(call, "--no-run", "--seed", seed, "--backward" if "gradient" in rule else "--no-backward")
    assert site["verdict"] == "depends" and rule in site["rules"]


@pytest.mark.parametrize("seed", [0, 7, 8])
def test_a_grid_that_lies_between_pixels_is_met_with_every_seed(site_of, seed):
    site = site_of("F.grid_sample(x, grid, mode='nearest')", "--no-run", "--seed", seed)
    assert site["verdict"] == "depends" and any(each.startswith("nearest-") for each in site["rules"])


@pytest.mark.usefixtures("shared_workers")
def test_a_run_reaches_such_a_value_too(site_of):
    assert site_of("nn.MaxPool1d(k, s, p, d)")["rules"] == ["torch-padding-only-gradient"]


@pytest.mark.usefixtures("shared_workers")
def test_a_memory_fault_counts_although_both_sides_survive_it(site_of):
    site = site_of("nn.MaxPool1d(2, padding=1, dilation=2)")
    assert (site["verdict"], site["rules"]) == ("depends", ["torch-padding-only-gradient"])
    was_seen = site["difference"] is not None
    assert any(each.startswith("No run crashed.") for each in site["warnings"]) is not was_seen


@pytest.mark.usefixtures("shared_workers")
@pytest.mark.parametrize(
    ("factor", "basis", "found"),
    [(1.5, (), "that showed it"), (0.5, ("--no-run",), "for which that is predicted")],
)
def test_the_condition_says_that_it_took_a_long_axis(site_of, factor, basis, found):
    site = site_of(f"F.interpolate(x, scale_factor={factor})", *basis)
    assert (site["verdict"], site["rules"][0]) == ("depends", "recomputed-factor-nearest")
    assert re.search(rf"; the shortest axis {found} has \d,\d{{3}} elements$", site["condition"])


@pytest.mark.parametrize(
    "call",
    [
        "interpolate(x, scale_factor=2)",
        "interpolate(x, (56, 56))",
        "interpolate(x, (256, 256), mode='bilinear')",
        "max_pool2d(x, 3, 2, 1)",
        "max_unpool2d(x, indices, kernel, stride, padding)",  # a stride of 0 differs, but nobody means that
        "lp_pool1d(x, -1, 3)",  # both sides give a zero the gradient NaN
    ],
)
def test_the_search_raises_no_alarm_on_common_calls(site_of, call):
    assert site_of(f"F.{call}", "--no-run")["verdict"] == "same"


def test_a_parameter_that_follows_an_article_keeps_its_name(site_of):
    site = site_of("F.interpolate(x, scale_factor=1.5)", "--no-run")
    assert "when a fractional scale_factor leaves an axis" in site["condition"]


def test_an_axis_that_shrinks_to_nothing_is_no_ordinary_input(site_of):
    site = site_of("F.interpolate(x, scale_factor=0.5, mode='area')", "--no-run")
    assert "area-empty-output" not in site["rules"]
