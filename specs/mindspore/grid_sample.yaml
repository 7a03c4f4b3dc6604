op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: mindspore.ops.grid_sample
  - source: torch.nn.functional.grid_sample
    target: mindspore.mint.nn.functional.grid_sample
dtypes: [float16, float32, float64]
features:
  # Where the forward kernel rounds halves away from zero. Its 4-D float16 branch rounds them to even.
  rounds_away: mode == 'nearest' and (rank == 5 or dtype != 'float16')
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
    when: rounds_away
    where: any((padded_coordinate % 2 == 0.5) | (padded_coordinate == -0.5))
    words: mode is 'nearest' and a coordinate lies halfway between two pixels
    note: A coordinate halfway between two pixels is rounded away from zero, not to the even pixel.
  nearest-halves-gradient:
    kind: gradient
    part: input
    when: mode == 'nearest' and rank == 5
    where: any((padded_coordinate % 2 == 0.5) | (padded_coordinate == -0.5))
    words: mode is 'nearest', the input is 5-D, and a coordinate lies halfway between two pixels
    note: The gradient of a coordinate halfway between two pixels goes to the one further from zero.
  float64-accuracy:
    kind: values
    when: dtype == 'float64' and rank == 4
    where: window_largest > 0 and (mode == 'bilinear' or f32(expected) != expected)
    within: 2 ** -21 * window_largest * (1 + (0 if mode == 'nearest' else sum(abs(coordinate) + sizes)))
    words: a 4-D input is float64
    note: A 4-D float64 input is sampled in float32, so the result has only float32 accuracy.
  infinite-coordinate:
    kind: values
    when: mode == 'bilinear' and rank == 4 and padding_mode == 'zeros'
    where: not all(isfinite(grid_value))
    gives: 0
    words: with zero padding, a coordinate in a 4-D bilinear call is NaN or infinite
    note: A coordinate that is not finite gives 0, where PyTorch gives NaN.
  nan-coordinate:
    kind: values
    when: rank == 4 and padding_mode != 'zeros'
    where: >-
      any((sizes > 1) & (isnan(grid_value) | (isinf(grid_value) & (padding_mode == 'reflection'))))
    words: with border or reflection padding, a coordinate in a 4-D call is NaN, or a reflected one is infinite
    note: A NaN coordinate reads the last pixel of its axis, where PyTorch reads the first.
  nan-coordinate-gradient:
    kind: [crash, gradient]
    phase: backward
    when: rank == 4 and padding_mode != 'zeros' and has_undefined and not empty
    words: with border or reflection padding, a coordinate in a 4-D call is NaN, or a reflected one is infinite
    note: On a NaN coordinate the backward pass writes outside its buffer, which usually kills the process.
  reflect-single-pixel:
    kind: [crash, gradient]
    phase: backward
    when: rank == 4 and padding_mode == 'reflection' and corners and 1 in sizes and not empty and 0 not in outputs
    words: with reflection and {align_corners}, a 4-D input is one pixel high or wide
    note: Reflecting within one pixel divides by zero in the backward pass, which crashes or gives NaN.
  mode-linear:
    kind: accepts
    when: mode == 'linear'
    words: mode is 'linear'
    note: Mode 'linear' is accepted, and the output is left unwritten.
  empty-input:
    kind: accepts
    when: invalid == 'empty' and mode != 'bicubic'
    words: an axis of the input has length 0
    note: An input without pixels is accepted and gives zeros.
