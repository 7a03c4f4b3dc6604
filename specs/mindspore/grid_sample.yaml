op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: mindspore.ops.grid_sample
    note: On the CPU, the time of a 4-D float16 call grows with the square of the number of points.
  - source: torch.nn.functional.grid_sample
    target: mindspore.mint.nn.functional.grid_sample
dtypes: [float16, float32, float64]
features:
  # Where the forward kernel rounds halves away from zero. Its 4-D float16 branch rounds them to even.
  rounds_away: mode == 'nearest' and (rank == 5 or dtype != 'float16')
  # The two roundings choose different pixels, and PyTorch's is inside the input.
  on_half: >-
    0 <= round(padded_coordinate) < sizes and (not any(undefined) or (rank == 5 and padding_mode != 'zeros'))
    and any(((padded_coordinate % 2 == 0.5) | (padded_coordinate == -0.5)) & (undefined == False))
  # How far float32 rounding can move a coordinate, in pixels.
  drift: 2 ** -21 * (abs(coordinate) + sizes)
  scaled: f32(grid_value + 1) * sizes / 2
  inexact: grid_value * 1024 % 1 > 0
  # The 4-D backward kernel turns a NaN coordinate into the lowest int32. Twice that offset is 0, which is harmless.
  single_pixel: (sizes == 1) & corners & (padding_mode == 'reflection')
  samples: rank == 4 and not empty and 0 not in outputs and mode != 'bicubic'
  single_pixel_crash: dtype != 'float64' and single_pixel[1] != (single_pixel[0] and W % 2 == 1)
  lost: undefined | single_pixel | isinf(grid_value) & corners & (sizes == 1)
  kernel_dtype: "'float32' if dtype == 'float64' and rank == 4 else dtype"
  # A coordinate that has no place reads the last pixel.
  kernel_grid: grid if padding_mode == 'zeros' else where(isnan(grid) or isinf(grid) and padding_mode == 'reflection', 1, grid)
  unplaced: padding_mode == 'zeros' and not all(isfinite(grid_value))
  reflects_far: padding_mode == 'reflection' and some(isfinite(grid) and abs(grid) * max(sizes) > 2 ** 23)
  is_far: any(isfinite(grid_value) & (abs(coordinate) > 2 ** 22) & (sizes > 1))
requires:
  no-bicubic:
    holds: mode != 'bicubic'
    words: mode is 'bilinear' or 'nearest'
    note: There is no bicubic mode.
  grid-dtype:
    holds: grid_dtype == dtype
    words: the grid has the dtype of the input
    note: The grid must have the input's dtype even when there is nothing to sample.
differences:
  nearest-halves:
    kind: values
    when: rounds_away and (largest > 0 or has_nan or has_inf)
    where: on_half
    as_if: &kernel
      dtype: kernel_dtype
      grid: kernel_grid
      halves_away: rounds_away
      outside: unplaced
      gradient_factor: rank == 4 or not any(lost & (single_pixel == False))
    words: mode is 'nearest' and a coordinate lies halfway between two pixels
    note: A coordinate halfway between two pixels is rounded away from zero, not to the even pixel.
  nearest-halves-gradient:
    kind: gradient
    part: input
    when: mode == 'nearest' and rank == 5
    where: on_half
    as_if: *kernel
    words: mode is 'nearest', the input is 5-D, and a coordinate lies halfway between two pixels
    note: The gradient of a coordinate halfway between two pixels goes to the one further from zero.
  nearest-rounding:
    kind: [values, gradient]
    when: mode == 'nearest' and rank == 4 and not half
    where: >-
      not any(undefined) and -1 < padded_coordinate < sizes
      and any((abs(padded_coordinate % 1 - 0.5) <= drift) & inexact & ((sizes > 1) | (padding_mode == 'zeros')))
    as_if: *kernel
    words: mode is 'nearest' and a coordinate in a 4-D call lies within float32 rounding of halfway between two pixels
    note: A coordinate that is almost halfway between two pixels can be rounded to the other one.
    imprecise: The pixel depends on the last bit of each step, and on the processor's instructions.
  float64-accuracy:
    kind: values
    when: dtype == 'float64' and rank == 4
    where: >-
      0 < window_largest < 3.4e38 and isfinite(expected) and isfinite(got) and not any(undefined & (sizes > 1)) and (
      f32(expected) != expected
      or mode == 'bilinear' and (f32(window_largest) != window_largest or any(inexact & (sizes > 1))))
    within: 1e-44 + window_largest * (2 ** -24 if mode == 'nearest' else 2 ** -21 + 2 * sum(where(undefined, 0, drift)))
    words: a 4-D input is float64
    note: A 4-D float64 input is sampled in float32, so the result has only float32 accuracy.
  float64-range:
    kind: values
    when: dtype == 'float64' and rank == 4 and largest > 3.4e38
    where: window_largest > 3.4e38
    as_if: *kernel
    non_finite: true
    words: a 4-D float64 input holds values beyond 3.4e38
    note: A 4-D float64 input is sampled in float32, so values beyond its range give inf or NaN.
  non-finite-neighbour:
    kind: [values, gradient]
    part: [output, grid]
    when: mode == 'bilinear' and (has_nan or has_inf) and (half or (rank == 4 and dtype == 'float64'))
    where: >-
      window_nans + window_infs > 0
      and (half or any((abs(coordinate - round(coordinate)) <= drift) & inexact & (sizes > 1)))
    as_if: {dtype: kernel_dtype, grid: kernel_grid, outside: unplaced, input: "where(isfinite(input), input, 0)"}
    non_finite: true
    words: a sample lies beside NaN or an infinity, in float16 or within float32 rounding of a pixel
    note: Rounding decides whether a neighbour that is not finite is read, and the two round differently.
    imprecise: Which neighbours are read depends on the last bit of each step.
  gradient-overflow:
    kind: gradient
    part: grid
    when: mode == 'bilinear' and largest > dtype_limit / (16 * C * max(sizes))
    where: window_largest > dtype_limit / (16 * C * max(sizes))
    non_finite: true
    words: the pixels of a sample are near the largest value of the dtype
    note: With huge pixels, the grid's gradient overflows in another order, so the two disagree on inf and NaN.
    imprecise: Whether a sum overflows depends on the order of its terms.
  reflection-long-axis:
    kind: [values, gradient]
    when: >-
      mode == 'bilinear' and padding_mode == 'reflection' and not corners and rank == 4 and dtype == 'float32'
      and some(abs(grid + 1) * max(sizes) > 200)
    where: any(inexact & (100 < coordinate) & (2 ** 30 % ceil(coordinate) == 0) & (coordinate % 1 > 0.5))
    within: 2 * sum(drift) * window_largest
    gradient_within: 2 ** -21 * max(sizes) * prod(outputs)
    words: with reflection and without {align_corners}, a coordinate lies just below pixel 128, 256, 512 and so on
    note: A reflected coordinate is rounded once more than in PyTorch, so single points differ by 1e-4 or so.
    imprecise: Half of such coordinates round alike, depending on their last bit.
  long-axis:
    kind: [values, gradient]
    when: >-
      mode == 'bilinear' and padding_mode != 'reflection' and not corners and rank == 4 and dtype == 'float32'
      and max(sizes) >= 256
    where: any((200 < coordinate) & (coordinate < sizes - (padding_mode == 'border')) & (f32(scaled - 0.5) != f32(scaled) - 0.5))
    within: 2 * sum(drift) * window_largest
    gradient_within: 2 ** -21 * max(sizes) * prod(outputs)
    words: without {align_corners}, a coordinate lies just below pixel 256, 512, 1024 and so on
    note: The coordinate is rounded once more than in PyTorch, so single points differ by 1e-4 or so.
  far-reflection-rounding:
    kind: [values, gradient]
    when: reflects_far
    where: is_far
    within: 2 * largest
    gradient_within: 2 * prod(outputs)
    words: with reflection, a coordinate lies millions of pixels outside the input
    note: A coordinate millions of pixels away is reflected to another place, since float32 cannot hold it.
    imprecise: The place depends on the last bit of each step.
  far-reflection-non-finite:
    kind: values
    when: reflects_far and (has_nan or has_inf)
    where: is_far and (not isfinite(got) or abs(got) <= largest)
    words: with reflection, a coordinate lies millions of pixels outside an input that holds NaN or an infinity
    note: A coordinate millions of pixels away is reflected to another place, so only one side reads the NaN or infinity.
    imprecise: The place depends on the last bit of each step.
  nan-coordinate-half:
    kind: [values, gradient]
    when: half and rank == 5 and has_undefined and padding_mode != 'zeros'
    as_if: *kernel
    non_finite: has_nan or has_inf
    words: with border or reflection padding, a coordinate in a 5-D float16 call is NaN, or a reflected one is infinite
    note: A NaN coordinate reads the last pixel of its axis, and PyTorch's float16 kernel does not always agree.
    imprecise: Both read the last pixel, and differ only where PyTorch rounds the other coordinates to float16.
  non-finite-coordinate-zero:
    kind: [values, gradient]
    when: rank == 4 and padding_mode == 'zeros' and (mode == 'bilinear' or half) and some(isfinite(grid) == False)
    where: unplaced
    as_if: *kernel
    words: with zero padding, a coordinate in a 4-D call is NaN or infinite
    note: A coordinate that is not finite gives 0, where PyTorch gives NaN, or a pixel in float16 nearest mode.
  nan-coordinate:
    kind: values
    when: rank == 4 and padding_mode != 'zeros' and has_undefined
    where: any(undefined & (sizes > 1))
    as_if: *kernel
    non_finite: has_nan or has_inf
    words: with border or reflection padding, a coordinate in a 4-D call is NaN, or a reflected one is infinite
    note: A NaN coordinate reads the last pixel of its axis, where PyTorch reads the first.
  nan-coordinate-crash:
    kind: crash
    phase: backward
    when: >-
      samples and padding_mode != 'zeros' and (has_undefined or infinity_times_zero) and dtype != 'float64'
      and (mode == 'nearest' or half or any(single_pixel))
    where: lost[1] != (lost[0] & (W % 2 == 1))
    words: >-
      with border or reflection padding, a coordinate in a 4-D call is NaN, or is infinite and either reflected or,
      with {align_corners}, on an axis of one pixel
    note: On a NaN coordinate the backward pass writes outside its buffer and kills the process.
  nan-coordinate-gradient:
    kind: gradient
    part: input
    when: samples and half and mode == 'bilinear' and padding_mode != 'zeros' and (has_undefined or infinity_times_zero)
    where: any(lost)
    as_if: {outside: any(lost)}
    non_finite: true
    words: with border or reflection padding, a coordinate in a 4-D float16 call is NaN, or a reflected one is infinite
    note: Where the backward pass survives a NaN coordinate, it puts NaN on other pixels than PyTorch's does.
    imprecise: Both write at offsets that have overflowed, and those often coincide or lie outside the input.
  nan-coordinate-slope:
    kind: gradient
    part: grid
    beside: torch-half-precision-coordinates
    when: samples and half and mode == 'bilinear' and padding_mode != 'zeros' and has_undefined
    where: any(undefined) and any(isfinite(grid_value) & (abs(coordinate) > 64))
    words: in a 4-D float16 call, one coordinate of a point has no place, and the other lies beyond pixel 64
    note: Both sides give such a point a meaningless slope, taken at pixels that PyTorch rounds otherwise.
    imprecise: Often both take it at the same pixels.
  reflect-single-pixel-crash:
    kind: crash
    phase: backward
    when: samples and single_pixel_crash
    words: with reflection and {align_corners}, a 4-D input is one pixel wide, or one pixel high and of odd width
    note: Reflecting within a single row or column kills the process in the backward pass.
  reflect-single-pixel-gradient:
    kind: gradient
    when: samples and mode == 'bilinear' and any(single_pixel) and not single_pixel_crash
    gives: nan
    words: with reflection and {align_corners}, a 4-D input is one pixel high or wide
    note: Reflecting within a single row or column gives NaN gradients.
  mode-linear:
    kind: accepts
    when: mode == 'linear' and dtype in ('float16', 'float32', 'float64')
    words: mode is 'linear'
    note: Mode 'linear' is accepted, and the output is left unwritten.
  empty-input:
    kind: accepts
    when: invalid == 'empty' and mode != 'bicubic' and dtype in ('float16', 'float32', 'float64')
    words: an axis of the input has length 0
    note: An input without pixels is accepted and gives zeros.
examples:  # the generator seldom makes these
  - call: torch.nn.functional.grid_sample(x, grid, padding_mode='reflection')
    tensors:
      x: {shape: [1, 1, 1, 300]}
      grid: {shape: [1, 1, 1, 2], values: [0.7094, 0]}
  - call: torch.nn.functional.grid_sample(x, grid, mode='nearest', padding_mode='border', align_corners=True)
    tensors:
      x: {shape: [1, 1, 1, 1]}
      grid: {shape: [1, 1, 1, 2], values: [1, -.inf]}
  - call: torch.nn.functional.grid_sample(x, grid)
    tensors:
      x: {shape: [1, 1, 1, 593]}
      grid: {shape: [1, 1, 1, 2], values: [-0.13600254, 0]}
  - call: torch.nn.functional.grid_sample(x, grid, padding_mode='reflection')
    tensors:
      x: {shape: [1, 1, 1, 4], dtype: float16, values: [3, 4, 5, 7]}
      grid: {shape: [1, 1, 1, 2], dtype: float16, values: [30000, .inf]}
  - call: torch.nn.functional.grid_sample(x, grid, padding_mode='reflection', align_corners=True)
    tensors:
      x: {shape: [1, 1, 2, 4], values: [-1, 0, 0, .inf, 1, 2, 3, 4]}
      grid: {shape: [1, 1, 1, 2], values: [-10000000000.0, -1]}
