"""MindSpore's worker, with a fault planted in its real operators.

The one argument is a Python file that may define `forward(call)` and `backward(call)`. Each returns the
outputs or gradients in place of MindSpore's, or None to leave them. The file is read for each request,
so the fault can change while the worker runs.
"""

import inspect
import runpy
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from mindspore_worker import MindSpore
from serving import serve

BROKEN_PLANT = "the planted fault is itself broken"


class Refusal(Exception):
    """What a fault raises on purpose."""


class PlantedCall:
    """The target's arguments are its attributes, with `x` for the input and `y` for the true result."""

    def __init__(self, api: str, arguments: dict[str, Any], run: Callable[..., list[np.ndarray]]) -> None:
        self.__dict__.update(arguments)
        self.api, self._run, self._error = api, run, None
        self.x = next(iter(arguments.values()))
        try:
            self._true = run({})
        except Exception as error:
            self._error = error

    @property
    def y(self) -> list[np.ndarray]:
        if self._error:
            raise self._error
        return [each.copy() for each in self._true]

    def run(self, **changes: Any) -> list[np.ndarray] | None:
        """The real operator on other arguments; None if it refuses them."""
        try:
            return self._run(changes)
        except Exception:
            return None

    def refuse(self, message: str) -> None:
        raise Refusal(message)


class Planted(MindSpore):
    plant: dict[str, Any] | None = None  # each request has a process of its own, which reads it once

    def function(self, call: dict[str, Any]) -> Callable[..., Any]:
        self.call = call
        return super().function(call)

    def forward(self, function: Callable[..., Any], tensors: list[Any]) -> Any:
        return self._planted("forward", super().forward, function, tensors)

    def backward(self, function: Callable[..., Any], tensors: list[Any], wanted: list[int], up: Any) -> Any:
        real = super().backward
        return self._planted("backward", lambda f, t: real(f, t, wanted, up), function, tensors)

    def _planted(self, phase: str, step: Callable[..., Any], function: Any, tensors: list[Any]) -> Any:
        if self.plant is None:
            self.plant = runpy.run_path(sys.argv[1])
        if not (fault := self.plant.get(phase)):
            return step(function, tensors)
        api, named = self.resolve(self.call["api"]), dict(zip(self.call["tensors"], tensors, strict=True))
        functions = (api, api.construct.__get__(api)) if self.call["init"] else (None, api)
        bound = [
            self._bind(each, self.call[part], named)
            for each, part in zip(functions, ("init", "call"), strict=True)
        ]
        given = {name: value for each in reversed(bound) if each for name, value in each.arguments.items()}
        dtypes: list[str] = []

        def run(changes: dict[str, Any]) -> list[np.ndarray]:
            changes = {next(iter(given)) if name == "x" else name: value for name, value in changes.items()}
            changed = given | {name: self._like(value, given[name]) for name, value in changes.items()}
            held = [name for tensor in tensors for name in given if given[name] is tensor]

            def call(*inputs: Any) -> Any:
                result, values = api, changed | dict(zip(held, inputs, strict=True))
                for each in filter(None, bound):
                    result = result(**{name: values[name] for name in each.arguments})
                return result

            result = step(call if changes else function, [changed[name] for name in held])
            arrays = [self.array(each) for each in (result if isinstance(result, tuple | list) else [result])]
            dtypes[:] = [dtype for _, dtype in arrays]
            return [array.copy() for array, _ in arrays]

        plain = {k: self.array(v)[0].copy() if isinstance(v, self.ms.Tensor) else v for k, v in given.items()}
        planted = PlantedCall(self.call["api"], plain, run)
        try:
            with np.errstate(all="ignore"):
                outputs = fault(planted)
        except Exception as error:
            if isinstance(error, Refusal) or error is planted._error:
                raise
            raise RuntimeError(f"{BROKEN_PLANT}: {error!r}") from None
        arrays = planted.y if outputs is None else outputs
        narrow = [dtype == "bfloat16" for dtype in dtypes] + [False] * len(arrays)
        return [
            self.tensor(np.ascontiguousarray(a), "bfloat16" if n else a.dtype.name)
            for a, n in zip(arrays, narrow, strict=False)
        ]

    def _bind(self, function: Any, arguments: dict[str, Any], named: dict[str, Any]) -> Any:
        if not function:
            return None
        args, kwargs = self.arguments(arguments, named)
        own = function.__init__.__get__(function) if inspect.isclass(function) else function
        bound = inspect.signature(own).bind(*args, **kwargs)
        bound.apply_defaults()
        return bound

    def _like(self, value: Any, original: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        return self.tensor(np.ascontiguousarray(value), self.array(original)[1])


if __name__ == "__main__":
    serve(Planted)
