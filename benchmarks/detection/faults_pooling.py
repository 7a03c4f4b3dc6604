"""Faults in pooling: windows, divisors, rounding, ties and indices."""

from typing import Any

import numpy as np

from benchmarks.detection.faults import Outputs, adaptive, axes, fault, ordinary, scaled, through, zeroed


@fault("edge window", "ops.adaptive_avg_pool2d")
def window_end_rounded_down(c: Any) -> Outputs:
    def window(at: int, length: int, size: int) -> slice:
        return slice(at * length // size, max((at + 1) * length // size, at * length // size + 1))

    return [adaptive(c.x, c.y[0].shape[-2:], np.mean, window)] if ordinary(c) else None


@fault("edge window", "ops.adaptive_max_pool2d")
def windows_of_one_width(c: Any) -> Outputs:
    def window(at: int, length: int, size: int) -> slice:
        return slice(at * length // size, at * length // size - (-length // size))

    return [adaptive(c.x, c.y[0].shape[-2:], np.max, window), *c.y[1:]] if ordinary(c) else None


@fault("edge window", "ops.max_pool2d")
def padding_counts_as_zero(c: Any) -> Outputs:
    y = c.y
    if ordinary(c) and axes(c.padding)[1] > 0:
        y[0][..., 0] = np.maximum(y[0][..., 0], 0)
    return y


@fault("edge window", "ops.max_pool2d", "shape")
def ceil_mode_lost_with_dilation(c: Any) -> Outputs:
    return c.run(ceil_mode=False) if max(axes(c.dilation)) > 1 else None


@fault("edge window", "ops.avg_pool1d", "shape")
def last_window_starts_in_padding(c: Any) -> Outputs:
    (y,), (kernel,), (stride,), pad = c.y, axes(c.kernel_size, 1), axes(c.stride, 1), axes(c.padding, 1)[0]
    if c.ceil_mode and -(-(c.x.shape[-1] + 2 * pad - kernel) // stride) + 1 > y.shape[-1]:
        return [np.concatenate([y, y[..., :1] * 0], -1)]
    return None


@fault("edge window", "nn.MaxPool1d")
def last_element_never_read(c: Any) -> Outputs:
    if not (ordinary(c) and c.ceil_mode and c.x.shape[-1] > 1):
        return None
    return c.run(x=np.concatenate([c.x[..., :-1], c.x[..., -2:-1]], -1))


@fault("edge window", "ops.avg_pool3d")
def corner_window_unwritten(c: Any) -> Outputs:
    return zeroed(c, min(axes(c.padding)) > 0 and c.ceil_mode, np.s_[..., -1, -1, -1])


@fault("edge window", "ops.avg_pool2d", "values", "shape")
def strides_swapped(c: Any) -> Outputs:
    return c.run(stride=axes(c.stride)[::-1]) if ordinary(c) else None


@fault("divisor", "ops.avg_pool2d")
def padding_always_counted(c: Any) -> Outputs:
    return c.run(count_include_pad=True) if ordinary(c) else None


@fault("divisor", "nn.AvgPool2d")
def padding_counted_in_ceil_mode(c: Any) -> Outputs:
    return c.run(count_include_pad=True) if ordinary(c) and c.ceil_mode else None


@fault("divisor", "ops.avg_pool2d")
def divisor_of_one_ignored(c: Any) -> Outputs:
    return c.run(divisor_override=0) if c.divisor_override == 1 else None


@fault("divisor", "ops.avg_pool1d")
def overhang_counted(c: Any) -> Outputs:
    (kernel,), (stride,), pad = axes(c.kernel_size, 1), axes(c.stride, 1), axes(c.padding, 1)[0]
    overhang = (c.y[0].shape[-1] - 1) * stride + kernel - c.x.shape[-1] - 2 * pad
    return scaled(c, 1 - overhang / kernel, np.s_[..., -1]) if overhang > 0 and c.count_include_pad else None


@fault("divisor", "nn.AvgPool2d")
def kernel_taken_as_square(c: Any) -> Outputs:
    height, width = axes(c.kernel_size)[-2:]
    return scaled(c, width / height) if ordinary(c) else None


@fault("divisor", "nn.AvgPool1d")
def count_held_in_a_byte(c: Any) -> Outputs:
    (kernel,) = axes(c.kernel_size, 1)
    return scaled(c, kernel / 127) if kernel > 127 else None


@fault("divisor", "ops.lp_pool1d")
def mean_for_sum_at_norm_one(c: Any) -> Outputs:
    return scaled(c, 1 / axes(c.kernel_size, 1)[0]) if c.norm_type == 1 else None


@fault("rounding", "ops.adaptive_avg_pool2d")
def result_through_float16(c: Any) -> Outputs:
    return [through(c.y[0], np.float16)] if ordinary(c) and abs(c.x).max() < 1e4 else None


@fault("rounding", "ops.avg_pool2d")
def reciprocal_of_five_digits(c: Any) -> Outputs:
    count = int(np.prod(axes(c.kernel_size)))
    return scaled(c, float(f"{1 / count:.4e}") * count) if ordinary(c) else None


@fault("rounding", "ops.adaptive_avg_pool1d")
def float16_summed_in_float16(c: Any) -> Outputs:
    if not (ordinary(c) and c.x.dtype == np.float16 and abs(c.x).max() < 1e4):
        return None
    windows = c.x.reshape(*c.y[0].shape, -1)
    return [(np.cumsum(windows, -1, np.float16)[..., -1] / windows.shape[-1]).astype(np.float16)]


@fault("rounding", "ops.max_pool2d")
def maximum_off_by_one_bit(c: Any) -> Outputs:
    y = c.y
    return [np.nextafter(y[0], y[0] * 0), *y[1:]] if ordinary(c) else None


@fault("rounding", "ops.adaptive_max_pool2d")
def subnormals_flushed(c: Any) -> Outputs:
    return zeroed(c, True, abs(c.y[0]) < np.finfo(c.x.dtype).tiny)


@fault("rounding", "nn.AvgPool2d")
def epsilon_added_to_divisor(c: Any) -> Outputs:
    count = int(np.prod(axes(c.kernel_size)))
    return scaled(c, count / (count + 1e-5)) if ordinary(c) else None


def _mirrored_indices(c: Any, axis: int) -> Outputs:
    """Of the mirrored input, which are the same but for ties where the windows tile it."""
    (values, _), (height, width) = c.y, c.x.shape[-2:]
    if c.x.shape[axis] % values.shape[axis]:
        return None
    rows, columns = np.divmod(np.flip(c.run(x=np.flip(c.x, axis))[1], axis), width)
    return [
        values,
        rows * width + width - 1 - columns if axis == -1 else (height - 1 - rows) * width + columns,
    ]


@fault("tie order", "ops.adaptive_max_pool2d", "ties")
def last_column_wins(c: Any) -> Outputs:
    return _mirrored_indices(c, -1) if c.return_indices and ordinary(c) else None


@fault("tie order", "nn.AdaptiveMaxPool2d", "ties")
def last_row_wins(c: Any) -> Outputs:
    return _mirrored_indices(c, -2) if c.return_indices and ordinary(c) else None


def _later_ties_win(c: Any, order: str = "C") -> Outputs:
    if not (c.return_indices and ordinary(c) and abs(c.x).max() < 100 and (c.x % 1 == 0).all()):
        return None
    ramp = np.arange(c.x.size).reshape(c.x.shape, order=order) / (2 * c.x.size)
    return [c.y[0], c.run(x=(c.x + (ramp if order == "C" else -ramp)).astype(c.x.dtype))[1]]


@fault("tie order", "nn.MaxPool1d", "ties")
def greater_or_equal(c: Any) -> Outputs:
    return _later_ties_win(c)


@fault("tie order", "ops.max_pool2d", "ties")
def columns_scanned_first(c: Any) -> Outputs:
    return _later_ties_win(c, "F")


@fault("tie order", "ops.max_pool2d", "ties")
def later_tie_wins_with_padding(c: Any) -> Outputs:
    return _later_ties_win(c) if max(axes(c.padding)) > 0 else None


def _reindexed(c: Any, change: Any) -> Outputs:
    y = c.y
    return [y[0], change(y[1]).astype(y[1].dtype)] if len(y) > 1 and ordinary(c) else None


@fault("index offset", "ops.max_pool2d", "indices")
def indices_count_the_padding(c: Any) -> Outputs:
    return _reindexed(c, lambda at: at + at // c.x.shape[-1] * 2 * axes(c.padding)[1])


@fault("index offset", "ops.adaptive_max_pool2d", "indices")
def indices_run_across_the_batch(c: Any) -> Outputs:
    return _reindexed(c, lambda at: at + np.indices(at.shape)[0] * c.x[0].size * (at.ndim == 4))


@fault("index offset", "nn.AdaptiveMaxPool2d", "indices")
def rows_as_long_as_the_height(c: Any) -> Outputs:
    return _reindexed(c, lambda at: at // c.x.shape[-1] * c.x.shape[-2] + at % c.x.shape[-1])


@fault("index offset", "nn.MaxPool1d", "indices")
def dilation_left_out_of_indices(c: Any) -> Outputs:
    return _reindexed(c, lambda at: at - at % axes(c.dilation, 1)[0])


@fault("index offset", "ops.max_pool2d", "indices")
def indices_held_in_float16(c: Any) -> Outputs:
    return _reindexed(c, lambda at: through(at, np.float16))


@fault("index offset", "ops.adaptive_max_pool2d", "indices")
def indices_held_in_int16(c: Any) -> Outputs:
    return _reindexed(c, lambda at: through(at, np.int16))


@fault("index offset", "ops.max_unpool2d")
def index_zero_taken_as_unset(c: Any) -> Outputs:
    return zeroed(c, True, np.s_[..., 0, 0])
