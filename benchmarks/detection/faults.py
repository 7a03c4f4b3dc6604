"""The register of planted faults, and what they share. The worker imports this, so it needs only NumPy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Outputs = list[np.ndarray] | None
Plant = Callable[[Any], Outputs]


@dataclass(frozen=True)
class Fault:
    family: str
    api: str  # below mindspore
    kinds: tuple[str, ...]  # the gate has to report one of these
    plant: Plant

    @property
    def phase(self) -> str:
        return "backward" if self.family == "gradient only" else "forward"


FAULTS: dict[str, Fault] = {}


def fault(family: str, api: str, *kinds: str) -> Callable[[Plant], Plant]:
    def register(plant: Plant) -> Plant:
        FAULTS[plant.__name__] = Fault(family, api, kinds or ("values",), plant)
        return plant

    return register


def axes(value: Any, count: int = 2) -> tuple[Any, ...]:
    values = tuple(value) if isinstance(value, tuple | list) else (value,)
    return values * count if len(values) == 1 else values


def ordinary(c: Any) -> bool:
    """Whether the call has a finite, floating result. Faults stay out of the rest, where errors are cheap."""
    return c.y[0].size > 0 and c.x.dtype.kind == "f" and bool(np.isfinite(c.x).all())


def zeroed(c: Any, condition: bool, place: Any = np.s_[..., -1]) -> Outputs:
    """Leaves a part of the result unwritten."""
    outputs = c.y
    if condition and outputs[0].size:
        outputs[0][place] = 0
    return outputs


def scaled(c: Any, factor: Any, place: Any = ...) -> Outputs:
    outputs = c.y
    outputs[0][place] = outputs[0][place] * factor
    return outputs


def through(values: np.ndarray, dtype: type) -> np.ndarray:
    return values.astype(dtype).astype(values.dtype)


def adaptive(x: np.ndarray, sizes: tuple[int, ...], reduce: Any, window: Callable[..., slice]) -> np.ndarray:
    """Adaptive pooling with the windows `window(position, input length, output length)`."""
    result = x.astype(np.float64)
    for axis, size in zip(range(-len(sizes), 0), sizes, strict=True):
        rows = np.moveaxis(result, axis, 0)
        result = np.stack([reduce(rows[window(at, len(rows), size)], axis=0) for at in range(size)], axis)
    return result.astype(x.dtype)
