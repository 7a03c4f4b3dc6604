"""What an expression can be worth: literals, unknowns, formulas over unknowns, and things to call."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from compat.audit.scan.scopes import Choice

MAX_OPTIONS = 48  # an expression with more possible values counts as unknown
MAX_MAGNITUDE = 2**63
MAX_LENGTH = 256


@dataclass(frozen=True)
class Unknown:
    """A value that the source does not tell. Two with the same text stand for the same value."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Formula:
    """Arithmetic on unknowns, kept so that `k` and `k // 2` stay in step when values are tried."""

    function: str  # a key of FUNCTIONS
    operands: tuple[Any, ...]

    def __repr__(self) -> str:
        if self.function.isidentifier():
            return f"{self.function}({', '.join(map(repr, self.operands))})"
        parts = [f"({each!r})" if isinstance(each, Formula) else repr(each) for each in self.operands]
        return f" {self.function} ".join(parts)


Mention = tuple[Path, int, int]  # where an API is named: file, line, column


@dataclass(frozen=True)
class Named:
    """Something imported from outside the code base, with the arguments that `partial` has bound."""

    name: str
    mention: Mention | None = None
    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Module:
    path: Path  # a file of the code base, or a package's folder


class Option(NamedTuple):
    """One value that an expression can have, the ways that lead to it, and what is assumed for it."""

    value: Any
    choices: frozenset[Choice] = frozenset()
    assumptions: frozenset[str] = frozenset()

    def given(self, other: Option) -> Option | None:
        """This value, on the ways of `other` too; None if the two cannot happen together."""
        if not (other.choices or other.assumptions):
            return self
        choices = self.choices | other.choices
        if len({point for point, _ in choices}) < len(choices):
            return None
        return Option(self.value, choices, self.assumptions | other.assumptions)


def given(options: Iterable[Option], condition: Option) -> list[Option]:
    return [joined for option in options if (joined := option.given(condition))]


def one_of(point: Any, values: Iterable[Any]) -> list[Option]:
    return [Option(value, frozenset({(point, way)})) for way, value in enumerate(values)]


def combinations(parts: Sequence[list[Option]], fallbacks: Callable[[int], Any]) -> list[Option]:
    """Tuples with one value of each part. A part that would make too many gives its fallback."""
    combined = [Option(())]
    for position, options in enumerate(parts):
        longer = [
            Option((*sofar.value, option.value), joined.choices, joined.assumptions)
            for sofar in combined
            for option in options
            if (joined := sofar.given(option))
        ]
        if not 0 < len(longer) <= MAX_OPTIONS:
            longer = [sofar._replace(value=(*sofar.value, fallbacks(position))) for sofar in combined]
        combined = longer
    return combined


def _repeat(count: int) -> Callable[[Any], tuple[Any, ...]]:
    return lambda value: tuple(value) if isinstance(value, tuple | list) else (value,) * count


OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.LShift: "<<", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv,
    "%": operator.mod, "**": operator.pow, "<<": operator.lshift, "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "int": int, "float": float, "bool": bool, "abs": abs, "round": round, "min": min, "max": max,
    "ceil": math.ceil, "floor": math.floor, "sqrt": math.sqrt,
    "len": len, "tuple": tuple, "list": list,
    "range": lambda *bounds: tuple(range(*bounds)[: MAX_LENGTH + 1]),
    "_single": _repeat(1), "_pair": _repeat(2), "_triple": _repeat(3),
}  # fmt: skip
ON_SEQUENCES = {"+", "*", "len", "tuple", "list", "_single", "_pair", "_triple"}
NOT_ON_UNKNOWNS = {"len", "tuple", "list", "range", "_single", "_pair", "_triple"}
FAILURES = (ArithmeticError, LookupError, TypeError, ValueError)


def apply(function: str, operands: Sequence[Any]) -> Any:
    """The result, or a Formula if an operand is unknown. Raises one of FAILURES if there is neither."""
    operands = [Unknown(each.name) if isinstance(each, Named) else each for each in operands]
    if any(isinstance(each, Unknown | Formula) for each in operands):
        is_scalar = all(isinstance(each, Unknown | Formula | int | float) for each in operands)
        takes_sequence = function in NOT_ON_UNKNOWNS or (function in ("min", "max") and len(operands) == 1)
        if takes_sequence or not is_scalar or len(repr(operands)) > MAX_LENGTH:
            raise TypeError(function)
        return Formula(function, tuple(operands))
    if function not in ON_SEQUENCES and not is_literal(tuple(operands)):
        raise TypeError(function)
    # The audited code must not be able to make the audit compute 9**9**9 or [0] * 10**12.
    largest = max((abs(each) for each in operands if isinstance(each, int)), default=0)
    repeats = function == "*" and any(isinstance(each, str | tuple | list) for each in operands)
    if (repeats or function in ("**", "<<", "round")) and largest > MAX_LENGTH:
        raise OverflowError(function)
    if function == "%" and isinstance(operands[0], str):
        raise TypeError(function)
    result = FUNCTIONS[function](*operands)
    if isinstance(result, complex) or (isinstance(result, int) and abs(result) > MAX_MAGNITUDE):
        raise OverflowError(function)
    return bounded(result)


def bounded(value: Any) -> Any:
    if isinstance(value, str) and len(value) > MAX_LENGTH:
        raise OverflowError("too long")
    if any(count >= MAX_LENGTH for count, _ in enumerate(leaves(value))):
        raise OverflowError("too long")
    return value


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | list | dict) and value:
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    elif isinstance(value, Formula):
        yield from leaves(value.operands)
    else:
        yield value


def common_length(values: Iterable[Any]) -> int:
    """0 unless all are sequences of one length."""
    lengths = {len(each) if isinstance(each, tuple | list) else 0 for each in values}
    return lengths.pop() if len(lengths) == 1 else 0


def is_literal(value: Any) -> bool:
    return all(leaf is None or isinstance(leaf, int | float | str | tuple | list) for leaf in leaves(value))


def unknowns(value: Any) -> list[Unknown]:
    return list(dict.fromkeys(leaf for leaf in leaves(value) if isinstance(leaf, Unknown)))


def substitute(value: Any, tried: Mapping[Unknown, Any]) -> Any:
    """The value with something in place of each unknown. Raises one of FAILURES if that makes no sense."""
    if isinstance(value, Unknown):
        return tried[value]
    if isinstance(value, Formula):
        return apply(value.function, substitute(value.operands, tried))
    if isinstance(value, tuple | list):
        return type(value)(substitute(part, tried) for part in value)
    return value


def substitute_names(value: Any, names: Mapping[Unknown, Unknown]) -> Any:
    """The value with its unknowns renamed, and nothing calculated."""
    if isinstance(value, Formula):
        return Formula(value.function, substitute_names(value.operands, names))
    if isinstance(value, tuple | list):
        return type(value)(substitute_names(part, names) for part in value)
    return names[value] if isinstance(value, Unknown) else value
