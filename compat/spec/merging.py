"""Folds a spec file and the fragments that it includes into an operator or a mapping."""

from collections.abc import Callable
from typing import Any, TypeVar

from compat.errors import suggestion
from compat.spec.expression import expression
from compat.spec.model import Mapping, Operator, Role, Rule
from compat.spec.schema import LimitEntry, OperatorSpec, RuleEntry, Terms
from compat.spec.yaml_file import Place

Fragment = TypeVar("Fragment", Terms, OperatorSpec)
Include = Callable[[str, Place, type[Fragment]], tuple[Fragment, Place]]
MAX_INCLUDE_DEPTH = 8


def flatten(
    spec: Fragment, place: Place, include: Include[Fragment], depth: int = 0
) -> list[tuple[Any, Place]]:
    """The included fragments in order, then the spec itself, so that the later overrides the earlier."""
    if depth > MAX_INCLUDE_DEPTH:
        raise (place / "include").error("these files include each other without end.")
    model: Any = Terms if isinstance(spec, Terms) else OperatorSpec
    layers: list[tuple[Any, Place]] = []
    for name in spec.include:
        layers += flatten(*include(name, place / "include", model), include, depth + 1)
    return [*layers, (spec, place)]


def make_rule(rule_id: str, role: Role, entry: RuleEntry, place: Place) -> Rule:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in entry
    }
    kinds = fields.pop("kind", ("refuses",) if role == "limit" else ())
    if isinstance(entry, LimitEntry):
        fields["when"] = expression(f"not ({entry.holds.text})")
    return Rule(rule_id, role, kinds, place=place, **fields)


def add_to_operator(operator: Operator, spec: OperatorSpec, place: Place) -> None:
    operator.title = spec.title or operator.title
    operator.oracle = spec.oracle or operator.oracle
    operator.unsafe = spec.unsafe or operator.unsafe
    operator.gradients = spec.gradients or operator.gradients
    for name in ("apis", "constants", "version_features", "features", "refuses", "domain", "tensors"):
        getattr(operator, name).update(getattr(spec, name))
    for rule_id, entry in spec.faults.items():
        operator.faults[rule_id] = make_rule(rule_id, "fault", entry, place / "faults" / rule_id)
    operator.examples += [(each, place / "examples" / at) for at, each in enumerate(spec.examples)]
    for section in ("features", "refuses"):
        operator.written += [(each, place / section / name) for name, each in getattr(spec, section).items()]
    operator.written += [(spec.unsafe, place / "unsafe")] if spec.unsafe else []
    for name, factor in spec.domain.items():
        operator.written += [(each, place / "domain" / name) for each in factor.expressions]
    for name, tensor in spec.tensors.items():
        operator.written += [(each, place / "tensors" / name) for _, each in tensor]


def add_to_mapping(mapping: Mapping, terms: Terms, place: Place) -> None:
    for rule_id in terms.without:
        if not mapping.rules.pop(rule_id, None):
            raise (place / "without").error(
                f"there is no rule {rule_id}.{suggestion(rule_id, mapping.rules)}"
            )
    mapping.adds.update(terms.adds)
    mapping.features.update(terms.features)
    mapping.examples += [(each, place / "examples" / at) for at, each in enumerate(terms.examples)]
    mapping.written += [(each, place / "features" / name) for name, each in terms.features.items()]
    mapping.written += [(each.value, place / "adds" / name) for name, each in terms.adds.items()]
    for fault, condition in terms.shares.items():
        if fault not in (faults := mapping.operator.faults):
            raise (place / "shares" / fault).error(f"there is no fault {fault}.{suggestion(fault, faults)}")
        mapping.shares[fault] = condition
        mapping.written.append((condition, place / "shares" / fault))
    _add_implicit_limits(mapping, terms, place)
    sections: dict[str, Role] = {
        "requires": "limit",
        "differences": "difference",
        "unavailable": "unavailable",
    }
    for section, role in sections.items():
        for rule_id, entry in getattr(terms, section).items():
            mapping.written_rules.append(rule := make_rule(rule_id, role, entry, place / section / rule_id))
            if rule.is_for(mapping):
                mapping.rules[rule_id] = rule


def _add_implicit_limits(mapping: Mapping, terms: Terms, place: Place) -> None:
    def limit(rule_id: str, holds: str, note: str, words: str, at: Place) -> None:
        condition = {"when": expression(f"not ({holds})"), "holds": expression(holds)}
        mapping.rules[rule_id] = Rule(
            rule_id,
            "limit",
            ("refuses",),
            note,
            at,
            words=words,
            implicit=True,
            **condition,  # type: ignore[arg-type]
        )

    if terms.ranks is not None:
        mapping.ranks, listed = terms.ranks, _alternatives(terms.ranks)
        note = f"The input must have {listed} dimensions."
        limit("rank", f"rank in {terms.ranks}", note, f"the input has {listed} dimensions", place / "ranks")
    if terms.dtypes is not None:
        mapping.dtypes, listed = terms.dtypes, _alternatives(terms.dtypes)
        note = f"The input must be {listed}."
        limit("dtype", f"dtype in {terms.dtypes}", note, f"the input is {listed}", place / "dtypes")
    for name, entry in terms.parameters.items():
        at, rule_id = place / "parameters" / name, f"no-{name.strip('_').replace('_', '-')}"
        if not name.isidentifier():
            raise at.error(f"{name!r} is not the name of a parameter.")
        mapping.parameters[name], mapping.parameter_places[name] = entry, at
        mapping.rules.pop(rule_id, None)
        if entry is None:
            words = f"{name} is left at its default"
            limit(rule_id, f"{name} == {name}_default", f"There is no {name} parameter.", words, at)
        elif entry.value:
            mapping.written.append((entry.value, at))


def _alternatives(items: list[Any]) -> str:
    *leading, last = map(str, items or ["no"])
    return f"{', '.join(leading)} or {last}" if leading else last
