"""Builds the target's call from the source's. The call that runs is the call that is printed."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from compat.spec.calls import Arguments, Call, Signature
from compat.spec.expression import OMITTED, Undefined
from compat.spec.features import UNKNOWN, Features
from compat.spec.model import Mapping
from compat.spec.schema import ParameterEntry

SAME_NAME = ParameterEntry.model_validate({})


def target_name(mapping: Mapping, name: str, source: Signature, target: Signature) -> str:
    """The target's name for a parameter of the source. The inputs match whatever they are called."""
    entry = mapping.parameters.get(name)
    return (entry and entry.to) or (target.call[0].name if name == source.call[0].name else name)


def translate(features: Features, source: Signature, target: Signature) -> Call:
    mapping, accepted = features.mapping, target.parameters
    passed: dict[str, Any] = {}
    for name, parameter in features.parameters.items():
        entry = mapping.parameters.get(name) or SAME_NAME
        if entry.dropped:
            continue
        value, to = features.argument(name), target_name(mapping, name, source, target)
        if entry.value:
            # An argument that the translation cannot read goes through as it is, for the target to refuse.
            with suppress(Undefined):
                value = entry.value(features)
        counterpart = accepted.get(to, parameter)
        if parameter.required or counterpart.required or not _same(value, counterpart.default):
            passed[to] = value
    for name, added in mapping.adds.items():
        try:
            value = added.value(features)
        except Undefined:
            value = UNKNOWN if UNKNOWN in features.given.values() else OMITTED
        if name not in accepted or accepted[name].required or not _same(value, accepted[name].default):
            passed[name] = value
    passed = {name: value for name, value in passed.items() if value is not OMITTED}
    call = target.build(str(mapping.target), passed)
    return _with_keywords(call, {name: value for name, value in passed.items() if name not in accepted})


def _same(value: Any, default: Any) -> bool:
    return type(value) is type(default) and value == default


def _with_keywords(call: Call, keywords: dict[str, Any]) -> Call:
    """Arguments that the target lacks are passed all the same, so that its refusal is measured."""
    if call.init is None:
        return replace(call, call=Arguments(call.call.args, call.call.kwargs | keywords))
    return replace(call, init=Arguments(call.init.args, call.init.kwargs | keywords))
