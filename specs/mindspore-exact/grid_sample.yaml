op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: compat.exact.grid_sample
    examples:
      - call: "torch.nn.functional.grid_sample(x, grid, padding_mode='reflection', align_corners=True)"
        tensors:
          x: {shape: [1, 1, 2, 1], dtype: float16, values: [9, 21]}
          grid: {shape: [1, 1, 1, 2], dtype: float16, values: [1, .inf]}
      - call: "torch.nn.functional.grid_sample(x, grid, 'bicubic', 'reflection', True)"
        tensors:
          x: {shape: [1, 1, 2, 14], dtype: bfloat16}
          grid: {shape: [1, 1, 1, 2], dtype: bfloat16, values: [100.5, 0.94921875]}
      - call: "torch.nn.functional.grid_sample(x, grid, 'bicubic', 'border')"
        tensors:
          x: {shape: [1, 1, 3, 4100], dtype: float16}
          grid: {shape: [1, 1, 1, 2], dtype: float16, values: [1, 0]}
      - call: "torch.nn.functional.grid_sample(x, grid, 'nearest', 'reflection')"
        tensors:
          x: {shape: [1, 1, 1, 1, 1], dtype: bfloat16}
          grid: {shape: [1, 1, 1, 1, 3], dtype: bfloat16, values: [-.inf, 0, 0]}
      - call: "torch.nn.functional.grid_sample(x, grid)"
        tensors:
          x: {shape: [1, 1, 1, 1, 1], dtype: bfloat16, values: [.nan]}
          grid: {shape: [1, 1, 1, 1, 3], dtype: bfloat16, values: [.nan, 0, 0]}
      - call: "torch.nn.functional.grid_sample(x, grid)"
        tensors:
          x: {shape: [0, 1, 1, 1], dtype: int16}
          grid: {shape: [0, 1, 1, 2]}
features:
  reflects_half: half and rank == 4 and mode != 'nearest' and padding_mode == 'reflection'
  # PyTorch's 3-D kernel notices such a point in every dtype but this one.
  loses_point: dtype == 'bfloat16' and rank == 5 and (has_undefined or infinity_times_zero)
  placeless: undefined | isinf(grid_value) & (sizes == 1) & corners
  # Reflection takes any coordinate to the only pixel of an axis.
  placed_anyway: (sizes == 1) & corners & (padding_mode == 'reflection')
  coarseness: 2 ** (-6 if dtype == 'bfloat16' else -9)
  unscalable: not all(abs(grid_value + 1) * sizes < dtype_limit)
  has_unscalable: some((abs(grid + 1) * max(sizes) < dtype_limit) == False)
differences:
  tricubic:
    source_versions: '<2.15'
    kind: accepts
    when: invalid == 'needs-2.15' and floating
    words: mode is 'bicubic' and the input is 5-D
    note: Bicubic sampling of a volume is computed, although PyTorch has it only from 2.15.
  empty-gradient:
    kind: accepts
    phase: backward
    when: not floating
    words: the input holds integers, and the result is empty
    note: An empty result has a gradient of zeros, where PyTorch's backward pass raises an error.
  reflected-infinity-gradient:
    kind: gradient
    part: grid
    when: reflects_half and some(abs(grid + 1) * max(sizes) / 2 > dtype_limit)
    where: any(abs(grid_value + 1) * (sizes - corners) / 2 > dtype_limit) or any(isinf(grid_value))
    gives: 0
    words: in a 4-D float16 or bfloat16 call, a coordinate that is infinite or overflows is reflected
    note: An infinite coordinate has a gradient of 0. PyTorch gives it a slope, and NaN to the input.
    imprecise: PyTorch's slope is often 0 too, or its backward pass crashes.
  lost-point-gradient:
    kind: gradient
    part: input
    when: loses_point and mode == 'nearest' and padding_mode != 'zeros'
    where: any(placeless)
    within: 2 * prod(outputs)
    words: in a 5-D bfloat16 call in nearest mode, a coordinate has no place in the input
    note: Such a point has no gradient, as in PyTorch's other dtypes. PyTorch gives it to a pixel that it need not have read.
  nan-coordinate-zero:
    kind: values
    when: loses_point and mode == 'bilinear' and padding_mode == 'zeros'
    where: any(placeless)
    gives: 0
    words: in a 5-D bfloat16 call with zero padding, a coordinate has no place in the input
    note: Such a point gives 0, as in PyTorch's other dtypes. In bfloat16 PyTorch gives NaN.
  nan-coordinate-zero-gradient:
    kind: gradient
    part: grid
    when: loses_point and mode == 'bilinear'
    where: any(placeless & (placed_anyway == False))
    gives: 0
    words: in a 5-D bfloat16 call in bilinear mode, a coordinate has no place in the input
    note: Such a point has a gradient of 0, as in PyTorch's other dtypes. In bfloat16 PyTorch gives NaN or a slope.
  half-bicubic-weights:
    kind: gradient
    part: input
    when: half and mode == 'bicubic'
    where: any(abs(coordinate) > (64 if dtype == 'bfloat16' else 512))
    within: 2 ** -4 * prod(outputs)
    words: in float16 or bfloat16, a bicubic coordinate is too large to keep its fraction
    note: Both sides misplace such a sample, but only PyTorch also rounds its small weights to 0.
    imprecise: It depends on the last bits of the other coordinate.
  placeless-point-gradient:
    kind: gradient
    part: input
    beside: [torch-half-precision-coordinates, torch-non-finite-coordinate-gradient]
    when: mode != 'nearest' and has_unscalable
    where: unscalable
    within: 2 * prod(outputs)
    words: a coordinate is NaN or infinite, or overflows
    note: The gradient belongs to the output that both sides give such a point. PyTorch's is NaN.
    imprecise: Often both gradients are NaN, or the point lies outside the input.
  placeless-point-slope:
    kind: gradient
    part: grid
    beside: [torch-half-precision-coordinates, torch-non-finite-coordinate-gradient]
    when: mode != 'nearest' and has_unscalable
    where: unscalable and not (loses_point and any(placeless & (placed_anyway == False)))
    words: a coordinate is NaN or infinite, or overflows
    note: The point's other coordinates get the slope of the output that both sides give it. PyTorch's is NaN.
    imprecise: Often both gradients are NaN, or the point lies outside the input.
  misplaced-without-overflow:
    kind: [values, gradient]
    beside: torch-sum-overflow
    when: half and mode != 'nearest' and largest > dtype_limit / (16 * C * max(sizes))
    words: in float16 or bfloat16, a sample is misplaced, and its sum overflows in PyTorch
    note: The sample is misplaced as in PyTorch, but its terms are added in float32, where they need not overflow.
    imprecise: It takes both a misplaced sample and an overflow.
  misplaced-at-the-edge:
    kind: [values, gradient]
    beside: torch-half-precision-coordinates
    when: rank == 4 and padding_mode != 'zeros' and rounded_edge
    where: any((sizes > 257) & (sizes - padded_coordinate < (abs(coordinate) + sizes) * coarseness))
    words: with border or reflection padding, a sample is at the end of an axis that is longer than its dtype can count
    note: The sample is misplaced as in PyTorch, but stops at the last pixel, where PyTorch reads on into the next row.
    imprecise: Often the last pixel's position is rounded down, or the sample is right all the same.
