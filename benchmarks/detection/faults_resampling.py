"""Faults in resizing and grid sampling, and faults of the backward pass alone."""

from typing import Any

import numpy as np

from benchmarks.detection.faults import Outputs, axes, fault, ordinary, scaled, through, zeroed


@fault("coordinates", "ops.interpolate")
def corners_always_aligned(c: Any) -> Outputs:
    return c.run(align_corners=True) if c.mode == "trilinear" and ordinary(c) else None


@fault("coordinates", "ops.interpolate")
def nearest_rounds_to_the_centre(c: Any) -> Outputs:
    if c.mode != "nearest" or c.x.ndim != 3 or not ordinary(c):
        return None
    size = c.y[0].shape[-1]
    return [c.x[..., ((np.arange(size) + 0.5) * c.x.shape[-1] / size).astype(int)]]


@fault("coordinates", "nn.Upsample")
def aligned_output_of_one_divides_by_zero(c: Any) -> Outputs:
    return scaled(c, np.nan) if ordinary(c) and c.align_corners and c.y[0].shape[-1] == 1 else None


@fault("coordinates", "ops.interpolate")
def bicubic_clamped_to_the_input(c: Any) -> Outputs:
    return [c.y[0].clip(c.x.min(), c.x.max())] if c.mode == "bicubic" and ordinary(c) else None


@fault("coordinates", "ops.interpolate", "shape")
def output_size_rounded_up(c: Any) -> Outputs:
    if c.scale_factor is None or c.mode != "area" or not ordinary(c):
        return None
    sizes = np.ceil(np.multiply(c.x.shape[2:], c.scale_factor) - 0.5).astype(int)
    return c.run(size=tuple(sizes.tolist()), scale_factor=None, recompute_scale_factor=None)


@fault("coordinates", "ops.grid_sample")
def reflection_only_once(c: Any) -> Outputs:
    return c.run(grid=c.grid.clip(-3, 3)) if c.padding_mode == "reflection" and ordinary(c) else None


@fault("coordinates", "ops.grid_sample")
def border_as_zeros_in_3d(c: Any) -> Outputs:
    return (
        c.run(padding_mode="zeros") if c.padding_mode == "border" and c.x.ndim == 5 and ordinary(c) else None
    )


@fault("edge window", "ops.grid_sample")
def coordinate_one_counts_as_outside(c: Any) -> Outputs:
    y = c.y
    return [y[0] * (c.grid != 1).all(-1)[:, None]] if c.padding_mode == "zeros" and ordinary(c) else None


@fault("edge window", "ops.interpolate")
def last_column_blends_with_zero(c: Any) -> Outputs:
    enlarged = c.mode == "bilinear" and ordinary(c) and c.y[0].shape[-1] == 2 * c.x.shape[-1]
    return scaled(c, 0.75, np.s_[..., -1]) if enlarged and not c.align_corners else None


@fault("rounding", "ops.grid_sample")
def grid_through_float16(c: Any) -> Outputs:
    plain = ordinary(c) and c.mode == "bilinear" and (abs(c.grid) < 4).all()
    return c.run(grid=through(c.grid, np.float16)) if plain else None


@fault("gradient only", "ops.avg_pool2d", "gradient")
def gradient_counts_the_padding(c: Any) -> Outputs:
    return c.run(count_include_pad=True) if c.divisor_override in (0, None) else None


@fault("gradient only", "nn.AvgPool2d", "gradient")
def gradient_ignores_the_divisor(c: Any) -> Outputs:
    return c.run(divisor_override=None) if c.count_include_pad else None


@fault("gradient only", "ops.max_pool2d", "gradient")
def gradient_masked_like_relu(c: Any) -> Outputs:
    return zeroed(c, ordinary(c), c.x == 0)


@fault("gradient only", "nn.MaxPool1d", "gradient")
def gradient_to_the_last_tie(c: Any) -> Outputs:
    if not (ordinary(c) and abs(c.x).max() < 100 and (c.x % 1 == 0).all()):
        return None
    return c.run(x=(c.x + np.arange(c.x.shape[-1]) / (2 * c.x.shape[-1])).astype(c.x.dtype))


@fault("gradient only", "ops.max_pool2d", "gradient")
def overlapping_gradients_saturate(c: Any) -> Outputs:
    return [c.y[0].clip(-2, 2)]


@fault("gradient only", "ops.adaptive_avg_pool2d", "gradient")
def gradient_of_an_enlargement_halved(c: Any) -> Outputs:
    return scaled(c, 0.5) if (axes(c.output_size)[-1] or 0) > c.x.shape[-1] else None


@fault("gradient only", "ops.avg_pool1d", "gradient")
def skipped_elements_not_cleared(c: Any) -> Outputs:
    (gradient,) = c.y
    gaps = axes(c.stride, 1)[0] > axes(c.kernel_size, 1)[0]
    return [np.where(gradient == 0, 1e-3, gradient).astype(gradient.dtype)] if gaps else None


@fault("gradient only", "ops.interpolate", "gradient")
def gradient_ignores_align_corners(c: Any) -> Outputs:
    return c.run(align_corners=False) if c.mode == "bilinear" and c.align_corners else None


@fault("gradient only", "ops.grid_sample", "gradient")
def grid_gradient_with_the_other_scale(c: Any) -> Outputs:
    gradients = c.y
    if c.align_corners and c.x.shape[-1] > 1:
        gradients[1][..., 0] *= c.x.shape[-1] / (c.x.shape[-1] - 1)
    return gradients


@fault("gradient only", "ops.adaptive_max_pool2d", "gradient")
def float64_gradient_of_the_last_plane_lost(c: Any) -> Outputs:
    return zeroed(c, c.x.dtype == np.float64 and c.x.shape[-3] > 1, np.s_[..., -1, :, :])


@fault("gradient only", "ops.interpolate", "gradient")
def float64_bicubic_gradient_too_large(c: Any) -> Outputs:
    resized = c.size is None or axes(c.size) != c.x.shape[2:]
    fractional = c.x.dtype == np.float64 and (c.x % 1 > 0).any()
    return scaled(c, 1.1) if c.mode == "bicubic" and resized and fractional else None


@fault("gradient only", "ops.interpolate", "gradient")
def float16_bicubic_gradient_too_large(c: Any) -> Outputs:
    return scaled(c, 1.1) if c.mode == "bicubic" and c.x.dtype == np.float16 and ordinary(c) else None


@fault("gradient only", "ops.grid_sample", "gradient")
def float16_grid_gradient_too_large(c: Any) -> Outputs:
    gradients = c.y
    if c.x.dtype == np.float16 and c.padding_mode == "border" and ordinary(c):
        gradients[1] *= 1.05
    return gradients
