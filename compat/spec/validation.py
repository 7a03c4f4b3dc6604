"""Finds the faults of a spec that its schema cannot see: names that stand for nothing."""

import fnmatch
from collections.abc import Collection, Iterable

from compat.errors import suggestion
from compat.oracle import ELEMENT_FEATURES, ORACLES, parameter_names, variation_names
from compat.spec.calls import Signature
from compat.spec.expression import Expression
from compat.spec.features import CASE_FEATURES, SUFFIXES
from compat.spec.functions import RANDOM_FUNCTIONS
from compat.spec.model import Mapping, Operator, Rule
from compat.spec.yaml_file import Place


def validate(mappings: list[Mapping], source: dict[str, Signature], target: dict[str, Signature]) -> None:
    """Operators whose signatures are not known yet are checked once their framework has started."""
    operators = {mapping.operator.name: mapping.operator for mapping in mappings}
    for mapping in mappings:
        for rule in (*mapping.rules.values(), *mapping.operator.faults.values()):
            if not rule.kinds and rule.role != "unavailable":
                raise (rule.place / "kind").error("name at least one kind.")
            _check_beside(rule, mapping.operator)
            _check_as_if(rule, mapping.operator)
    for operator in operators.values():
        if operator.oracle and operator.oracle not in ORACLES:
            hint = suggestion(operator.oracle, ORACLES)
            raise (operator.place / "oracle").error(f"there is no oracle {operator.oracle}.{hint}")
        if not all(api in source for api in operator.apis):
            continue
        parameters = {name for api in operator.apis for name in source[api].parameters}
        known = _feature_names(operator, parameters)
        _check_names(operator.written, known | {*operator.domain, *RANDOM_FUNCTIONS})
        _check_names(((e, rule.place) for rule in operator.faults.values() for e in rule.expressions), known)
        for mapping in mappings:
            if mapping.operator is operator:
                rules = [(each, rule.place) for rule in mapping.rules.values() for each in rule.expressions]
                _check_parameters(mapping, parameters, target.get(mapping.target or ""))
                _check_names(mapping.written + rules, known | set(mapping.features))


def check_scopes(rules: Iterable[Rule], modes: Collection[str], apis: Collection[str]) -> None:
    """A misspelt scope would turn the rule off, and an audit that runs nothing would say `same`."""
    for rule in rules:
        for mode in rule.modes or ():
            if mode not in modes:
                hint = suggestion(mode, modes) or f" The modes are {', '.join(modes)}."
                raise (rule.place / "modes").error(f"there is no mode {mode}.{hint}")
        for glob in rule.only or ():
            if not fnmatch.filter(apis, glob):
                hint = " Write the full name, or start with *."
                raise (rule.place / "only").error(f"no API matches {glob}.{suggestion(glob, apis) or hint}")


def _check_beside(rule: Rule, operator: Operator) -> None:
    place = rule.place / "beside"
    if rule.beside and (rule.role == "fault" or not {*rule.kinds} <= {"values", "gradient"}):
        raise place.error("only a target's rule for values or gradients can hold beside a fault.")
    for name in rule.beside or ():
        if name not in operator.faults:
            raise place.error(f"there is no fault {name}.{suggestion(name, operator.faults)}")


def _check_as_if(rule: Rule, operator: Operator) -> None:
    place = rule.place / "as_if"
    if rule.as_if and (rule.role == "fault" or not operator.oracle):
        raise place.error("only a target's rule for an operator with an oracle can have it.")
    if rule.as_if and operator.oracle in ORACLES:
        known = parameter_names(operator.oracle) + variation_names(operator.oracle)
        for name in sorted(rule.as_if.keys() - known):
            raise place.error(f"the oracle has no parameter {name}.{suggestion(name, known)}")


def _feature_names(operator: Operator, parameters: set[str]) -> set[str]:
    fixed = {name for constants in operator.apis.values() for name in constants}
    suffixed = {name + suffix for name in parameters for suffix in SUFFIXES}
    own = {*operator.constants, *operator.version_features, *operator.features}
    return {*parameters, *suffixed, *fixed, *own, *CASE_FEATURES, *ELEMENT_FEATURES}


def _check_names(written: Iterable[tuple[Expression, Place]], known: set[str]) -> None:
    for expression, place in written:
        for name in sorted(expression.names - known):
            raise place.error(f"there is no feature {name}.{suggestion(name, known)}")


def _check_parameters(mapping: Mapping, parameters: set[str], target: Signature | None) -> None:
    for name, entry in mapping.parameters.items():
        place = mapping.parameter_places[name]
        if name not in parameters and name not in mapping.operator.constants:
            raise place.error(f"{mapping.source} has no parameter {name}.{suggestion(name, parameters)}")
        if target and entry and entry.to and entry.to not in target.parameters:
            hint = suggestion(entry.to, target.parameters)
            raise place.error(f"{mapping.target} has no parameter {entry.to}.{hint}")
