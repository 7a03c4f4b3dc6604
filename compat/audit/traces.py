"""The trace file: the distinct calls that a script made, in the order of their first occurrence."""

import json
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from compat.audit.scan.files import Location
from compat.audit.scan.values import Unknown
from compat.errors import InputError
from compat.spec.calls import Arguments, Call, Ref

SCHEMA = 1
MAX_TRACE_BYTES = 20_000_000
MAX_NESTING = 4

Name = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", max_length=100)]


class TraceError(InputError):
    pass


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, ...]
    dtype: str


def decode(value: Any, depth: int = 0) -> Any:
    """An argument as Python sees it; a tensor becomes a Tensor, and any other object an Unknown."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case list() if depth < MAX_NESTING:
            return tuple(decode(item, depth + 1) for item in value)
        case {"list": list(items)}:
            return list(decode(items, depth))
        case {"float": "inf" | "-inf" | "nan" as text}:
            return float(text)
        case {"shape": list(shape), "dtype": str(dtype)} if all(type(n) is int and n >= 0 for n in shape):
            return Tensor(tuple(shape), dtype)
        case {"object": str(name)}:
            return Unknown(f"<{name}>")
    raise ValueError(f"not an argument: {json.dumps(value)[:60]}")


class Passed(BaseModel):
    model_config = ConfigDict(strict=True)
    args: list[Any]
    kwargs: dict[Name, Any]

    def model_post_init(self, _: Any) -> None:
        self.decoded()

    def decoded(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return tuple(map(decode, self.args)), {name: decode(value) for name, value in self.kwargs.items()}


class Step(BaseModel):
    """One call. For a module, `init` holds its constructor's arguments and `line` is where it was built."""

    model_config = ConfigDict(strict=True)
    api: str = Field(pattern=r"^[A-Za-z]\w*(\.[A-Za-z]\w*)+$", max_length=200)
    file: str
    line: int = Field(ge=0)
    init: Passed | None = None
    call: Passed
    changed: list[Name] = []  # the parameters that were assigned to after `init`

    def as_call(self) -> Call:
        """Its tensors are named x, x2, x3 in their order, the input first."""
        names = (Ref(f"x{number}" if number > 1 else "x") for number in count(1))

        def arguments(passed: Passed) -> Arguments:
            args, kwargs = passed.decoded()
            values = [next(names) if isinstance(each, Tensor) else each for each in (*args, *kwargs.values())]
            return Arguments(tuple(values[: len(args)]), dict(zip(kwargs, values[len(args) :], strict=True)))

        called = arguments(self.call)
        return Call(self.api, arguments(self.init) if self.init else None, called)

    @property
    def input(self) -> Tensor | None:
        args, kwargs = self.call.decoded()
        return next((value for value in (*args, *kwargs.values()) if isinstance(value, Tensor)), None)


class Traced(Step):
    pad: Step | None = None  # the call that made this one's input, if that was a pad
    count: int = Field(default=1, ge=1)

    @property
    def unpadded_input(self) -> Tensor | None:
        return (self.pad or self).input


class Line(BaseModel):
    model_config = ConfigDict(strict=True)
    file: str
    line: int = Field(ge=0)


class Imported(BaseModel):
    model_config = ConfigDict(strict=True)
    package: str
    version: str


class Device(BaseModel):
    model_config = ConfigDict(strict=True)
    name: Name


class Trace(BaseModel):
    version: Literal[1] = Field(alias="schema")
    calls: list[Traced]
    second_derivatives: list[Line] = []  # where PyTorch kept the graph of a gradient
    frameworks: list[Imported] = []
    devices: list[Device] = []  # of PyTorch's calls, other than the CPU
    mindspore_devices: list[Device] = []

    def second_derivative_locations(self) -> list[Location]:
        return [Location(each.file, 0, each.line) for each in self.second_derivatives]


def read_trace(path: Path) -> Trace:
    try:
        if path.stat().st_size > MAX_TRACE_BYTES:
            raise TraceError(f"{path}: a trace may have at most {MAX_TRACE_BYTES // 10**6} MB")
        return Trace.model_validate_json(path.read_text("utf-8-sig"))
    except OSError as error:
        raise TraceError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise TraceError(f"{path}: not a trace: not UTF-8 text") from None
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("schema",) and fault["type"] == "literal_error":
            raise TraceError(
                f"{path}: a trace of format {fault['input']!r}; this version reads {SCHEMA}"
            ) from None
        cause = ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"])))
        raise TraceError(f"{path}: not a trace written by `opparity trace`: {cause}") from None


def trace_text(lists: dict[str, list[dict[str, Any]]]) -> str:
    """JSON with one call on each line, which keeps it readable and its diffs small."""
    parts = (f'"{key}": [\n' + ",\n".join(map(json.dumps, items)) + "\n]" for key, items in lists.items())
    return f'{{"schema": {SCHEMA}, {", ".join(parts)}}}\n'
