"""The pooling layers of `torch.nn`, as Cells."""

from __future__ import annotations

from mindspore import Tensor

from ._adaptive_max import adaptive_max_pool
from ._arguments import Floats, Ints, OptionalInts, require
from ._average import adaptive_avg_pool, avg_pool
from ._fractional import fractional_max_pool
from ._layer import Layer
from ._max import Pooled, max_pool
from ._power import lp_pool
from ._unpool import max_unpool


class _Sliding(Layer):
    dims: int

    def __init__(self, kernel_size: Ints, stride: Ints | None = None, padding: Ints = 0) -> None:
        super().__init__()
        self.kernel_size = kernel_size
        self.stride = kernel_size if stride is None else stride
        self.padding = padding


class _MaxPool(_Sliding):
    def __init__(
        self,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        dilation: Ints = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
    ) -> None:
        super().__init__(kernel_size, stride, padding)
        self.dilation = dilation
        self.return_indices = return_indices
        self.ceil_mode = ceil_mode

    def construct(self, input: Tensor) -> Pooled:
        return max_pool(
            input,
            self.dims,
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            self.ceil_mode,
            self.return_indices,
        )


class _MaxUnpool(_Sliding):
    def construct(self, input: Tensor, indices: Tensor, output_size: Ints | None = None) -> Tensor:
        return max_unpool(input, indices, self.dims, self.kernel_size, self.stride, self.padding, output_size)


class _AvgPool(_Sliding):
    def __init__(
        self,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding)
        self.ceil_mode = ceil_mode
        self.count_include_pad = count_include_pad
        self.divisor_override = divisor_override

    def construct(self, input: Tensor) -> Tensor:
        return avg_pool(
            input,
            self.dims,
            self.kernel_size,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.count_include_pad,
            self.divisor_override,
        )


class _LPPool(_Sliding):
    def __init__(
        self, norm_type: float, kernel_size: Ints, stride: Ints | None = None, ceil_mode: bool = False
    ) -> None:
        super().__init__(kernel_size, stride)
        self.norm_type = float(norm_type)
        self.ceil_mode = ceil_mode

    def construct(self, input: Tensor) -> Tensor:
        return lp_pool(input, self.dims, self.norm_type, self.kernel_size, self.stride, self.ceil_mode)


class _AdaptiveMaxPool(Layer):
    dims: int

    def __init__(self, output_size: OptionalInts, return_indices: bool = False) -> None:
        super().__init__()
        self.output_size = output_size
        self.return_indices = return_indices

    def construct(self, input: Tensor) -> Pooled:
        return adaptive_max_pool(input, self.dims, self.output_size, self.return_indices)


class _AdaptiveAvgPool(Layer):
    dims: int

    def __init__(self, output_size: OptionalInts) -> None:
        super().__init__()
        self.output_size = output_size

    def construct(self, input: Tensor) -> Tensor:
        return adaptive_avg_pool(input, self.dims, self.output_size)


class _FractionalMaxPool(Layer):
    dims: int

    def __init__(
        self,
        kernel_size: Ints,
        output_size: Ints | None = None,
        output_ratio: Floats | None = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> None:
        super().__init__()
        require((output_size is None) != (output_ratio is None), "give either output_size or output_ratio")
        if isinstance(output_ratio, int | float):
            output_ratio = (output_ratio,) * self.dims
        require(
            all(0 < ratio < 1 for ratio in output_ratio or ()),
            f"output_ratio must lie between 0 and 1, not {output_ratio}",
        )
        self.kernel_size = kernel_size
        self.output_size = output_size
        self.output_ratio = output_ratio
        self.return_indices = return_indices
        self._random_samples = _random_samples

    def construct(self, input: Tensor) -> Pooled:
        return fractional_max_pool(
            input,
            self.dims,
            self.kernel_size,
            self.output_size,
            self.output_ratio,
            self.return_indices,
            self._random_samples,
        )


class MaxPool1d(_MaxPool):
    """`torch.nn.MaxPool1d`."""

    dims = 1


class MaxPool2d(_MaxPool):
    """`torch.nn.MaxPool2d`."""

    dims = 2


class MaxPool3d(_MaxPool):
    """`torch.nn.MaxPool3d`."""

    dims = 3


class MaxUnpool1d(_MaxUnpool):
    """`torch.nn.MaxUnpool1d`."""

    dims = 1


class MaxUnpool2d(_MaxUnpool):
    """`torch.nn.MaxUnpool2d`."""

    dims = 2


class MaxUnpool3d(_MaxUnpool):
    """`torch.nn.MaxUnpool3d`."""

    dims = 3


class AvgPool1d(_AvgPool):
    """`torch.nn.AvgPool1d`."""

    dims = 1

    def __init__(
        self,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        super().__init__(kernel_size, stride, padding, ceil_mode, count_include_pad)


class AvgPool2d(_AvgPool):
    """`torch.nn.AvgPool2d`."""

    dims = 2


class AvgPool3d(_AvgPool):
    """`torch.nn.AvgPool3d`."""

    dims = 3


class LPPool1d(_LPPool):
    """`torch.nn.LPPool1d`."""

    dims = 1


class LPPool2d(_LPPool):
    """`torch.nn.LPPool2d`."""

    dims = 2


class LPPool3d(_LPPool):
    """`torch.nn.LPPool3d`."""

    dims = 3


class AdaptiveMaxPool1d(_AdaptiveMaxPool):
    """`torch.nn.AdaptiveMaxPool1d`."""

    dims = 1


class AdaptiveMaxPool2d(_AdaptiveMaxPool):
    """`torch.nn.AdaptiveMaxPool2d`."""

    dims = 2


class AdaptiveMaxPool3d(_AdaptiveMaxPool):
    """`torch.nn.AdaptiveMaxPool3d`."""

    dims = 3


class AdaptiveAvgPool1d(_AdaptiveAvgPool):
    """`torch.nn.AdaptiveAvgPool1d`."""

    dims = 1


class AdaptiveAvgPool2d(_AdaptiveAvgPool):
    """`torch.nn.AdaptiveAvgPool2d`."""

    dims = 2


class AdaptiveAvgPool3d(_AdaptiveAvgPool):
    """`torch.nn.AdaptiveAvgPool3d`."""

    dims = 3


class FractionalMaxPool2d(_FractionalMaxPool):
    """`torch.nn.FractionalMaxPool2d`."""

    dims = 2


class FractionalMaxPool3d(_FractionalMaxPool):
    """`torch.nn.FractionalMaxPool3d`."""

    dims = 3
