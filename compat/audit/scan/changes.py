"""Assignments to attributes, which change a module or a setting after the code that made it has run."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from compat.audit.scan.evaluate import OPAQUE, name_pattern
from compat.audit.scan.files import display
from compat.audit.scan.index import Index
from compat.audit.scan.names import Instance, Resolver
from compat.audit.scan.scopes import A_MODULE, ANYTHING, Owner, Place, Scope
from compat.audit.scan.source import Source
from compat.audit.scan.uses import Change, Use
from compat.audit.scan.values import Module, Named, Option, Unknown, is_literal
from compat.audit.scan.writes import Write


@dataclass(frozen=True)
class Built:
    """What a call of `by` returned."""

    by: Any


class ChangeFinder(Resolver):
    """Unlike a plain resolver, it remembers which call made a value."""

    def changes(self, source: Source, index: Index) -> Iterator[Change]:
        self.enter(index)
        for write in index.writes:
            if owners := self._reached(write):
                where = str(source.location(display(index.module.path), write.line))
                for name in self._names(write):
                    yield Change(name, where, frozenset(owners), self._assigned(write, name))

    def _call(self, node: ast.Call, place: Place) -> list[Option]:
        if (known := super()._call(node, place)) != [OPAQUE]:
            return known
        return [each._replace(value=Built(each.value)) for each in self.evaluate(node.func, place)]

    def _reached(self, write: Write) -> set[Owner]:
        if write.receiver is None:
            return {A_MODULE}
        if isinstance(write.receiver, ast.expr):
            options = self.evaluate(write.receiver, write.place)
            unseen = {ANYTHING} if any(each.assumptions for each in options) else set()
            return unseen.union(*(self._owners(each.value) for each in options))
        cls = write.receiver
        if not isinstance(write.name, str):
            return self._lineage(cls)
        # Within one file, the resolver itself sees what a class and its subclasses set.
        bases = list(self.ancestors(cls))
        owners = {each.key for each in bases if isinstance(each, Scope) and each.path != cls.path}
        if write.place.scope is not cls:
            owners |= {each.mention for each in bases if isinstance(each, Named) and each.mention}
            owners |= {cls.key_as_base} if write.name in cls.bindings else set()
        return owners

    def _owners(self, receiver: Any) -> set[Owner]:
        match receiver:
            case Instance(cls) | Built(Scope(kind="class") as cls):
                return self._lineage(cls)
            case Built(Named(mention=mention)) if mention:
                return {mention}
            case Built(Named(name)) if name.rpartition(".")[2][:1].isupper():  # a library's class
                return set()
            case Module():
                return {A_MODULE}
            case Named() | None:
                return set()
        return {ANYTHING}

    def _lineage(self, cls: Scope) -> set[Owner]:
        keys = (each.key if isinstance(each, Scope) else each.mention for each in self.ancestors(cls))
        return set(filter(None, keys))

    def _names(self, write: Write) -> set[str]:
        if isinstance(write.name, str):
            return {write.name}
        spelled = (each.value for each in self.evaluate(write.name, write.place))
        return {each if isinstance(each, str) else name_pattern(write.name) for each in spelled}

    def _assigned(self, write: Write, name: str) -> tuple[Any, ...]:
        options = self.evaluate(write.value, write.place) if write.value else [OPAQUE]
        values = [each.value if is_literal(each.value) else Unknown(name) for each in options]
        values += [Unknown(name)] * any(each.assumptions for each in options)
        return tuple({repr(value): value for value in values}.values())


def doubt_changed_reads(uses: list[Use], changes: list[Change]) -> None:
    """A value that other code may replace is only assumed."""
    for use in uses:
        assumed = {
            f"{name} is not changed by {change.where}"
            for owner, name in use.reads
            for change in changes
            if (owner in change.owners and fnmatchcase(name, change.name))
            or (name == change.name and ANYTHING in change.owners and owner != A_MODULE)
        }
        if assumed:
            use.calls = [call._replace(assumptions=call.assumptions | assumed) for call in use.calls]
            use.unassumed = use.unread
