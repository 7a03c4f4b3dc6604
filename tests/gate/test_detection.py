"""The detection benchmark's own parts: its faults are planted as it says, and a broken one is no catch."""

import importlib

from benchmarks.detection.__main__ import BROKEN_PLANT, MODULES, plant_source
from benchmarks.detection.faults import FAULTS

for module in MODULES:
    importlib.import_module(module)


def test_every_fault_is_in_an_operator_that_is_mapped(catalog):
    assert len(FAULTS) >= 60
    assert {f"mindspore.{each.api}" for each in FAULTS.values()} <= {m.target for m in catalog.mappings}


def test_a_fault_of_the_benchmark_reaches_the_gate(gate, plant, planted):
    planted.plant_file.write_text(plant_source("indivisible_length_cropped"))
    assert "values forward output" in [each["symptom"] for each in gate()]


def test_a_fault_that_raises_by_mistake_says_so(run, plant):
    plant("return c.no_such_argument")
    assert BROKEN_PLANT in run("gate", "ops.adaptive_max_pool1d", "--no-backward", "--format", "json").stdout
