"""`try`: runs a user's own calls."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from compat.cases.case import Case
from compat.cases.drawing import draw_case
from compat.check.inputs import Inputs
from compat.check.results import TryResult
from compat.check.session import Session
from compat.errors import InputError
from compat.spec.calls import Call, Ref, Signature
from compat.spec.expression import expression
from compat.spec.features import Features
from compat.spec.model import Mapping
from compat.tensors import MAX_ELEMENTS, check_shape, numpy_dtype

HUGE_OUTPUT = expression(f"not invalid and N * C * prod(outputs) > {MAX_ELEMENTS}")


def try_calls(
    session: Session, texts: Sequence[str], inputs: Inputs, against: str | None = None
) -> list[TryResult]:
    """Takes a session that need not have been started, so that a faulty call is refused at once."""
    catalog, seed = session.catalog, session.options.seed
    calls = [catalog.parse_source_call(text) for text in texts]
    own = catalog.parse_target_call(against) if against else None
    if own and len(calls) > 1:
        raise InputError("--against goes with one call.")
    if unused := {name for name in inputs.shapes if name}.difference(*(c.tensor_names() for c in calls)):
        raise InputError(f"{calls[0]} has no tensor {min(unused)}.")
    if not all(call.api in session.setting.source_signatures for call in calls):
        session.start()
    cases = []
    for call in calls:
        signature = session.setting.source_signature(call.api)
        cases.append(make_case(catalog.of_source(call.api)[0], signature, call, inputs, seed))
    if own and (unknown := set(own.tensor_names()) - cases[0].tensors.keys()):
        raise InputError(f"{against} uses {min(unknown)}, which is not a tensor of {texts[0]}.")
    session.start()
    results = []
    for text, case in zip(texts, cases, strict=True):
        mappings = catalog.of_source(case.call.api)
        if own:
            _require_api(session, own)
            mapping = next((each for each in mappings if each.target == own.api), mappings[0])
            results.append(TryResult(text, mapping, session.run(mapping, [case], [own])[0], translated=False))
        else:
            results += [TryResult(text, each, session.run(each, [case])[0]) for each in mappings]
    return results


def _require_api(session: Session, call: Call) -> None:
    if not session.workers:
        raise InputError(
            f"{session.setting.target.framework} does not run here, so --against cannot be tested."
        )
    if call.api not in session.workers[1].describe([call.api]):
        raise InputError(f"{session.setting.target} has no API {call.api}.")


def make_case(mapping: Mapping, signature: Signature, call: Call, inputs: Inputs, seed: int = 0) -> Case:
    """Makes the tensors that were not supplied, such as a grid that fits the input."""
    given = signature.bind(call)
    if any(isinstance(value, Call) for value in given.values()):
        raise InputError(f"The arguments of {call.api} must be literals or names of tensors.")
    source = given[signature.call[0].name]
    if not isinstance(source, Ref):
        raise InputError(f"The input of {call.api} must be the name of a tensor, such as x.")
    for name in mapping.operator.tensors:
        if given.get(name) is not None and not isinstance(given[name], Ref):
            raise InputError(f"{name} of {call.api} must be the name of a tensor.")
    if inputs.tensors and (
        missing := set(call.tensor_names()) - inputs.tensors.keys() - inputs.shapes.keys()
    ):
        raise InputError(f"There is no tensor {min(missing)}; the input holds {', '.join(inputs.tensors)}.")
    shapes = {source.name if name is None else name: shape for name, shape in inputs.shapes.items()}
    for shape in (*shapes.values(), *(array.shape for array in inputs.tensors.values())):
        check_shape(shape)
    fixed: dict[str, Any] = {"dtype": numpy_dtype(inputs.dtype).name, "fill": "normal"}
    if (array := inputs.tensors.get(source.name)) is not None:
        fixed |= {"shape": array.shape, "dtype": numpy_dtype(array.dtype.name).name}
    elif source.name in shapes:
        fixed["shape"] = shapes[source.name]
    else:
        raise InputError(f"Give the tensor {source.name} with --shape 1,3,8,8 or --input FILE.npz.")
    for name, value in given.items():
        if isinstance(value, Ref) and value.name in shapes:
            fixed[f"{name}_shape"] = shapes[value.name]
    tensors = {name: inputs.tensors[name] for name in call.tensor_names() if name in inputs.tensors}
    case, features = draw_case(mapping, signature, random.Random(seed), None, given, fixed, tensors)
    _check_output_size(features)
    return replace(case, call=call) if _adds_nothing(features, given) else case


def _check_output_size(features: Features) -> None:
    """A small input can ask for an output that would exhaust the memory."""
    if HUGE_OUTPUT.holds(features):
        raise InputError(f"The output of this call is past the limit of {MAX_ELEMENTS:,} elements.")


def _adds_nothing(features: Features, given: dict[str, Any]) -> bool:
    return all(given.get(name) is value for name, value in features.given.items())
