"""Wraps a call in a Cell, as a model would hold it, so that MindSpore compiles it whole."""

import inspect
from dataclasses import dataclass
from typing import Any

import mindspore
from serving import Framework


@dataclass
class Slot:
    """An argument that is known only at run time: an input tensor, or after those an inner call's result."""

    position: int


class Compiled(mindspore.nn.Cell):
    """Calls `callee` with constants, with tensors, and with the results of inner calls.

    Arguments go by position where they can, since the compiler mixes up the keys of a `**` dictionary.
    """

    def __init__(self, callee: Any, arguments: list[Any], keywords: list[str], inner: list[Any]) -> None:
        super().__init__()
        self.callee, self.keywords = callee, tuple(keywords)  # which name the last arguments
        self.slots = tuple(each.position if isinstance(each, Slot) else -1 for each in arguments)
        self.constants = tuple(None if isinstance(each, Slot) else each for each in arguments)
        self.inner = mindspore.nn.CellList(inner)

    def construct(self, *tensors: Any) -> Any:
        values = tensors
        for cell in self.inner:
            values = values + (cell(*tensors),)  # noqa: RUF005 (older compilers lack starred items)
        args: Any = ()
        for at in range(len(self.slots)):
            args = args + (self.constants[at] if self.slots[at] < 0 else values[self.slots[at]],)  # noqa: RUF005
        positional, kwargs = len(args) - len(self.keywords), {}
        for at in range(len(self.keywords)):
            kwargs[self.keywords[at]] = args[positional + at]
        return self.callee(*args[:positional], **kwargs)


class First(mindspore.nn.Cell):
    """The first output alone: indices have no gradient."""

    def __init__(self, cell: Any) -> None:
        super().__init__()
        self.cell = cell

    def construct(self, *tensors: Any) -> Any:
        result = self.cell(*tensors)
        return result[0] if isinstance(result, (tuple, list)) else result


def compiled(framework: Framework, call: dict[str, Any], names: list[str] | None = None) -> Compiled:
    tensor_names = list(call["tensors"]) if names is None else names
    callee = framework.resolve(call["api"])
    if call.get("init") is not None:
        held = {name: framework.held_tensor(each) for name, each in call.get("tensors", {}).items()}
        args, kwargs = framework.arguments(call["init"], held)
        callee = callee(*args, **kwargs)
    inner: list[Any] = []

    def argument(value: Any) -> Any:
        if isinstance(value, dict) and "tensor" in value:
            return Slot(tensor_names.index(value["tensor"]))
        if isinstance(value, dict) and "call" in value:
            inner.append(compiled(framework, value["call"], tensor_names))
            return Slot(len(tensor_names) + len(inner) - 1)
        return framework.value(value, {})

    bound = inspect.signature(getattr(callee, "construct", callee)).bind(
        *map(argument, call["call"]["args"]),
        **{name: argument(value) for name, value in call["call"]["kwargs"].items()},
    )
    bound.apply_defaults()
    return Compiled(callee, [*bound.args, *bound.kwargs.values()], list(bound.kwargs), inner)
