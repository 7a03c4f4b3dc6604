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
MAX_TRIED = 16
MAX_PROBED = 6
GOOD_SIZE = 16  # enough elements to see what the operator does


def ordinary_cases(session: Session, mapping: Mapping) -> list[Case]:
    """Calls that PyTorch accepts, on the numbers 1, 2, 3 and so on; the most readable first."""
    signature = session.setting.source_signatures[mapping.source]
    source, cases = random.Random(mapping.operator.name), {}
    for _ in range(DRAWS):
        case, features = draw_case(mapping, signature, source)
        if not features.get("invalid") and case.input.size:
            defaults = {
                name: each.default for name, each in signature.parameters.items() if not each.required
            }
            needed = {
                name: value for name, value in features.given.items() if (name, value) not in defaults.items()
            }
            call = signature.build(mapping.source, needed)
            cases[str(call), case.input.shape] = Case(call, _tidy(case), backward=False)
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
    sizes = case.input.shape[2:] or (0,)
    flat = sizes.count(1)
    planes = int(np.prod(case.input.shape[:2]))
    return (
        abs(elements - GOOD_SIZE) / 2
        + 10 * flat
        + 2 * planes
        + len(str(case.call)) / 2
        + 2 * (max(sizes) - min(sizes))
    )


def agreeing_trials(session: Session, mapping: Mapping, cases: list[Case]) -> list[Trial]:
    """The first is the best example: a simple call whose result is worth a look."""
    unlike = {frozenset(_traits(case)): case for case in reversed(cases[MAX_TRIED:])}
    trials = session.run(mapping, cases[:MAX_TRIED] + list(unlike.values())[-MAX_TRIED:][::-1])
    return sorted((each for each in trials if each.state == "same"), key=_dullness)


def _dullness(trial: Trial) -> int:
    assert trial.source
    output = trial.source.forward.outputs[0]
    return (output.size < 2) + 2 * np.array_equal(output, trial.case.input) + (output.size > 4 * GOOD_SIZE)


def dtype_probes(session: Session, mapping: Mapping, agreeing: list[Trial]) -> list[Trial]:
    """A few unlike calls in every dtype: generated cases are few in the rarer dtypes."""
    cases: list[Case] = []
    traits: set[object] = set()
    for case in (each.case for each in agreeing):
        if _traits(case) - traits and len(cases) < MAX_PROBED:
            cases.append(case)
            traits |= _traits(case)
    return session.run(mapping, [_in_dtype(case, dtype) for case in cases for dtype in DTYPES])


def _traits(case: Case) -> set[object]:
    """The rank, the keywords given, and the values of those that choose a variant."""
    given = (case.call.init or case.call.call).kwargs
    return {
        case.input.ndim,
        *((name, isinstance(value, str | bool) and value) for name, value in given.items()),
    }


def _in_dtype(case: Case, dtype: str) -> Case:
    alike = {
        name: cast(array, dtype) for name, array in case.tensors.items() if array.dtype == case.input.dtype
    }
    return replace(case, tensors=case.tensors | alike)
