"""Assignments that reach further than a name of their own scope."""

import ast
from typing import NamedTuple

from compat.audit.scan.scopes import Binding, Place, Scope


class Write(NamedTuple):
    """An assignment to an attribute. The receiver is a class for `self`, and None for an imported name."""

    receiver: ast.expr | Scope | None
    name: str | ast.expr  # an expression in `setattr`
    value: ast.expr | None
    place: Place
    line: int


def spread_alteration(container: ast.Name, place: Place) -> list[Write]:
    """A list or dict that is changed in place changes in an outer scope too, and under its other names."""
    writes = []
    seen: set[tuple[str, Scope]] = set()
    waiting = [(container.id, place.scope)]
    while waiting:
        name, scope = waiting.pop()
        if not (home := _home(name, scope)) or (name, home) in seen:
            continue
        if seen or home is not scope:
            home.set_elsewhere.setdefault(name, []).append(Binding("unknown", None, place))
        seen.add((name, home))
        for kind, origin, at in home.bindings[name]:
            if kind == "import":
                writes.append(Write(None, origin.rpartition(".")[2], None, place, container.lineno))
            elif kind == "value" and type(origin) is ast.Attribute:
                writes.append(Write(origin.value, origin.attr, None, at, container.lineno))
            elif kind == "value" and type(origin) is ast.Name:
                waiting.append((origin.id, home))
            elif kind == "value" and type(origin) is ast.Subscript and type(origin.value) is ast.Name:
                waiting.append((origin.value.id, home))
    return writes


def _home(name: str, start: Scope) -> Scope | None:
    scope: Scope | None = start
    while scope:
        is_visible = scope is start or scope.kind != "class"
        if is_visible and any(each.kind != "unknown" for each in scope.bindings.get(name, ())):
            return scope
        scope = scope.parent
    return None
