"""The base of the public Cells."""

from __future__ import annotations

import inspect

from mindspore import nn


class Layer(nn.Cell):
    def extend_repr(self) -> str:
        """The arguments that differ from their defaults, so that a printed network can be checked."""
        parameters = inspect.signature(type(self).__init__).parameters.values()
        values = ((each, getattr(self, each.name, each.default)) for each in parameters)
        return ", ".join(
            f"{each.name}={value!r}"
            for each, value in values
            if not each.name.startswith("_") and repr(value) != repr(each.default)
        )
