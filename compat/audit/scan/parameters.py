"""What a function's parameter is worth: its default, and what the callers in the same file pass."""

import ast
from collections.abc import Iterable

from compat.audit.scan.evaluate import MORE, NOTHING_KNOWN, OPAQUE, Evaluator
from compat.audit.scan.scopes import Place, Scope
from compat.audit.scan.values import Option, Unknown, given

MAX_IN_STEP = 6  # with more callers, values are no longer paired with those of the other parameters

Caller = tuple[ast.Call, Place, int]  # the number tells how many leading arguments are only `self`


def parameter_values(
    evaluator: Evaluator, name: str, function: Scope, callers: Iterable[Caller]
) -> list[Option]:
    """Each value is an assumption, since callers elsewhere may pass anything."""
    defaults = _defaults(evaluator, name, function)
    results = given(defaults, Option(None, frozenset({(function, -1)})))
    for way, caller in enumerate(callers):
        passed = [
            option._replace(value=NOTHING_KNOWN)
            if isinstance(option.value, Unknown)
            else option._replace(
                assumptions=option.assumptions | {f"{name} is as this file's callers pass it"}
            )
            for option in _passed(evaluator, name, function, caller)
        ]
        results += given(passed or defaults or [OPAQUE], Option(None, frozenset({(function, way)})))
    if len(results) > MAX_IN_STEP:
        distinct = {repr(option.value): option for option in reversed(results)}
        results = [
            option._replace(choices=frozenset({((function, name), way)}))
            for way, option in enumerate(reversed(distinct.values()))
        ]
    return results or [OPAQUE]


def _defaults(evaluator: Evaluator, name: str, function: Scope) -> list[Option]:
    parameters = function.parameters
    assert parameters and function.defined_at
    positional = reversed(parameters.posonlyargs + parameters.args)
    for parameter, default in (
        *zip(positional, reversed(parameters.defaults), strict=False),
        *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
    ):
        if default and parameter.arg == name:
            assumed = Option(None, assumptions=frozenset({f"{name}={ast.unparse(default)}, its default"}))
            return given(evaluator.evaluate(default, function.defined_at), assumed)
    return []


def _passed(evaluator: Evaluator, name: str, function: Scope, caller: Caller) -> list[Option]:
    """Empty if the call does not visibly give this parameter."""
    call, place, explicit_self = caller
    parameters = function.parameters
    assert parameters
    positional = [each.arg for each in parameters.posonlyargs + parameters.args][bool(function.owner) :]
    if parameters.vararg and name == parameters.vararg.arg:
        rest = explicit_self + len(positional)
        return [
            o._replace(value=o.value[1].get(MORE, o.value[0][rest:]))
            for o in evaluator.arguments(call, place)
        ]
    if parameters.kwarg and name == parameters.kwarg.arg:
        taken = {*positional, *(each.arg for each in parameters.kwonlyargs)}
        return [
            option._replace(value={key: value for key, value in option.value[1].items() if key not in taken})
            for option in evaluator.arguments(call, place)
        ]
    for parameter, node in zip(positional, call.args[explicit_self:], strict=False):
        if isinstance(node, ast.Starred):
            return [OPAQUE]
        if parameter == name:
            return evaluator.evaluate(node, place)
    for keyword in call.keywords:
        if keyword.arg == name:
            return evaluator.evaluate(keyword.value, place)
    return [
        option._replace(value=option.value[name])
        for keyword in call.keywords
        if keyword.arg is None
        for option in evaluator.evaluate(keyword.value, place)
        if isinstance(option.value, dict) and name in option.value
    ]
