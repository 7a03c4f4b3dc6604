"""Small calls whose verdict, and PyTorch's result, were measured without opparity."""

import json
from pathlib import Path

import numpy as np
import pytest

from compat.cases.case import Case
from compat.check.expectation import expect
from compat.tensors import from_readable

CASES = json.loads(Path(__file__).with_name("known_cases.json").read_text())["cases"]
pytestmark = pytest.mark.parametrize("record", CASES, ids=lambda each: each["id"])


def test_try_gives_the_verdict_and_names_a_rule(record, opparity, shared_workers, tmp_path):
    np.savez(tmp_path / "tensors.npz", **Case.from_json(record).tensors)
    backward = "--backward" if record["backward"] else "--no-backward"
    done = opparity("try", record["call"], "--input", tmp_path / "tensors.npz", backward, "--format", "json")
    (result,) = [each for each in done.json["results"] if each["target"] == record["target"]]
    assert (result["call"], result["verdict"]) == (record["call"], record["verdict"])
    assert done.status == any(each["verdict"] == "differs" for each in done.json["results"])
    if "kind" in record:
        assert record["kind"] in result["kinds"]
        assert result["rules"] and result["departs"] == ["target"]


def test_the_oracle_gives_pytorchs_result(record, session):
    case = Case.from_json(record)
    with np.errstate(all="ignore"):
        expected = expect(session.setting.features(session.catalog.of_source(case.call.api)[0], case))
    results = [expected.output.value, expected.indices]
    if record["backward"]:
        results = [expected.backward(np.ones_like(expected.output.value))["input"].value]
    for right, result in zip(map(from_readable, record["right"]), results, strict=False):
        assert result.shape == right.shape
        np.testing.assert_allclose(result, right, rtol=1e-6)  # the file has seven digits
