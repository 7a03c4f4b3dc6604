"""What varies from run to run stays off the pages."""

import numpy as np
import pytest

from compat.backends.worker import Outcome, Run
from compat.cases.case import Case
from compat.check.pages.evidence import Example
from compat.check.pages.gather import drop_chance_findings
from compat.check.results import MappingResult
from compat.check.tally import Finding, Tally
from compat.check.trial import Difference, Trial

FAULT = "torch-padding-only-gradient"


@pytest.mark.parametrize(
    ("target", "kept"), [("mindspore.nn.MaxPool2d", set()), ("mindspore.ops.max_pool2d", {FAULT})]
)
def test_a_fault_that_can_abort_pytorch_is_listed_only_with_a_stored_example(catalog, target, kept):
    mapping = next(each for each in catalog.mappings if each.target == target)
    steady = {"torch-padding-only-index", "nan-dropped"}
    tally = Tally(findings={cause: Finding(cause, True, None) for cause in (FAULT, *steady)})
    drop_chance_findings(catalog, MappingResult(mapping, tally, []))
    assert tally.findings.keys() == kept | steady


@pytest.mark.parametrize(("columns", "outputs", "hidden"), [(0, 1, True), (0, 0, False), (1, 1, False)])
def test_values_made_from_an_empty_input_are_not_shown(catalog, columns, outputs, hidden):
    call = catalog.parse_source_call("nn.AdaptiveMaxPool2d(1)(x)")
    case = Case(call, {"x": np.ones((1, 1, 1, columns), np.float32)})
    target = Run(Outcome("computed", (np.ones((1, 1, 1, outputs), np.float32),)))
    trial = Trial(case, call, "differs", Run(Outcome("refused")), target)
    trial.differences.append(Difference("accepts", rules=["empty-input"], explained=True))
    assert Example("key", trial, "empty-input").baseless == hidden
