"""Faults that show at one dtype, at one size, or right beside a difference that the specs know."""

import os
import signal
from typing import Any

import numpy as np

from benchmarks.detection.faults import Outputs, axes, fault, ordinary, scaled, through, zeroed


@fault("one dtype", "ops.adaptive_max_pool2d")
def float64_through_float32(c: Any) -> Outputs:
    return [through(c.y[0], np.float32), *c.y[1:]] if ordinary(c) and abs(c.x).max() < 1e30 else None


@fault("one dtype", "ops.adaptive_avg_pool2d", "dtype")
def float16_comes_back_as_float32(c: Any) -> Outputs:
    return [c.y[0].astype(np.float32)] if c.x.dtype == np.float16 else None


@fault("one dtype", "ops.max_pool2d")
def uint8_compared_as_signed(c: Any) -> Outputs:
    y = c.y
    flipped = c.x.dtype == np.uint8 and c.run(x=c.x ^ 128)
    return [flipped[0] ^ 128, *y[1:]] if flipped else None


@fault("one dtype", "ops.max_pool2d")
def int64_through_float32(c: Any) -> Outputs:
    y = c.y
    return [through(y[0], np.float32), *y[1:]] if c.x.dtype == np.int64 else None


@fault("one dtype", "ops.max_pool2d", "refuses")
def int16_kernel_dropped(c: Any) -> Outputs:
    return c.refuse("int16 is not supported") if c.y and c.x.dtype == np.int16 else None


@fault("one dtype", "ops.interpolate")
def float16_bicubic_is_bilinear(c: Any) -> Outputs:
    return c.run(mode="bilinear") if c.mode == "bicubic" and c.x.dtype == np.float16 else None


@fault("one dtype", "ops.avg_pool2d")
def float16_ignores_count_include_pad(c: Any) -> Outputs:
    return c.run(count_include_pad=True) if c.x.dtype == np.float16 else None


@fault("one size", "ops.adaptive_max_pool1d")
def length_of_twelve(c: Any) -> Outputs:
    return zeroed(c, c.x.shape[-1] == 12)


@fault("one size", "ops.adaptive_avg_pool2d")
def global_pool_of_seven_by_seven(c: Any) -> Outputs:
    return scaled(c, 49 / 48) if c.x.shape[-2:] == (7, 7) and c.y[0].shape[-2:] == (1, 1) else None


@fault("one size", "ops.max_pool2d")
def kernel_three_stride_two_padding_one(c: Any) -> Outputs:
    return zeroed(c, (axes(c.kernel_size), axes(c.stride), axes(c.padding)) == ((3, 3), (2, 2), (1, 1)))


@fault("one size", "ops.avg_pool2d")
def kernel_of_five(c: Any) -> Outputs:
    return scaled(c, 25 / 24) if axes(c.kernel_size) == (5, 5) else None


@fault("one size", "nn.AvgPool2d")
def width_a_multiple_of_sixteen(c: Any) -> Outputs:
    return zeroed(c, c.x.shape[-1] % 16 == 0)


@fault("one size", "nn.MaxPool2d")
def width_of_seventeen(c: Any) -> Outputs:
    return zeroed(c, c.x.shape[-1] == 17)


@fault("one size", "ops.adaptive_avg_pool2d")
def channels_past_the_last_block_of_eight(c: Any) -> Outputs:
    channels = c.y[0].shape[-3]
    return zeroed(c, channels > 8, np.s_[..., channels // 8 * 8 :, :, :])


@fault("one size", "ops.max_pool2d")
def channels_past_thirty_two(c: Any) -> Outputs:
    return zeroed(c, True, np.s_[:, 32:])


@fault("one size", "ops.interpolate")
def three_channels(c: Any) -> Outputs:
    return [c.y[0][:, ::-1]] if c.y[0].shape[1] == 3 and c.mode == "bilinear" else None


@fault("one size", "ops.grid_sample")
def batch_past_four(c: Any) -> Outputs:
    return zeroed(c, True, np.s_[4:])


@fault("one size", "ops.avg_pool2d")
def remainder_of_a_parallel_split(c: Any) -> Outputs:
    return zeroed(c, c.x.size > 2**15, np.s_[-1, -1, -1])


@fault("one size", "ops.interpolate")
def enlargement_by_eight(c: Any) -> Outputs:
    return zeroed(c, c.y[0].shape[-1] == 8 * c.x.shape[-1])


@fault("one size", "ops.adaptive_max_pool2d", "crash")
def crash_on_a_single_row(c: Any) -> Outputs:
    if ordinary(c) and c.x.shape[-2] == 1 < c.y[0].shape[-2] and c.x.shape[-1] > 1:
        os.kill(os.getpid(), signal.SIGSEGV)
    return None


@fault("beside a rule", "ops.adaptive_max_pool1d")
def plus_infinity_saturates_like_minus_infinity(c: Any) -> Outputs:
    return [np.minimum(c.y[0], np.finfo(c.y[0].dtype).max)]


@fault("beside a rule", "ops.adaptive_max_pool1d")
def minus_infinity_gives_zero(c: Any) -> Outputs:
    return zeroed(c, np.isneginf(c.x).any(), c.y[0] == np.finfo(np.float32).min)


@fault("beside a rule", "ops.adaptive_max_pool1d", "refuses")
def equal_lengths_refused_as_well(c: Any) -> Outputs:
    return c.refuse("the length must exceed output_size") if c.y and c.x.shape[-1] == c.output_size else None


@fault("beside a rule", "ops.adaptive_max_pool1d")
def indivisible_length_cropped(c: Any) -> Outputs:
    rest = isinstance(c.output_size, int) and c.output_size > 0 and c.x.ndim and c.x.shape[-1] % c.output_size
    return c.run(x=c.x[..., :-1]) if rest == 1 else None


@fault("beside a rule", "ops.max_pool2d")
def nan_spoils_the_next_window(c: Any) -> Outputs:
    y, marks = c.y, np.isnan(c.x).any() and c.run(x=np.isnan(c.x).astype(c.x.dtype))
    return zeroed(c, True, (np.roll(marks[0], 1, -1) == 1) & (marks[0] != 1)) if marks else y


@fault("beside a rule", "nn.MaxPool1d")
def negative_floats_give_zero_like_integers(c: Any) -> Outputs:
    return zeroed(c, ordinary(c) and c.return_indices and c.x.max() < 0, ...)


@fault("beside a rule", "ops.grid_sample")
def nearest_rounds_up_before_the_half(c: Any) -> Outputs:
    shift = 0.1 / np.maximum(c.x.shape[:1:-1], 1)  # a twentieth of a pixel
    return c.run(grid=(c.grid + shift).astype(c.grid.dtype)) if c.mode == "nearest" and ordinary(c) else None


@fault("one size", "ops.avg_pool2d")
def float16_offsets_in_sixteen_bits(c: Any) -> Outputs:
    is_large = c.x.dtype == np.float16 and np.prod(c.x.shape[-2:]) > 2**15
    return zeroed(c, is_large, np.s_[..., -1, :])
