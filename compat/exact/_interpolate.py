"""`interpolate` and its older names: the arguments, and the choice of a route."""

from __future__ import annotations

from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ._arguments import FLOATS, Floats, Ints, Shape, check_dtype, integers, require, static
from ._average import adaptive_avg_pool
from ._resize import Factors, resize_filtered, resize_nearest

_RANKS = {
    "nearest": (3, 4, 5),
    "nearest-exact": (3, 4, 5),
    "area": (3, 4, 5),
    "linear": (3,),
    "bilinear": (4,),
    "trilinear": (5,),
    "bicubic": (4,),
    "lanczos": (4,),
    "inter-area": (4,),
}


def interpolate(
    input: Tensor,
    size: Ints | None = None,
    scale_factor: Floats | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    """`torch.nn.functional.interpolate`."""
    _check_mode(input.shape, mode, align_corners, antialias)
    sizes, factors = _read_size(input.shape[2:], size, scale_factor, recompute_scale_factor, mode)
    if mode == "area":
        return adaptive_avg_pool(input, len(sizes), sizes)
    if (antialias or mode == "inter-area") and sizes == input.shape[2:]:
        return input
    _check_dtype(input.dtype, mode)
    if 0 in input.shape:
        return ops.zeros(input.shape[:2] + sizes, input.dtype)
    if mode in ("nearest", "nearest-exact"):
        return resize_nearest(input, sizes, factors, mode == "nearest-exact")
    kind = mode if mode in ("bicubic", "lanczos", "inter-area") else "linear"
    return resize_filtered(input, sizes, factors, kind, bool(align_corners), antialias)


def upsample(
    input: Tensor,
    size: Ints | None = None,
    scale_factor: Floats | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
) -> Tensor:
    """`torch.nn.functional.upsample`."""
    return interpolate(input, size, scale_factor, mode, align_corners)


def upsample_nearest(input: Tensor, size: Ints | None = None, scale_factor: Floats | None = None) -> Tensor:
    """`torch.nn.functional.upsample_nearest`."""
    return interpolate(input, size, scale_factor, "nearest")


def upsample_bilinear(input: Tensor, size: Ints | None = None, scale_factor: Floats | None = None) -> Tensor:
    """`torch.nn.functional.upsample_bilinear`."""
    return interpolate(input, size, scale_factor, "bilinear", True)


@static
def _check_mode(shape: Shape, mode: str, align_corners: bool | None, antialias: bool) -> None:
    require(mode in _RANKS, f"mode must be one of {', '.join(_RANKS)}, not {mode!r}")
    ranks = " or ".join(map(str, _RANKS[mode]))
    require(len(shape) in _RANKS[mode], f"mode {mode!r} takes input of rank {ranks}, not of shape {shape}")
    require(
        align_corners is None or mode not in ("nearest", "nearest-exact", "area", "inter-area"),
        f"align_corners cannot be set with mode {mode!r}",
    )
    require(
        not antialias or mode in ("bilinear", "bicubic", "lanczos"),
        f"antialias cannot be set with mode {mode!r}",
    )
    require(
        mode != "lanczos" or (antialias and not align_corners),
        "mode 'lanczos' needs antialias=True, and cannot align corners",
    )
    if mode != "area":
        require(0 not in shape[1:], f"only the batch can be empty, but the input's shape is {shape}")


@static
def _check_dtype(dtype: Any, mode: str) -> None:
    check_dtype(dtype, FLOATS if mode in ("linear", "trilinear") else (*FLOATS, ms.uint8))


@static
def _read_size(
    lengths: Shape, size: Any, scale_factor: Any, recompute: bool | None, mode: str
) -> tuple[Shape, Factors]:
    dims, least = len(lengths), 0 if mode == "area" else 1
    require((size is None) != (scale_factor is None), "give either size or scale_factor, and not both")
    if size is not None:
        require(not recompute, "recompute_scale_factor cannot be set with size")
        return integers("size", size, dims, least), (None,) * dims
    factors = tuple(scale_factor) if isinstance(scale_factor, tuple | list) else (scale_factor,) * dims
    require(len(factors) == dims, f"scale_factor must be a number or a sequence of {dims}, not {factors}")
    sizes = tuple(int(length * factor) for length, factor in zip(lengths, factors, strict=True))
    require(min(sizes) >= least, f"scale_factor {scale_factor} leaves nothing of an input of size {lengths}")
    return sizes, (None,) * dims if recompute else tuple(map(float, factors))
