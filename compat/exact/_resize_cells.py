"""The upsampling layers of `torch.nn`, as Cells."""

from __future__ import annotations

from mindspore import Tensor

from ._arguments import Floats, Ints
from ._interpolate import interpolate
from ._layer import Layer


class Upsample(Layer):
    """`torch.nn.Upsample`."""

    def __init__(
        self,
        size: Ints | None = None,
        scale_factor: Floats | None = None,
        mode: str = "nearest",
        align_corners: bool | None = None,
        recompute_scale_factor: bool | None = None,
    ) -> None:
        super().__init__()
        if isinstance(scale_factor, list):
            raise TypeError(f"scale_factor must be a number or a tuple, not the list {scale_factor}")
        self.size = size
        self.scale_factor = scale_factor or None
        self.mode = mode
        self.align_corners = align_corners
        self.recompute_scale_factor = recompute_scale_factor

    def construct(self, input: Tensor) -> Tensor:
        return interpolate(
            input, self.size, self.scale_factor, self.mode, self.align_corners, self.recompute_scale_factor
        )


class UpsamplingNearest2d(Upsample):
    """`torch.nn.UpsamplingNearest2d`."""

    def __init__(self, size: Ints | None = None, scale_factor: Floats | None = None) -> None:
        super().__init__(size, scale_factor, "nearest")


class UpsamplingBilinear2d(Upsample):
    """`torch.nn.UpsamplingBilinear2d`."""

    def __init__(self, size: Ints | None = None, scale_factor: Floats | None = None) -> None:
        super().__init__(size, scale_factor, "bilinear", True)
