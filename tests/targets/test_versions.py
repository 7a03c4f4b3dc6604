"""The installed frameworks need not be the versions that the specs were recorded with."""

import json
from dataclasses import replace

import numpy as np
import pytest

from compat.backends.worker import Outcome, Run
from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.check.judge import judge
from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.check.trial import Trial
from compat.spec.catalog import Catalog

pytestmark = pytest.mark.usefixtures("shared_workers")

STALE = """
    mappings:
      - {source: torch.nn.AvgPool1d, target: mindspore.nn.AvgPool1d}
    differences:
      mine: {kind: shape, source_versions: '%s', note: It never happens.}
"""
# As LPPool3d is for PyTorch 2.1: recorded, but not installed.
NEWER_API = {
    "torch/new.yaml": "{include: _adaptive_max_pool.yaml, constants: {dims: 1}, apis: {torch.nn.Newer: {}}}",
    "torch/signatures.json": json.dumps(
        {"signatures": {"torch.nn.Newer": {"init": [{"name": "output_size"}], "call": [{"name": "input"}]}}}
    ),
}
QUICK = ("mindspore.nn.AvgPool1d", "--cases", 5, "--no-backward")


def traced(api, package, version):
    call = {"args": [{"shape": [1, 1, 4, 4], "dtype": "float32"}, 2, 2], "kwargs": {}}
    calls = [{"api": api, "file": "model.py", "line": 1, "call": call}]
    return json.dumps({"schema": 1, "calls": calls, "frameworks": [{"package": package, "version": version}]})


@pytest.mark.parametrize("target", ["mindspore", "mindspore-exact"])
def test_a_rule_for_another_pytorch_has_an_example_that_every_seed_replays(target):
    catalog = Catalog(target)
    setting = recorded_setting(catalog, Options())
    checked = 0
    for mapping in catalog.mappings:
        others = {r.id for r in mapping.rules.values() if not setting.source.is_among(r.source_versions)}
        assert others <= {rule for rule, _ in stored_examples(catalog, mapping)}, mapping.key
        checked += len(others)
    assert checked


@pytest.mark.parametrize(("version", "is_unsafe"), [("2.10.0", True), ("2.11.0", False)])
def test_a_memory_fault_of_an_older_pytorch_isolates_calls_on_that_alone(catalog, version, is_unsafe):
    recorded = recorded_setting(catalog, Options())
    setting = replace(recorded, source=replace(recorded.source, version=version))
    call = catalog.parse_source_call("F.adaptive_max_pool1d(x, 2)")
    mapping = catalog.of_source(call.api)[0]
    features = setting.features(mapping, Case(call, {"x": np.ones((1, 1, 4100), np.float16)}))
    assert any(each.holds(features) for each in setting.unsafe_conditions(mapping)) is is_unsafe
    assert not mapping.operator.unsafe, "the generator would avoid these calls on every version"


@pytest.mark.parametrize(
    ("version", "is_among"), [("2.7.1", False), ("2.9.1", True), ("2.14.1", False), ("2.16.0", True)]
)
def test_a_rule_can_hold_in_two_ranges_of_versions(catalog, version, is_among):
    setting = recorded_setting(catalog, Options()).with_source_version(version)
    rules = setting.rules(catalog.of_source("torch.nn.Upsample")[0])
    assert ("trilinear-long-input" in {rule.id for rule in rules}) is is_among


def test_the_recorded_versions_are_among_the_tested_ones(catalog):
    for framework in (catalog.source, catalog.target):
        recorded = framework.environment()
        assert recorded.is_among(framework.spec.versions)
        assert not replace(recorded, version="3.0.0").is_among(framework.spec.versions)


@pytest.mark.parametrize(("versions", "status"), [(">=2", 1), ("<2", 0)])
def test_a_rule_is_expected_only_with_its_versions_of_pytorch(opparity, write_files, versions, status):
    done = opparity("check", *QUICK, "--specs", write_files({"mine.yaml": STALE % versions}))
    assert done.status == status and "were tested with" not in done.stdout


@pytest.mark.parametrize("command", [["check"], ["gate"], ["gate", "--format", "markdown"]])
def test_a_failure_on_an_untested_version_says_so(opparity, write_files, root, command):
    source = (root / "specs/torch/source.yaml").read_text()
    older = "".join(
        "versions: <2\n" if line.startswith("versions") else line for line in source.splitlines(True)
    )
    specs = write_files({"mine.yaml": STALE % ">=2", "torch/source.yaml": older})
    done = opparity(*command, *QUICK, "--specs", specs)
    assert done.status == 1 and "The specs were tested with PyTorch" in done.stdout


def test_a_failure_on_an_untested_device_says_so(opparity, write_files, root):
    target = (root / "specs/mindspore/target.yaml").read_text() + "device: Ascend\n"
    specs = write_files({"mine.yaml": STALE % ">=2", "mindspore/target.yaml": target})
    done = opparity("check", *QUICK, "--specs", specs, "--device", "CPU")
    assert done.status == 1 and "The specs were not tested on CPU." in done.stdout


@pytest.mark.parametrize(("device", "is_told"), [("Ascend", True), ("CPU", False)])
def test_a_port_that_ran_on_another_device_is_pointed_out(opparity, write_files, session, device, is_told):
    source, target = session.setting.source.version, session.setting.target.version
    port = json.loads(traced("mindspore.ops.avg_pool2d", "mindspore", target))
    folder = write_files(
        {
            "original.json": traced("torch.nn.functional.avg_pool2d", "torch", source),
            "port.json": json.dumps(port | {"mindspore_devices": [{"name": device}]}),
        }
    )
    done = opparity("verify", folder / "original.json", folder / "port.json", "--format=json")
    said = [each.partition(", which")[0] for each in done.json["notices"]]
    assert said == ["The port ran on Ascend, but the verdicts are for CPU"] * is_told


def test_an_api_that_this_pytorch_lacks_is_refused_by_name(opparity, write_files):
    done = opparity("try", "nn.Newer(2)(x)", "--shape", "1,1,4", "--specs", write_files(NEWER_API))
    assert done.status == 2 and "has no torch.nn.Newer" in done.stderr


@pytest.mark.parametrize("are_older", [True, False])
def test_traces_of_other_versions_are_pointed_out(opparity, write_files, session, are_older):
    source, target = session.setting.source.version, session.setting.target.version
    versions = ("2.1.2", "2.3.0") if are_older else (source, target)
    folder = write_files(
        {
            "model.py": "import torch; torch.nn.functional.avg_pool2d(x, 2, 2)",
            "original.json": traced("torch.nn.functional.avg_pool2d", "torch", versions[0] + "+cu121"),
            "port.json": traced("mindspore.ops.avg_pool2d", "mindspore", versions[1]),
        }
    )
    notices = [
        f"A trace was made with MindSpore 2.3.0, but the verdicts are for {target}.",
        f"A trace was made with PyTorch 2.1.2, but the verdicts are for {source}.",
    ] * are_older
    verified = opparity("verify", folder / "original.json", folder / "port.json", "--format", "json")
    assert verified.json["notices"] == notices
    audited = opparity("audit", folder / "model.py", "--trace", folder / "original.json", "--format", "json")
    assert [each for each in audited.json["notices"] if "was made with" in each] == notices[1:]


@pytest.mark.parametrize(
    ("version", "flags", "verdict", "rules"),
    [
        ("2.15.0", (), "unchecked", []),
        ("2.16.0+cu132", (), "differs", ["no-inter-area"]),
        ("2.16.0", ("--target=torch", "--device=cuda"), "differs", ["cuda-no-inter-area"]),
        ("2.16.0", ("--target=nnef",), "differs", ["no-inter-area"]),
    ],
)
def test_a_prediction_is_for_the_installed_pytorch(
    opparity, write_files, installed, version, flags, verdict, rules
):
    installed(torch=version)
    folder = write_files(
        {"model.py": "import torch; torch.nn.functional.interpolate(x, 7, mode='inter-area')"}
    )
    audit = opparity("audit", folder / "model.py", "--no-run", "--format=json", *flags).json
    assert audit["environment"]["source"]["version"] == version.partition("+")[0]
    assert [(each["verdict"], each["rules"]) for each in audit["sites"]] == [(verdict, rules)]
    assert verdict == "differs" or "needs-2.16" in audit["sites"][0]["reason"]


@pytest.mark.parametrize(
    ("target", "size", "rules"),
    [
        ("mindspore", 224, ["bilinear-long-input"]),  # for three channels only
        ("mindspore", 56, ["bilinear-long-input"]),
        ("mindspore-exact", 224, ["linear-long-input"]),  # for any other number
        ("mindspore-exact", 56, []),
    ],
)
def test_where_pytorch_rounds_twice_its_kernel_for_small_and_colour_images_does_not(
    site_of, installed, target, size, rules
):
    installed(torch="2.16.0")
    site = site_of(
        f"F.interpolate(x, {size}, mode='bilinear')", "--no-run", "--no-backward", "--target", target
    )
    assert (site["verdict"], site["rules"]) == ("depends" if rules else "same", rules)


@pytest.mark.parametrize("calls_that_fit", [0, 1])
def test_a_traced_call_with_an_argument_that_this_pytorch_lacks_is_not_passed_over(
    opparity, write_files, calls_that_fit
):
    trace = json.loads(traced("torch.nn.functional.avg_pool2d", "torch", "2.99.0"))
    (fitting,) = trace["calls"]
    newer = fitting | {"call": fitting["call"] | {"kwargs": {"newer": True}}}
    folder = write_files(
        {
            "model.py": "import torch; torch.nn.functional.avg_pool2d(x, 2, 2)",
            "trace.json": json.dumps(trace | {"calls": [newer, *[fitting] * calls_that_fit]}),
        }
    )
    audit = ("audit", folder / "model.py", "--target", "torch", "--no-run", "--format", "json")
    assert [each["verdict"] for each in opparity(*audit).json["sites"]] == ["same"]
    (site,) = opparity(*audit, "--trace", folder / "trace.json").json["sites"]
    assert site["verdict"] == "unchecked" and "newer" in site["reason"]


@pytest.mark.parametrize(("index", "is_explained"), [(2049, True), (7, False)])
def test_a_rounded_index_of_an_older_pytorch_excuses_no_wrong_one(catalog, index, is_explained):
    recorded = recorded_setting(catalog, Options())
    setting = replace(recorded, source=replace(recorded.source, version="2.10.0"))
    call = catalog.parse_source_call("F.adaptive_max_pool1d(x, 1, return_indices=True)")
    case = Case(call, {"x": (np.arange(2050) == 2049).astype(np.float16).reshape(1, -1)})
    mapping, one = catalog.of_source(call.api)[0], np.ones((1, 1), np.float16)
    runs = (Run(Outcome("computed", (one, np.array([[each]])))) for each in (2048, index))
    faults = [rule for rule in setting.rules(mapping) if rule.role == "fault"]
    judge(trial := Trial(case, call, "same", *runs), setting.features(mapping, case), faults)
    assert (trial.kinds, trial.explained) == (["indices"], is_explained)
