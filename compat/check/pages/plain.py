"""Small, ordinary calls: the example of plain use, and the same call in every dtype."""

import random
from dataclasses import replace

import numpy as np

from compat.cases.case import Case
from compat.cases.drawing import draw_case
from compat.check.session import Session
from compat.check.trial import Trial
from compat.spec.model import Mapping
from compat.tensors import DTYPES, cast, is_floating

DRAWS = 200
MAX_TRIED = 24
GOOD_SIZE = 12  # enough elements to see what the operator does


def ordinary_cases(session: Session, mapping: Mapping) -> list[Case]:
    """Calls that PyTorch accepts, on the numbers 1, 2, 3 and so on; the most readable first."""
    signature = session.setting.source_signatures[mapping.source]
    source, cases = random.Random(mapping.operator.name), {}
    for _ in range(DRAWS):
        case, features = draw_case(mapping, signature, source)
        if not features.get("invalid") and case.input.size:
            cases[str(case.call), case.input.shape] = Case(case.call, _tidy(case), backward=False)
    return sorted(cases.values(), key=_clutter)


def _tidy(case: Case) -> dict[str, np.ndarray]:
    first, *_ = case.tensors
    others = {
        name: cast(np.floor(array * 8) / 8, array.dtype.name) if is_floating(array) else array
        for name, array in case.tensors.items()
    }
    ramp = np.arange(1, case.input.size + 1).reshape(case.input.shape)
    return others | {first: cast(ramp, case.input.dtype.name)}


def _clutter(case: Case) -> float:
    elements = sum(array.size for array in case.tensors.values())
    flat = sum(size == 1 for size in case.input.shape[2:])
    planes = int(np.prod(case.input.shape[:2]))
    return abs(elements - GOOD_SIZE) + 10 * flat + 2 * planes + len(str(case.call)) / 2


def plain_trial(session: Session, mapping: Mapping, cases: list[Case]) -> Trial | None:
    """A call on which both sides agree, if possible one whose result is worth a look."""
    agreeing = [each for each in session.run(mapping, cases[:MAX_TRIED]) if each.state == "same"]
    return min(agreeing, key=_dullness, default=None)


def _dullness(trial: Trial) -> int:
    assert trial.source
    output = trial.source.forward.outputs[0]
    return (output.size < 2) + 2 * np.array_equal(output, trial.case.input) + (output.size > 4 * GOOD_SIZE)


def dtype_probes(session: Session, mapping: Mapping, case: Case) -> list[Trial]:
    """Generated cases are few in the rarer dtypes, and may all be refused for other reasons."""

    def in_dtype(dtype: str) -> Case:
        tensors = {
            name: cast(array, dtype) if array.dtype == case.input.dtype else array
            for name, array in case.tensors.items()
        }
        return replace(case, tensors=tensors)

    return session.run(mapping, [in_dtype(dtype) for dtype in DTYPES])
