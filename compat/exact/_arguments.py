"""Reads and checks arguments as PyTorch does. Nothing here sees a tensor's values."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, TypeVar, cast

import mindspore as ms
from mindspore import ops

Shape = tuple[int, ...]
Ints = int | Sequence[int]
Floats = float | Sequence[float]
OptionalInts = int | Sequence[int | None]

FLOATS = (ms.float16, ms.bfloat16, ms.float32, ms.float64)
INTEGERS = (ms.uint8, ms.int8, ms.int16, ms.int32, ms.int64)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def static(function: _Function) -> _Function:
    """Mark a function of shapes and arguments: plain Python, which graph mode runs while it compiles."""
    return cast(_Function, ops.constexpr(function, reuse_result=False))


def plan(function: _Function) -> _Function:
    """Like `static`, for a function of checked, hashable arguments whose tables are worth keeping."""
    return static(cast(_Function, functools.lru_cache(maxsize=32)(function)))


def require(holds: object, message: str) -> None:
    if not holds:
        raise ValueError(message)


def integers(name: str, value: Any, dims: int, least: float, *, stretch: bool = False) -> Shape:
    """One integer for each dimension. With `stretch`, a sequence of one stands for all of them."""
    values = tuple(value) if isinstance(value, tuple | list) else (value,) * dims
    if stretch and len(values) == 1:
        values *= dims
    if any(isinstance(item, bool) or not isinstance(item, Integral) for item in values):
        raise TypeError(f"{name} must be an integer or a sequence of integers, not {value!r}")
    require(len(values) == dims, f"{name} must be an integer or a sequence of {dims}, not {value!r}")
    require(min(values) >= least, f"{name} must be at least {least}, not {value!r}")
    return tuple(int(item) for item in values)


def check_dtype(dtype: Any, allowed: Sequence[Any]) -> None:
    if dtype not in allowed:
        names = ", ".join(str(item).lower() for item in allowed)
        raise TypeError(f"the input is {str(dtype).lower()}, but this call takes only {names}")


def check_pooled_shape(shape: Shape, dims: int, *, needs_channels: bool = True) -> None:
    require(
        len(shape) in (dims + 1, dims + 2),
        f"{dims}-D pooling takes input of rank {dims + 1} or {dims + 2}, not of shape {shape}",
    )
    require(0 not in shape[-dims:], f"the input's spatial dimensions cannot be empty: its shape is {shape}")
    require(shape[-dims - 1] or not needs_channels, f"the input has no channels: its shape is {shape}")
