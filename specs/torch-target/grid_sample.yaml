# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.functional.grid_sample, target: torch.nn.functional.grid_sample}
include: _empty_integers.yaml
features:
  returns_early: 0 in grid_shape
  has_non_finite: some(isfinite(grid) == False)
  reflects_far: padding_mode == 'reflection' and some(isfinite(grid) and abs(grid) * max(sizes) > 2 ** 20)
  is_far: any(abs(coordinate) > 2 ** 19)
  any_pixel: inf if has_nan or has_inf else 4 * largest
requires:
  cuda-no-channels:
    devices: CUDA
    holds: C > 0 or (floating and grid_dtype == dtype) or 0 in grid_shape
    words: the input has channels, or it and the grid are floats of one dtype
    note: CUDA checks the dtypes of an input without channels, where the CPU returns an empty result.
differences:
  cuda-zero-times-infinity:
    devices: CUDA
    kind: [values, gradient]
    part: [output, grid]
    when: mode != 'nearest' and (has_nan or has_inf)
    where: window_nans + window_infs > 0
    non_finite: true
    words: a sample lies on a pixel, or within rounding of it, and a neighbour is NaN or infinite
    note: CUDA can round the coordinate to the other side, and so reads a neighbour that the CPU does not.
    imprecise: Mostly both sides read the same pixels.
  cuda-half-coordinates:
    devices: CUDA
    kind: gradient
    when: half
    where: any(abs(coordinate) + sizes > 32)
    gradient_within: 2 * prod(outputs)
    words: in float16 or bfloat16, an axis or a coordinate is longer than some tens of pixels
    note: CUDA's backward pass rounds pixel positions to the input's dtype, though its forward pass does not.
    imprecise: The CPU often rounds them alike.
  cuda-half-bicubic-taps:
    devices: CUDA
    kind: values
    when: half and mode == 'bicubic'
    where: any(abs(coordinate) + 2 > (2048 if dtype == 'float16' else 256))
    as_if: &unchanged {mode: mode}
    within: any_pixel
    words: in bicubic mode, a coordinate is larger than float16 or bfloat16 can count
    note: CUDA rounds the positions of the pixels that it reads to the input's dtype, and so reads others.
    imprecise: Such a sample often lies outside the input, where all pixels are alike.
  cuda-non-finite-coordinate:
    devices: CUDA
    kind: values
    when: has_non_finite
    where: not all(isfinite(grid_value))
    as_if: *unchanged
    within: any_pixel
    non_finite: true
    words: a coordinate is NaN or infinite
    note: CUDA gives such a point NaN, 0 or a pixel at an edge, and not always the one that the CPU does.
    imprecise: Often both sides treat it alike.
  cuda-non-finite-coordinate-gradient:
    devices: CUDA
    kind: gradient
    part: input
    when: has_non_finite
    where: not all(isfinite(grid_value))
    within: 2 * prod(outputs)
    non_finite: true
    words: a coordinate is NaN or infinite
    note: CUDA's backward pass drops such a point, or gives the input a gradient of NaN.
    imprecise: Often both sides treat it alike.
  cuda-non-finite-coordinate-slope:
    devices: CUDA
    kind: gradient
    part: grid
    when: has_non_finite and mode != 'nearest'
    where: not all(isfinite(grid_value))
    words: a coordinate is NaN or infinite
    note: CUDA gives that point's coordinates a gradient of 0 or NaN, and not always as the CPU does.
    imprecise: Often both sides treat it alike.
  cuda-far-reflection:
    devices: CUDA
    kind: values
    when: reflects_far
    where: is_far
    as_if: *unchanged
    within: any_pixel
    words: a coordinate that is reflected lies a million pixels or more outside the input
    note: Both sides lose the place of such a coordinate, each in its own way.
    imprecise: Both can land on the same pixel.
  cuda-far-reflection-gradient:
    devices: CUDA
    kind: gradient
    when: reflects_far
    where: is_far
    gradient_within: 2 * prod(outputs)
    words: a coordinate that is reflected lies a million pixels or more outside the input
    note: The gradient follows the place that each side gives such a coordinate.
    imprecise: Both can land on the same pixel.
  cuda-sum-overflow:
    devices: CUDA
    kind: [values, gradient]
    part: [output, grid]
    when: mode != 'nearest' and largest > dtype_limit / (16 * C * max(sizes))
    where: window_largest > dtype_limit / (16 * C * max(sizes))
    non_finite: true
    words: the pixels of one sample are near the largest value of the dtype
    note: CUDA adds in another order, so other partial sums overflow than on the CPU.
    imprecise: The order decides whether a partial sum overflows.
