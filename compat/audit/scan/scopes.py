"""Scopes, the assignments in them, and which assignments can reach a use."""

from __future__ import annotations

import ast
from bisect import bisect_left
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

Choice = tuple[Any, int]  # a point where the program can go several ways, and the way taken
# Whose attribute it is: a class by its file and name, a module of an API by its mention, or one of these.
Owner = tuple[Any, ...]
A_MODULE, ANYTHING = ("a Python module",), ("anything",)


class Read(NamedTuple):
    """An attribute or a global that a value came from. It travels with the value as a choice of one way."""

    owner: Owner
    name: str


@dataclass(eq=False, repr=False, slots=True)
class Block:
    """Statements that run together: a body, or one way of a fork (`if`, `try`, a loop)."""

    parent: Block | None = None
    fork: list[Block] = field(default_factory=list)  # every way, this one included
    is_loop: bool = False
    leaves: bool = False  # it ends in return or raise
    start: int = 0
    end: int = 0

    def chain(self) -> list[Block]:
        blocks, block = [self], self
        while block.parent:
            blocks.append(block := block.parent)
        return blocks

    def choices(self) -> set[Choice]:
        """The ways taken to get here. In a loop, each round can take another, so those say nothing."""
        taken: set[Choice] = set()
        for block in reversed(self.chain()):
            if block.is_loop:
                break
            if block.fork:
                taken.add((block.fork[0], block.fork.index(block)))
        return taken


class Place(NamedTuple):
    scope: Scope
    block: Block
    order: int  # rises from one statement to the next


class Binding(NamedTuple):
    """`what` is an expression (value, element), a dotted name (import), a Scope, or a parameter's name."""

    kind: Literal["value", "element", "import", "scope", "parameter", "unknown"]
    what: Any
    place: Place


@dataclass(eq=False, repr=False, slots=True)
class Scope:
    kind: Literal["module", "class", "function", "comprehension"]
    name: str
    path: Path
    defined_at: Place | None = None
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    outer_names: dict[str, Scope] = field(default_factory=dict)  # declared global or nonlocal
    set_elsewhere: dict[str, list[Binding]] = field(default_factory=dict)  # by a function, or as self.name
    star_imports: list[str] = field(default_factory=list)
    bases: list[ast.expr] = field(default_factory=list)
    fields: set[str] = field(default_factory=set)  # of a dataclass or its like, whose callers can set them
    parameters: ast.arguments | None = None
    owner: Scope | None = None  # of a method that takes self or cls: its class
    body: Block = field(default_factory=Block)

    @property
    def parent(self) -> Scope | None:
        return self.defined_at.scope if self.defined_at else None

    @property
    def key(self) -> Owner:
        return self.path, self.name

    @property
    def key_as_base(self) -> Owner:
        """For a subclass in another file, from which this class's methods are hidden."""
        return *self.key, "base"

    def end(self) -> Place:
        return Place(self, self.body, 2**62)


def reaching(bindings: list[Binding], use: Place) -> tuple[list[tuple[Binding, set[Choice]]], bool]:
    """The bindings whose value a use can see, each with the ways that must be taken for that.

    The second result tells whether one of them is sure to have run.
    """
    if not bindings:
        return [], False
    last = bindings[-1].place
    if last.block is use.scope.body and last.order < use.order:  # most names are set once, in no fork
        return [(bindings[-1], set())], True
    around_use = use.block.chain()
    after = bisect_left(bindings, use.order, key=lambda binding: binding.place.order)
    found: list[tuple[Binding, set[Choice]]] = []
    settled: set[Block] = set()  # blocks that are sure to overwrite whatever came before
    avoided: set[Choice] = set()
    sure_since = -1
    for position in range(after - 1, -1, -1):
        binding = bindings[position]
        apart = [block for block in binding.place.block.chain() if block not in around_use]
        if apart and any(way in around_use for way in apart[-1].fork):
            continue  # the use is on another way of the same fork
        if any(block in settled or block.leaves for block in apart):
            continue
        own = binding.place.block.choices()
        found.append((binding, own | {way for way in avoided if all(way[0] is not p for p, _ in own)}))
        block = binding.place.block
        settled.add(block)
        while block not in around_use and block.parent and all(b in settled or b.leaves for b in block.fork):
            settled.add(block := block.parent)
        if block in around_use:
            sure_since = binding.place.order
            break
        if len(block.fork) == 2 and block.parent in around_use and not any(b.is_loop for b in block.chain()):
            avoided.add((block.fork[0], 1 - block.fork.index(block)))
    seen = {id(binding) for binding, _ in found}
    for loop in around_use:
        if loop.is_loop and sure_since < loop.start:  # an earlier round can have set it
            inside = (b for b in bindings if loop.start <= b.place.order <= loop.end and id(b) not in seen)
            found += [(binding, set()) for binding in inside]
    return sorted(found, key=lambda each: each[0].place.order), sure_since >= 0
