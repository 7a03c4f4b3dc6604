"""The short cuts of `audit --no-run` give what the long way gives."""

import numpy as np
import pytest

from compat.audit.probes import Prober
from compat.audit.questions import scanned_way
from compat.audit.scan.uses import Arguments
from compat.audit.scan.values import Unknown
from compat.cases.generator import Generator
from compat.check.expectation import element_features, elements_on_demand, expect
from compat.spec.features import Features

X, K = Unknown("x"), Unknown("k")


@pytest.fixture(autouse=True)
def quiet():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize("api", ["interpolate", "upsample_nearest", "grid_sample", "max_pool2d"])
def test_conditions_on_elements_answer_as_with_the_oracle(catalog, api):
    mapping = catalog.of_source(f"torch.nn.functional.{api}")[0]
    generator = Generator(mapping, catalog.source.signatures[mapping.source], 0, 10_000)
    conditions = [rule.where for rule in mapping.rules.values() if rule.where]
    answers = set()
    for index in range(9_900, 10_000):
        (_, eager), (_, lazy) = generator.described_case(index), generator.described_case(index)
        if expected := expect(eager):
            eager.elements = element_features(expected, eager["dims"], None)
            lazy.elements = elements_on_demand(lazy)
            holds = [each.holds(eager) for each in conditions]
            assert [each.holds(lazy) for each in conditions] == holds
            answers.update(holds)
    assert {True, False} <= answers


@pytest.mark.parametrize(
    ("api", "args", "kwargs"),
    [
        ("MaxPool2d", (3, K, 1), {"ceil_mode": True}),
        ("AvgPool1d", (K,), {"padding": 1}),
        ("FractionalMaxPool2d", (2,), {"output_size": K}),
        ("functional.interpolate", (X,), {"scale_factor": K, "mode": "bilinear"}),
        ("functional.grid_sample", (X, K), {}),
    ],
)
def test_what_the_arguments_settle_holds_for_every_case(catalog, api, args, kwargs):
    mapping = catalog.of_source(f"torch.nn.{api}")[0]
    signature = catalog.source.signatures[mapping.source]
    way = scanned_way(Arguments(args, kwargs), mapping.operator, signature)
    probes = list(Prober(mapping, signature, way, 0).usual(20))
    assert len(probes) == 20
    for probe in probes:
        fresh = Features(mapping, signature, signature.bind(probe.case.call), probe.case.tensors)
        for name in ("invalid", *mapping.definitions):
            np.testing.assert_equal(probe.features.get(name), fresh.get(name), name)


@pytest.mark.parametrize("indices", [True, False])
def test_wrong_indices_are_predicted_only_of_a_call_that_returns_them(site_of, indices):
    site = site_of(f"F.max_pool2d(x, 2, 1, 1, 2, return_indices={indices})", "--no-run")
    assert ("indices" in site["kinds"]) == indices


@pytest.mark.parametrize(
    "call", ["adaptive_avg_pool2d(x, 0)", "interpolate(x, (3, 3), mode='nearest-exact')"]
)
def test_no_alarm_where_both_sides_agree(site_of, call):
    assert site_of(f"F.{call}", "--no-run")["verdict"] == "same"
