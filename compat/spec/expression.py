"""The condition language: a subset of Python expressions, interpreted from the syntax tree.

A value that cannot be known, or a calculation that has no result, raises `Undefined`. `and` and `or`
still give an answer where the other operand settles it, so a condition is true, false or unknown.
"""

import ast
import math
import operator
from collections.abc import Callable
from functools import cache
from itertools import repeat
from typing import Any, Protocol

import numpy as np

from compat.errors import suggestion
from compat.spec.functions import FUNCTIONS, RANDOM_FUNCTIONS, SEQUENCES, elementwise, pairwise, truth
from compat.spec.operators import GUARDED, OPERATORS, WHOLE_OPERATORS, bounded

MAX_LENGTH = 1000
MAX_STEPS = 2000  # a chain of comparisons repeats its middle, so nesting can multiply them
OMITTED = type("Omitted", (), {"__repr__": lambda self: "default", "__reduce__": lambda self: "OMITTED"})()
CONSTANTS = {"inf": math.inf, "nan": math.nan, "default": OMITTED}


class Undefined(Exception):
    pass


class Scope(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


Compiled = Callable[[Scope], Any]


NO_RESULT = (ArithmeticError, TypeError, ValueError, LookupError, RecursionError)
UNKNOWABLE = (Undefined, *NO_RESULT)


class Expression:
    def __init__(self, text: str) -> None:
        """Raises ValueError for text outside the language."""
        if len(text) > MAX_LENGTH:
            raise ValueError(f"an expression is limited to {MAX_LENGTH} characters")
        self.text = " ".join(text.split())
        self.names: set[str] = set()
        self._steps = 0
        try:
            tree = ast.parse(self.text, mode="eval").body
            if "#" in self.text and self.text.count("#") > ast.unparse(tree).count("#"):
                raise SyntaxError("a comment would hide the lines after it; put it above the key")
            self.compiled = self._compile(tree)
        except (SyntaxError, RecursionError, MemoryError) as error:
            raise ValueError(
                f"cannot read {self.text!r}: {getattr(error, 'msg', 'nested too deeply')}"
            ) from None

    def __call__(self, scope: Scope) -> Any:
        try:
            return self.compiled(scope)
        except NO_RESULT as error:
            raise Undefined(str(error)) from None

    def holds(self, scope: Scope) -> bool | None:
        """True, False, or None for unknown. A mask counts as true if it is true anywhere."""
        try:
            result = self.compiled(scope)
            if result is True or result is False:
                return result
            result = truth(result)
        except UNKNOWABLE:
            return None
        return bool(result.any()) if isinstance(result, np.ndarray) else result

    def _compile(self, node: ast.expr) -> Compiled:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise RecursionError
        match node:
            case ast.Constant(value=None | int() | float() | str() as value):
                return lambda scope: value
            case ast.Name(id=name) if name in CONSTANTS:
                return lambda scope: CONSTANTS[name]
            case ast.Name(id=name):
                self.names.add(name)
                return operator.itemgetter(name)
            case ast.Tuple(elts=items) | ast.List(elts=items):
                build = self._sequence(items, tuple if isinstance(node, ast.Tuple) else list)
                if _is_constant(node):
                    constant = build({})
                    return lambda scope: constant
                return lambda scope: bounded(build(scope))
            case ast.BoolOp(op=op, values=values):
                return _logic([self._compile(value) for value in values], isinstance(op, ast.Or))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                inner = self._compile(operand)
                return lambda scope: truth(inner(scope)) ^ True
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                inner, negate = self._compile(operand), elementwise(operator.neg)
                return lambda scope: negate(inner(scope))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
                return self._operation(op, left, right)
            case ast.Compare(left=left, ops=ops, comparators=rest):
                pairs = zip(ops, [left, *rest], rest, strict=False)
                links = [self._operation(op, a, b) for op, a, b in pairs]
                return links[0] if len(links) == 1 else _logic(links, False)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                condition, then, otherwise = map(self._compile, (test, body, orelse))
                return lambda scope: then(scope) if truth(condition(scope)) else otherwise(scope)
            case ast.Subscript(value=sequence, slice=index):
                return self._binary(lambda items, at: tuple(items)[at], sequence, index)
            case ast.Slice(lower=lower, upper=upper, step=None):
                ends = (lower or ast.Constant(None), upper or ast.Constant(None))
                return self._binary(slice, *ends)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args)
        raise ValueError(f"{ast.unparse(node)!r} is not part of the condition language")

    def _operation(self, op: ast.AST, left: ast.expr, right: ast.expr) -> Compiled:
        """These take most of a run's own time, and most of them have a number or a word on the right."""
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.List):
            right = ast.Tuple(right.elts)
        if type(op) in WHOLE_OPERATORS:
            return self._binary(WHOLE_OPERATORS[type(op)], left, right)
        function = OPERATORS[type(op)]
        if not isinstance(right, ast.Constant):
            return self._binary(pairwise(function), left, right)
        first, constant = self._compile(left), self._compile(right)({})
        constants = repeat(constant)

        def apply(scope: Scope) -> Any:
            value = first(scope)
            return (
                tuple(map(function, value, constants))
                if type(value) in SEQUENCES
                else function(value, constant)
            )

        return apply

    def _binary(self, function: Callable[[Any, Any], Any], left: ast.expr, right: ast.expr) -> Compiled:
        first, second = self._compile(left), self._compile(right)
        if _is_constant(right):
            constant = second({})
            return lambda scope: function(first(scope), constant)
        return lambda scope: function(first(scope), second(scope))

    def _sequence(self, items: list[ast.expr], kind: type) -> Compiled:
        parts = [
            (True, self._compile(item.value))
            if isinstance(item, ast.Starred)
            else (False, self._compile(item))
            for item in items
        ]

        def build(scope: Scope) -> Any:
            values: list[Any] = []
            for many, part in parts:
                if many:
                    values.extend(part(scope))
                else:
                    values.append(part(scope))
            return kind(values)

        return build

    def _call(self, name: str, args: list[ast.expr]) -> Compiled:
        if name in RANDOM_FUNCTIONS:
            self.names.add(name)
            arguments = self._sequence(args, tuple)
            return lambda scope: scope[name](*arguments(scope))
        if name not in FUNCTIONS:
            raise ValueError(f"there is no function {name}.{suggestion(name, FUNCTIONS)}".rstrip("."))
        function = GUARDED.get(name) or FUNCTIONS[name]
        if len(args) > 2 or any(isinstance(each, ast.Starred) for each in args) or not args:
            arguments = self._sequence(args, tuple)
            return lambda scope: function(*arguments(scope))
        if len(args) == 2:
            return self._binary(function, *args)
        only = self._compile(args[0])
        return lambda scope: function(only(scope))


def _is_constant(node: ast.expr) -> bool:
    """Such a value can be made once. A list cannot, since its reader may change it."""
    match node:
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float())) | ast.Constant():
            return True
        case ast.Tuple(elts=items):
            return all(map(_is_constant, items))
    return False


def _logic(operands: list[Compiled], settles: bool) -> Compiled:
    """`or` is settled by a true operand and `and` by a false one, whatever the others are."""
    combine = operator.or_ if settles else operator.and_
    neutral = not settles

    def evaluate(scope: Scope) -> Any:
        result: Any = neutral
        unknown = None
        for operand in operands:
            try:
                value = operand(scope)
                if value is neutral:
                    continue
                if value is not settles:
                    value = truth(value)
            except UNKNOWABLE as error:
                unknown = str(error)
                continue
            if value is settles:
                return settles
            result = combine(result, value)
        if unknown is not None and not (isinstance(result, np.ndarray) and (result == settles).all()):
            raise Undefined(unknown)
        return result

    return evaluate


@cache
def expression(text: str) -> Expression:
    return Expression(text)
