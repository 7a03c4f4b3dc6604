title: Sampling at a grid
include: _tensor.yaml
oracle: grid_sample
gradients: [input, grid]
apis:
  torch.nn.functional.grid_sample: {}
version_features: {has_tricubic: '>=2.15'}
features:
  dims: rank - 2
  corners: align_corners is True
  outputs: grid_shape[1:-1]
  tricubic: mode == 'bicubic' and rank == 5
  # For each output element and axis: whether the coordinate has no place in the input.
  undefined: isnan(grid_value) | isinf(grid_value) & (padding_mode == 'reflection')
  has_undefined: some(isnan(grid)) or (padding_mode == 'reflection' and some(isinf(grid)))
  # With align_corners, an axis of one pixel scales its coordinates by 0, which turns an infinity into NaN.
  infinity_times_zero: corners and 1 in sizes and some(isinf(grid))
  # The dtype cannot hold the last pixel's position, so a coordinate that is clipped to it can lie past the end.
  rounded_edge: half and max(sizes) > (2049 if dtype == 'float16' else 257)
  # The 2-D kernels count a plane's pixels in integers as wide as the dtype.
  short_offsets: half and rank == 4 and prod(sizes) > 2 ** 15
unsafe: >-
  short_offsets or rank == 4 and padding_mode != 'zeros' and (has_undefined or infinity_times_zero or rounded_edge)
faults:
  torch-zero-times-infinity:
    kind: [values, gradient]
    part: [output, grid]
    when: mode != 'nearest' and (has_nan or has_inf)
    where: window_nans + window_infs > 0
    words: a pixel beside the sample is NaN or infinite
    note: PyTorch multiplies a neighbour that is not finite by a weight of 0, and returns NaN.
  torch-non-finite-coordinate:
    kind: values
    when: some(isfinite(grid) == False)
    where: not all(isfinite(grid_value))
    words: a coordinate is NaN or infinite
    note: PyTorch documents that NaN counts as -1, but its kernels return NaN, 0 or a pixel at either end.
  torch-non-finite-coordinate-gradient:
    kind: [gradient, crash]
    phase: backward
    when: some(isfinite(grid) == False)
    words: a coordinate is NaN or infinite
    note: PyTorch's backward pass then gives NaN, or writes outside its buffer and can kill the process.
  torch-half-precision-offsets:
    kind: [values, gradient, crash]
    when: short_offsets
    words: a 4-D float16 or bfloat16 image has more than 32,768 pixels
    note: PyTorch's 16-bit offsets wrap around, so the later pixels are read from outside the image.
  torch-half-precision-offsets-crash:
    kind: crash
    phase: backward
    when: short_offsets
    words: a 4-D float16 or bfloat16 image has more than 32,768 pixels
    note: PyTorch's 16-bit offsets wrap around, so the backward pass writes outside its buffer and can kill the process.
  torch-half-precision-coordinates:
    kind: [values, gradient]
    when: half and not tricubic
    words: the input is float16 or bfloat16
    note: PyTorch works out pixel positions in the input's dtype, which can miss by whole pixels on a long axis.
  torch-half-precision-edge:
    kind: crash
    phase: backward
    when: rank == 4 and padding_mode != 'zeros' and rounded_edge
    words: with border or reflection padding, an axis is longer than float16 or bfloat16 can count
    note: PyTorch rounds the last pixel's position up, writes past the end of the gradient, and can kill the process.
  torch-far-reflection:
    kind: [values, gradient]
    when: padding_mode != 'zeros' and some(isfinite(grid) and abs(grid) * max(sizes) > 2 ** 20)
    words: a coordinate lies a million pixels or more outside the input
    note: PyTorch loses the place of such a coordinate when it reflects it, or pads the taps of the cubic.
  torch-sum-overflow:
    kind: [values, gradient]
    part: [output, grid]
    when: mode != 'nearest' and largest > dtype_limit / (16 * C * max(sizes))
    where: window_largest > dtype_limit / (16 * C * max(sizes))
    non_finite: true
    words: the pixels of one sample are near the largest value of the dtype
    note: A partial sum overflows in PyTorch although the result does not.
refuses:
  rank: rank not in (4, 5)
  mode: mode not in ('bilinear', 'nearest', 'bicubic')
  padding-mode: padding_mode not in ('zeros', 'border', 'reflection')
  grid-shape: len(grid_shape) != rank or grid_shape[0] != N or grid_shape[-1] != dims
  grid-dtype: grid_dtype != dtype
  empty: 0 in sizes
  needs-2.15: tricubic and not has_tricubic
domain:
  mode:
    usual: default, 'bilinear', 'nearest', 'bicubic'
    invalid: ('linear',)
    picks_kernel: ('bilinear', 'nearest', 'bicubic')
  padding_mode:
    usual: default, 'zeros', 'border', 'reflection'
    invalid: ('wrap',)
    picks_kernel: ('zeros', 'border', 'reflection')
  align_corners:
    usual: default, True, False
    odd: None, True
  unit:
    usual: (1, 1), (1, 1) if mode == 'bicubic' and not has_tricubic else (1, 1, 1)
    invalid: (1,), (1, 1, 1)
    picks_kernel: (1, 1), (1, 1, 1)
  leading:
    usual: (1, 1), (randint(1, 2), randint(1, 3))
    odd: (0, 1), (1, 0), (2, 5), (3, 1)
    steady: (32, 1)
  lengths:
    usual: randint(2 * unit, 6), 2 ** randint(unit, 3)
    odd: >-
      unit, where(randint(0 * unit, 1), 1, 4), 14 * unit, (*unit[1:] * 2, randint(100, 3000)),
      (randint(100, 3000), *unit[1:] * 3)
    invalid: ((*unit[1:], 0),)
    steady: 4 * unit + corners
  shape:
    usual: ((*leading, *int(lengths)),)
  points:
    usual: (randint(unit, 4),)
    odd: unit, (*unit[1:], 0), (*unit[1:], randint(9, 40))
    last_resort: (1,)
    steady: (*unit[1:], 3)
  points_shape:
    usual: ((shape[0], *(points if len(points) == dims else 3 * ones), dims),)
    invalid: (shape[0] + 1, *points, dims), (shape[0], *points, dims + 1)
    last_resort: (1, 1, 1, 2)
  points_dtype:
    usual: (dtype,)
    invalid: ('float64' if dtype != 'float64' else 'float32',)
  coordinates:
    usual: ('inside', 'mixed')
    odd: ('outside', 'centres', 'halves', 'border', 'non-finite', 'far')
    steady: "'quarters'"
tensors:
  grid: {shape: points_shape, dtype: points_dtype, fill: "('grid', coordinates, shape[2:] if rank > 2 else (1,), corners)"}
