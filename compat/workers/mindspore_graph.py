"""Wraps a call in a Cell, as a model would hold it, so that MindSpore compiles it whole."""

from typing import Any

import mindspore
from serving import Framework


class Compiled(mindspore.nn.Cell):
    """Calls `callee` with constants, with tensors, and with the results of inner calls."""

    def __init__(self, callee: Any, constants: dict[str, Any], slots: Any, inner: list[Any]) -> None:
        super().__init__()
        self.callee = callee
        self.constant_names, self.constant_values = tuple(constants), tuple(constants.values())
        self.slot_names, self.slot_positions = tuple(slots), tuple(slots.values())
        self.inner = mindspore.nn.CellList(inner)

    def construct(self, *tensors: Any) -> Any:
        values = tensors
        for cell in self.inner:
            values = values + (cell(*tensors),)  # noqa: RUF005 (older compilers lack starred items)
        kwargs = {}
        for position in range(len(self.constant_names)):
            kwargs[self.constant_names[position]] = self.constant_values[position]
        for position in range(len(self.slot_names)):
            kwargs[self.slot_names[position]] = values[self.slot_positions[position]]
        return self.callee(**kwargs)


class First(mindspore.nn.Cell):
    """The first output alone: indices have no gradient."""

    def __init__(self, cell: Any) -> None:
        super().__init__()
        self.cell = cell

    def construct(self, *tensors: Any) -> Any:
        result = self.cell(*tensors)
        return result[0] if isinstance(result, (tuple, list)) else result


def compiled(framework: Framework, call: dict[str, Any], names: list[str] | None = None) -> Compiled:
    names = list(call["tensors"]) if names is None else names
    callee = framework.resolve(call["api"])
    parameters = [parameter["name"] for parameter in framework.signatures(callee)["call"]]
    if call.get("init") is not None:
        held = {name: framework.held_tensor(each) for name, each in call.get("tensors", {}).items()}
        args, kwargs = framework.arguments(call["init"], held)
        callee = callee(*args, **kwargs)
    given = dict(zip(parameters, call["call"]["args"], strict=False)) | call["call"]["kwargs"]
    constants, slots = {}, {}
    inner: list[Any] = []
    for name, value in given.items():
        if isinstance(value, dict) and "tensor" in value:
            slots[name] = names.index(value["tensor"])
        elif isinstance(value, dict) and "call" in value:
            slots[name] = len(names) + len(inner)
            inner.append(compiled(framework, value["call"], names))
        else:
            constants[name] = framework.value(value, {})
    return Compiled(callee, constants, slots, inner)
