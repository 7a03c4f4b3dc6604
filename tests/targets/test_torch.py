import sys

import numpy as np
import pytest

from compat.backends.worker import Outcome, Run
from compat.cases.case import Case
from compat.check.judge import judge
from compat.check.options import Options
from compat.check.session import Session, recorded_setting
from compat.check.trial import Trial
from compat.spec.catalog import Catalog
from compat.tensors import cast


def test_each_api_maps_to_itself():
    catalog = Catalog("torch")
    assert [each.target for each in catalog.mappings] == list(catalog.operator_of)


def test_python_and_device_reach_the_target_alone():
    source, target = Session(Options(target="torch", python="other/python", device="cuda")).workers
    assert (source.command[0], source.environment.device) == (sys.executable, "CPU")
    assert (target.command[0], target.environment.device) == ("other/python", "cuda")


def test_pytorch_agrees_with_itself(opparity, shared_workers):
    done = opparity("check", "F.avg_pool2d", "F.interpolate", "--target=torch", "--cases=30", "--format=json")
    assert (done.status, [each["verdict"] for each in done.json["mappings"]]) == (0, ["same", "same"])


@pytest.mark.parametrize(("shares_faults", "rules"), [(True, ["torch-padding-only-gradient"]), (False, [])])
def test_a_memory_fault_of_pytorch_excuses_the_crash_of_no_other_framework(catalog, shares_faults, rules):
    call = catalog.parse_source_call("nn.MaxPool1d(2, padding=1, dilation=2)(x)")
    case, mapping = Case(call, {"x": np.ones((1, 1, 1), np.float32)}), catalog.of_source(call.api)[0]
    forward, zero = (Outcome("computed", (np.full((1, 1, 1), each, np.float32),)) for each in (-np.inf, 0))
    trial = Trial(case, call, "same", Run(forward, zero), Run(forward, Outcome("crash")), [("input", "x")])
    setting = recorded_setting(catalog, Options())
    faults = [rule for rule in setting.rules(mapping) if rule.role == "fault"]
    with np.errstate(all="ignore"):
        judge(trial, setting.features(mapping, case), faults, shares_faults)
    assert (trial.kinds, trial.rules) == (["crash"], rules)


@pytest.mark.parametrize(("dtype", "unsafe"), [("bfloat16", True), ("float32", False)])
def test_an_edge_that_the_dtype_cannot_hold_gets_a_process_of_its_own(catalog, dtype, unsafe):
    call = catalog.parse_source_call("F.grid_sample(x, grid, 'bicubic', 'border')")
    tensors = {"x": cast(np.ones((1, 1, 2, 2284)), dtype), "grid": cast(np.ones((1, 1, 1, 2)), dtype)}
    mapping = catalog.of_source(call.api)[0]
    features = recorded_setting(catalog, Options()).features(mapping, Case(call, tensors))
    assert mapping.operator.unsafe.holds(features) is unsafe
    assert mapping.rule("torch-half-precision-edge").when.holds(features) is unsafe
