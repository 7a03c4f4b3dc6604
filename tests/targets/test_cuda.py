"""The rules for CUDA. Only the last test runs on a GPU; the others judge results written out here."""

import json
from dataclasses import replace
from math import inf, nan

import numpy as np
import pytest

from compat.backends.worker import Outcome, Run
from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.cases.generator import Generator
from compat.check.judge import judge
from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.check.trial import Trial
from compat.report.wording import side_names
from compat.spec.catalog import Catalog

UP = -1.59375  # the first upstream gradient
# Their stored cases are newer than the report, and have not run on a GPU.
NOT_REPRODUCED = {
    "torch.nn.functional.interpolate": {"cuda-filter-overflow"},
    "torch.nn.Upsample": {"cuda-filter-overflow"},
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog("torch")


def on(catalog, device):
    return recorded_setting(catalog, Options(target="torch", device=device))


def judged(catalog, text, tensors, runs, device="cuda"):
    call, setting = catalog.parse_source_call(text), on(catalog, device)
    case, mapping = Case(call, tensors), catalog.of_source(call.api)[0]
    trial = Trial(case, call, "same", *runs, [("input", "x")] if runs[0].backward else [])
    with np.errstate(all="ignore"):
        judge(trial, setting.features(mapping, case), setting.rules(mapping), setting.shares_faults)
    return trial


def row(values):
    return np.array([[values]], np.float32)


def gave(values):
    return Outcome("computed", (row(values),))


@pytest.mark.parametrize(
    ("device", "gradient", "rules"),
    [
        ("cuda", [0, 0, UP, 0, 0, 0], ["cuda-nearest-gradient"]),
        ("cuda:1", [0, 0, UP, 0, 0, 0], ["cuda-nearest-gradient"]),
        ("cuda", [0, 0, 0, 0, UP, 0], []),
        ("CPU", [0, 0, UP, 0, 0, 0], []),
    ],
)
def test_the_nearest_gradient_may_go_to_one_neighbour_on_cuda_alone(catalog, device, gradient, rules):
    runs = [Run(gave([4]), gave(each)) for each in ([0, 0, 0, UP, 0, 0], gradient)]
    call, tensors = "F.interpolate(x, 1, mode='nearest-exact')", {"x": row([1, 2, 3, 4, 5, 6])}
    trial = judged(catalog, call, tensors, runs, device)
    assert (trial.kinds, trial.rules) == (["gradient"], rules)


@pytest.mark.parametrize(
    ("output", "is_explained"),
    [([1, 0, 0, 4], True), ([nan, 0, 0, 4], True), ([2, 0, 0, 4], False), ([4, 0, 0, 4], False)],
)
def test_a_repeated_index_keeps_one_of_its_own_values(catalog, output, is_explained):
    tensors = {"x": row([1, nan, inf, 4]), "at": np.array([[[0, 0, 0, 3]]])}
    trial = judged(
        catalog, "F.max_unpool1d(x, at, 1)", tensors, [Run(gave([inf, 0, 0, 4])), Run(gave(output))]
    )
    assert (trial.kinds, trial.explained) == (["values"], is_explained)


def test_each_rule_is_for_cuda_and_has_a_stored_case_and_a_place_in_the_report(catalog, root):
    report = json.loads((root / "reports/torch/results/2.11.0-cuda-eager.json").read_text())
    setting = on(catalog, "cuda").with_source_version("2.11.0")
    reproduced = {each["source"]: set(each["rules"]) for each in report["mappings"]}
    for mapping in catalog.mappings:
        assert {rule.devices for rule in mapping.rules.values()} == {("CUDA",)}
        active = {rule.id for rule in setting.rules(mapping) if rule.role != "fault"}
        assert active ^ reproduced[mapping.source] == NOT_REPRODUCED.get(mapping.source, set())
        assert set(mapping.rules) <= {rule for rule, _ in stored_examples(catalog, mapping)}


def test_the_limits_of_cuda_take_no_case_from_the_cpu(catalog):
    mapping = catalog.of_source("torch.nn.AvgPool1d")[0]
    signature = catalog.source.signatures[mapping.source]
    generators = (Generator(each, signature, 0, 400) for each in (mapping, replace(mapping, rules={})))
    with np.errstate(all="ignore"):
        limited, free = ([(str(c.call), c.input.dtype) for c in map(g.case, range(400))] for g in generators)
    assert limited == free


def test_the_sides_are_named_by_their_devices(catalog):
    assert side_names(on(catalog, "cuda")) == {"source": "PyTorch CPU", "target": "PyTorch CUDA"}
    assert side_names(on(catalog, "cpu")) == {"source": "PyTorch", "target": "target"}
    other = on(catalog, "GPU")
    assert (
        side_names(replace(other, target=replace(other.target, framework="MindSpore")))["target"]
        == "MindSpore"
    )


@pytest.mark.parametrize(
    ("size", "verdict", "rules"),
    [(8, "differs", ["cuda-nearest-gradient"]), (14, "same", []), (20, "depends", [])],
    ids=["a rule", "none", "a fault that CUDA may share"],
)
def test_an_audit_foresees_a_difference_without_a_gpu(opparity, write_files, size, verdict, rules):
    (site,) = audited(opparity, write_files, size, "cuda", "--target=torch", "--device=cuda")["sites"]
    assert (site["verdict"], [each for each in site["rules"] if each.startswith("cuda-")]) == (verdict, rules)


@pytest.mark.parametrize(
    ("device", "flags", "is_told"),
    [("cuda", (), True), ("meta", (), False), ("cuda", ("--target=torch", "--device=cuda:0"), False)],
)
def test_an_audit_says_that_it_does_not_cover_the_traced_device(
    opparity, write_files, device, flags, is_told
):
    notices = audited(opparity, write_files, 14, device, *flags)["notices"]
    assert any(f"ran PyTorch on {device}" in each for each in notices) is is_told


@pytest.mark.parametrize("size", [(8,), (8, 8), (8, 8, 8)])
def test_an_audit_tries_a_stored_example_in_the_rank_of_the_call(opparity, write_files, size):
    folder = write_files({"model.py": f"import torch; torch.nn.functional.interpolate(x, {size})"})
    flags = ("--target=torch", "--device=cuda", "--no-run", "--format=json")
    (site,) = opparity("audit", folder / "model.py", *flags).json["sites"]
    assert (site["verdict"], site["rules"]) == ("depends", ["cuda-nearest-gradient"])


def audited(opparity, write_files, size, device, *flags):
    call = {"args": [{"shape": [1, 3, 28, 28], "dtype": "float32"}, size], "kwargs": {}}
    calls = [{"api": "torch.nn.functional.interpolate", "file": "model.py", "line": 1, "call": call}]
    folder = write_files(
        {
            "model.py": f"import torch; torch.nn.functional.interpolate(x, {size})",
            "trace.json": json.dumps({"schema": 1, "calls": calls, "devices": [{"name": device}]}),
        }
    )
    files = (folder / "model.py", "--trace", folder / "trace.json")
    return opparity("audit", *files, "--no-run", "--format=json", *flags).json


def test_a_failed_assertion_on_the_gpu_costs_only_its_own_case(opparity):
    flags = ("--target=torch", "--device=cuda", "--jobs=1", "--format=json")
    done = opparity("check", "F.max_unpool1d", "--cases=20", *flags)
    if done.status == 3:
        pytest.skip("PyTorch has no CUDA device here")
    (mapping,) = done.json["mappings"]
    assert done.status == 0 and ["cuda-index-assertion"] in [each["rules"] for each in mapping["findings"]]
    assert mapping["outcomes"]["same"] and not mapping["warnings"]
