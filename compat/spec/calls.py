"""A call as data: parsed from text, printed as text, and bound to a signature. Nothing is executed."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from compat.errors import InputError, suggestion

MAX_CALL_LENGTH = 2000
NAMED_FLOATS = {
    f"{module}.{name}": float(name) for module in ("math", "torch", "np", "numpy") for name in ("inf", "nan")
}


@dataclass(frozen=True)
class Ref:
    """A tensor, by name."""

    name: str


@dataclass(frozen=True)
class Arguments:
    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        keywords = (f"{name}={show(value)}" for name, value in self.kwargs.items())
        return f"({', '.join([*map(show, self.args), *keywords])})"

    def to_wire(self) -> dict[str, Any]:
        kwargs = {name: encode(value) for name, value in self.kwargs.items()}
        return {"args": [encode(value) for value in self.args], "kwargs": kwargs}


@dataclass(frozen=True)
class Call:
    """`api(*init)(*call)` for a class, `api(*call)` for a function."""

    api: str
    init: Arguments | None
    call: Arguments

    def __str__(self) -> str:
        return f"{self.api}{self.init or ''}{self.call}"

    def tensor_names(self) -> list[str]:
        """In order of use, the input first."""
        return list(dict.fromkeys(self._references()))

    def _references(self) -> Iterator[str]:
        for arguments in filter(None, (self.call, self.init)):
            for value in (*arguments.args, *arguments.kwargs.values()):
                if isinstance(value, Ref):
                    yield value.name
                elif isinstance(value, Call):
                    yield from value._references()

    def to_wire(self) -> dict[str, Any]:
        return {"api": self.api, "init": self.init and self.init.to_wire(), "call": self.call.to_wire()}


def show(value: Any) -> str:
    """Python source for an argument."""
    if isinstance(value, Ref):
        return value.name
    if isinstance(value, Call):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(show, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    return repr(value)


def encode(value: Any) -> Any:
    if type(value) is int:
        return value
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, list):
        return {"list": [encode(item) for item in value]}
    if isinstance(value, Ref):
        return {"tensor": value.name}
    if isinstance(value, Call):
        return {"call": value.to_wire()}
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    return value


def decode(value: Any) -> Any:
    """The literal that `encode` stood for."""
    if isinstance(value, list):
        return tuple(map(decode, value))
    if isinstance(value, dict):
        return [decode(item) for item in value["list"]] if "list" in value else float(value["float"])
    return value


def parse_call(text: str, full_name: Callable[[str], str] = str) -> Call:
    """Parse `Class(...)(x)` or `function(x, ...)`. `full_name` expands a name such as `F.avg_pool2d`."""
    if len(text) > MAX_CALL_LENGTH:
        raise InputError(f"A call is limited to {MAX_CALL_LENGTH} characters; this one has {len(text)}.")
    try:
        return _call(ast.parse(text.strip(), mode="eval").body, full_name)
    except (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError) as error:
        raise InputError(f"Cannot read the call {text!r}: {getattr(error, 'msg', error)}.") from None


def _call(node: ast.expr, full_name: Callable[[str], str]) -> Call:
    if not isinstance(node, ast.Call):
        raise ValueError("expected a call such as torch.nn.MaxPool2d(2)(x)")
    callee, init = node.func, None
    if isinstance(node.func, ast.Call):
        callee, init = node.func.func, _arguments(node.func, full_name)
    name = ast.unparse(callee)
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"{name} is not the name of an API")
    return Call(full_name(name), init, _arguments(node, full_name))


def _arguments(node: ast.Call, full_name: Callable[[str], str]) -> Arguments:
    names = [keyword.arg for keyword in node.keywords]
    if None in names or len(set(names)) < len(names):
        raise ValueError("give each keyword once, by name")

    def value(item: ast.expr) -> Any:
        if isinstance(item, ast.Name):
            return Ref(item.id)
        if isinstance(item, ast.Call) and ast.unparse(item.func) not in ("float", "torch.Size"):
            return _call(item, full_name)
        return _literal(item)

    return Arguments(
        tuple(map(value, node.args)), {str(each.arg): value(each.value) for each in node.keywords}
    )


def _literal(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=None | int() | float() | str() as constant):
            return constant
        case ast.Tuple(elts=items):
            return tuple(map(_literal, items))
        case ast.List(elts=items):
            return list(map(_literal, items))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            if isinstance(number := _literal(operand), int | float):
                return -number if isinstance(sign, ast.USub) else number
        case ast.Call(func=ast.Name(id="float"), args=[ast.Constant(value=int() | float() | str() as text)]):
            return float(text)
        case ast.Call(args=[ast.List(elts=items) | ast.Tuple(elts=items)]):
            if ast.unparse(node.func) == "torch.Size":
                return tuple(map(_literal, items))
        case ast.Attribute() if ast.unparse(node) in NAMED_FLOATS:
            return NAMED_FLOATS[ast.unparse(node)]
    raise ValueError(f"{ast.unparse(node)} is not a literal or the name of a tensor")


@dataclass(frozen=True)
class Parameter:
    name: str
    required: bool = True
    default: Any = None
    keyword_only: bool = False

    def __str__(self) -> str:
        return self.name if self.required else f"{self.name}={show(self.default)}"


@dataclass(frozen=True)
class Signature:
    init: tuple[Parameter, ...] | None
    call: tuple[Parameter, ...]
    # Of the framework. It decides what values the parameters take.
    version: str | None = field(default=None, compare=False)

    @classmethod
    def from_wire(cls, record: dict[str, Any], version: str | None = None) -> Signature:
        def read(items: list[dict[str, Any]]) -> tuple[Parameter, ...]:
            return tuple(
                Parameter(
                    p["name"], "default" not in p, decode(p.get("default")), p.get("keyword_only", False)
                )
                for p in items
            )

        init = None if record.get("init") is None else read(record["init"])
        return cls(init, read(record["call"]), version)

    def to_wire(self) -> dict[str, Any]:
        def write(parameter: Parameter) -> dict[str, Any]:
            default = {} if parameter.required else {"default": encode(parameter.default)}
            return (
                {"name": parameter.name}
                | default
                | ({"keyword_only": True} if parameter.keyword_only else {})
            )

        return {"init": self.init and list(map(write, self.init)), "call": list(map(write, self.call))}

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The input first, then the constructor's parameters, then the rest of the call's."""
        return {each.name: each for each in (*self.call[:1], *(self.init or ()), *self.call[1:])}

    def bind(self, call: Call) -> dict[str, Any]:
        """The given arguments by parameter name."""
        if (call.init is None) != (self.init is None):
            form = (
                "a function: write it as {}(x, ...)"
                if self.init is None
                else "a class: write it as {}(...)(x)"
            )
            raise InputError(f"{call.api} is {form.format(call.api)}.")
        given = _bind(call.api, self.call, call.call)
        return given | _bind(call.api, self.init or (), call.init or Arguments())

    def build(self, api: str, given: dict[str, Any]) -> Call:
        """The call as people write it: required arguments by position, the others by keyword."""
        return Call(api, None if self.init is None else _spell(self.init, given), _spell(self.call, given))


def _bind(api: str, parameters: tuple[Parameter, ...], arguments: Arguments) -> dict[str, Any]:
    names = [each.name for each in parameters]
    positional = [each.name for each in parameters if not each.keyword_only]
    if len(arguments.args) > len(positional):
        raise InputError(
            f"{api} takes at most {len(positional)} positional arguments: {', '.join(positional)}."
        )
    given = dict(zip(positional, arguments.args, strict=False))
    for name, value in arguments.kwargs.items():
        if name not in names:
            raise InputError(f"{api} has no parameter {name}.{suggestion(name, names)}")
        if name in given:
            raise InputError(f"{api} is given {name} twice.")
        given[name] = value
    if missing := [each.name for each in parameters if each.required and each.name not in given]:
        raise InputError(f"{api} needs {' and '.join(missing)}.")
    return given


def _spell(parameters: tuple[Parameter, ...], given: dict[str, Any]) -> Arguments:
    args: list[Any] = []
    kwargs = {}
    for position, each in enumerate(parameters):
        if each.name not in given:
            continue
        if each.required and position == len(args) and not each.keyword_only:
            args.append(given[each.name])
        else:
            kwargs[each.name] = given[each.name]
    return Arguments(tuple(args), kwargs)
