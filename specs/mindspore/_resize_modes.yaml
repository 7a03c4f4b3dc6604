include: _window_edges.yaml
features:
  linear_centre: >-
    f32(f32(position * (sizes - 1)) / (outputs - 1)) if corners else f32((position + 0.5) * sizes / outputs - 0.5)
  long_bilinear: >-
    mode == 'bilinear' and dtype == 'float32' and not corners
    and any((sizes > 128) & ((steps * 256 % 1 != 0) | (sizes > 2 ** 15)))
  # Bicubic weights come from a table with 1,024 entries for each pixel.
  between_entries: steps * 1024 % 1 != 0
  off_table: >-
    isfinite(expected) and isfinite(got)
    and any(between_entries & ((centre * 1024 % 1 != 0) | (fused_centre * 1024 % 1 != 0)))
  # What the kernel computes in place of PyTorch's call, and how closely. Other rules speak of extreme values.
  kernel_mode: "'catmull-rom' if mode == 'bicubic' and not corners else mode"
  kernel_steps: (1,) if mode == 'linear' and outputs[0] == 1 else sizes / outputs if recomputed else steps
  kernel_error: 1e-44 + largest * (2 ** -19 * sum(sizes) + (2 ** -8 if mode == 'bicubic' else 0))
  extreme: has_nan or has_inf or largest > min(dtype_limit, 3.4e38) / 4
  kernel_gradient_error: density * (2 ** -19 * sum(sizes) + (2 ** -6 if mode == 'bicubic' else 0))
requires:
  nearest-exact-rank:
    holds: not (mode == 'nearest-exact' and rank == 5)
    words: the input has 3 or 4 dimensions in mode 'nearest-exact'
    note: Mode 'nearest-exact' refuses 5-D input.
  area-length-divisible:
    holds: not (mode == 'area' and rank == 3) or L % max(outputs[0], 1) == 0
    words: in area mode, the length of a 3-D input is a multiple of the output's
    note: Area mode can only shrink a 3-D input, and only by a whole factor.
  area-dtype:
    holds: mode != 'area' or rank == 5 or (floating and (rank == 4 or dtype != 'float64'))
    words: in area mode, a 3-D input is float16 or float32, and a 4-D input holds floats
    note: Area mode refuses 3-D float64 input, and integers even in an empty input.
  area-empty-input:
    holds: not (mode == 'area' and (0 in sizes or (empty and rank > 3)))
    words: the input is not empty in area mode
    note: Area mode refuses an empty 4-D or 5-D input, such as an empty batch.
  area-empty-output:
    holds: not (mode == 'area' and any(outputs == 0) and (size is not None or rank == 3 or 0 in factors))
    words: no output size is 0 in area mode
    note: Area mode refuses an output size of 0.
differences:
  recomputed-factor:
    kind: [values, gradient]
    when: recomputed and smooth
    where: any((sizes > 1) & (shortcut == False) & (abs(steps - sizes / outputs) * (position + 0.5) > 1e-9))
    as_if: &kernel {mode: kernel_mode, steps: kernel_steps}
    within: kernel_error
    gradient_within: kernel_gradient_error
    non_finite: extreme
    words: without {align_corners}, a size times {scale_factor} is not a whole number
    note: Samples are placed by the ratio of the sizes, not by scale_factor, so the picture is stretched.
  linear-single-output:
    kind: [values, gradient]
    when: mode == 'linear' and not corners and outputs[0] == 1 and L > 1
    as_if: *kernel
    within: kernel_error
    gradient_within: kernel_gradient_error
    non_finite: extreme
    words: mode is 'linear' without {align_corners}, and the output has one element
    note: A linear resize to one element returns the first element, not the middle.
  linear-long-input:
    kind: [values, gradient]
    when: mode == 'linear' and dtype == 'float32' and L > 64 and outputs[0] > 1
    where: any(max(abs(linear_centre - fused_centre), abs(linear_centre - stepwise_centre)) > 1e-5)
    within: 2 ** -21 * centre[0] * contrast
    gradient_within: 2 ** -19 * sum(sizes) * density
    words: mode is 'linear' and the input is longer than about 100
    note: Linear coordinates are rounded differently, so results differ by about 1e-7 times the position, 1e-4 near 1,000.
  bilinear-long-input:
    kind: [values, gradient]
    when: long_bilinear and rounds_once
    where: any(abs(stepwise_centre - fused_centre) > 1e-5)
    within: 2 ** -21 * sum(centre + 1) * contrast
    gradient_within: 2 ** -19 * sum(sizes) * density
    words: in bilinear mode without {align_corners}, a coordinate lies just below 256, 512 or a higher power of two
    note: A bilinear coordinate is rounded twice where PyTorch rounds once, so single rows or columns differ by 1e-4 or so.
  bilinear-long-gradient:
    source_versions: '<2.10,!=2.7.* or >=2.15'
    kind: gradient
    when: long_bilinear and not rounds_once
    where: any(abs(stepwise_centre - fused_centre) > 1e-5)
    within: 2 ** -19 * sum(sizes) * density
    words: in bilinear mode without {align_corners}, a coordinate lies just below 256, 512 or a higher power of two
    note: This PyTorch rounds a bilinear coordinate once in the backward pass alone, so single gradients differ by 1e-4 or so.
    imprecise: Below 1,024 the difference is often within the rounding error of the sum.
  bicubic-filter:
    kind: [values, gradient]
    when: mode == 'bicubic' and not corners
    where: any((sizes > 1) & (centre % 1 != 0))
    as_if: *kernel
    within: kernel_error
    gradient_within: kernel_gradient_error
    non_finite: extreme
    words: mode is 'bicubic' without {align_corners}
    note: The cubic has a = -0.5, not -0.75, and leaves out pixels past the border instead of repeating the edge.
  bicubic-table:
    kind: values
    when: mode == 'bicubic' and corners and any(between_entries) and not half
    where: off_table and contrast > 0
    within: 2 ** -9 * contrast
    words: mode is 'bicubic' with {align_corners}
    note: Bicubic coordinates are rounded to 1/1024 of a pixel, which gives errors of about 1e-3.
  bicubic-table-half:
    kind: values
    when: mode == 'bicubic' and corners and any(between_entries) and half
    where: off_table and contrast > 3 * magnitude
    within: 2 ** -9 * contrast + 2 ** -10 * window_largest + 2 ** -24
    words: mode is 'bicubic' with {align_corners}, and the input is float16
    note: Bicubic coordinates are rounded to 1/1024 of a pixel, which float16 shows beside a much larger pixel.
    imprecise: The error is about as large as the rounding of float16 itself.
  bicubic-table-gradient:
    kind: gradient
    when: mode == 'bicubic' and corners and any(between_entries) and (not half or any(steps > 1.5))
    within: 2 ** -6 * density
    words: mode is 'bicubic' with {align_corners}
    note: Bicubic coordinates are rounded to 1/1024 of a pixel, which puts the gradient off by about 1e-3.
  bicubic-float64:
    kind: [values, gradient]
    when: >-
      mode == 'bicubic' and dtype == 'float64' and any(outputs != sizes)
      and not (corners and all(steps * 2 % 1 == 0) and largest < 4096 and not some(input % 1 > 0))
    within: 2 ** -20 * window_largest + 1e-44
    gradient_within: 2 ** -22 * density * (density + 16)
    words: the input is float64 and mode is 'bicubic'
    note: Bicubic mode computes in float32, so a float64 result has only float32 accuracy.
    imprecise: Small whole numbers are often exact in float32 too, and without align_corners the other filter hides it.
  bicubic-overflow:
    kind: values
    when: mode == 'bicubic' and any(outputs != sizes) and largest >= 1e38
    where: window_largest >= 1e38
    as_if: *kernel
    within: kernel_error
    non_finite: true
    words: mode is 'bicubic' and the input holds values of 1e38 or more
    note: Bicubic mode adds in float32 and in another order, so values near or beyond 3.4e38 give inf or NaN.
    imprecise: Whether a sum overflows depends on the order of its terms.
  bicubic-infinity:
    kind: values
    when: mode == 'bicubic' and has_inf
    where: window_infs > 0 and isnan(expected) and not isnan(got)
    non_finite: true
    words: in bicubic mode, a sample reads an infinity
    note: In bicubic mode an infinity can survive where PyTorch's negative weights turn it into NaN.
  bicubic-neighbour:
    kind: values
    when: mode == 'bicubic' and (has_nan or has_inf) and any(rounded_step)
    where: >-
      window_nans + window_infs > 0 and isfinite(expected) and not isfinite(got)
      and any(rounded_step & (abs(centre - round(centre)) < 2 ** -21 * (centre + 1)))
    words: in bicubic mode, a sample lies exactly on a pixel, two pixels from NaN or an infinity
    note: The coordinate is rounded to the other side of the pixel than in PyTorch, so other neighbours are read.
    imprecise: PyTorch often gives NaN there too, as it multiplies the neighbour by a weight of 0.
  area-long-input:
    kind: [values, gradient]
    when: mode == 'area' and rank > 3 and any(sizes * outputs > 2 ** 24)
    where: edge_moves
    as_if: {edge_dtype: "'float32'"}
    within: overrun_error
    words: in area mode, an axis's input and output lengths multiply to more than 2**24
    note: Area mode finds its windows in float32, so on an axis of thousands a few gain or lose a pixel.
  area-long-input-overrun:
    kind: [gradient, crash]
    phase: backward
    when: mode == 'area' and rank > 3 and any(overruns)
    where: at_overrun
    within: 2 * prod(ceil(outputs / sizes) + 1)
    words: in area mode, float32 rounds the end of the last window of a long axis past the input
    note: The backward pass then writes into the next row or outside its buffer, and can kill the process.
  area-sum-overflow:
    kind: values
    when: mode == 'area' and (rank == 3 or all(outputs == 1)) and largest * prod(sizes) > sum_limit
    where: window_magnitude > sum_limit and not isfinite(got)
    words: in area mode, a window of a 3-D input, or the only window, adds up to more than the dtype holds
    note: The sum overflows in another order than PyTorch's, so the two disagree on inf and NaN.
    imprecise: Whether a sum overflows depends on the order of its terms.
  area-integers:
    kind: accepts
    when: >-
      mode == 'area' and rank == 5 and dtype in ('int8', 'int16', 'int32', 'int64', 'uint8') and not empty
      and not invalid and (size is None or all(outputs > 0))
    words: mode is 'area' and a 5-D input holds integers
    note: Area mode accepts 5-D integers, where PyTorch has no kernel.
  area-empty-gradient:
    kind: refuses
    phase: backward
    when: mode == 'area' and rank == 3 and empty
    words: mode is 'area' and a 3-D input is empty
    note: In area mode, the backward pass fails on an empty 3-D input.
  area-empty-output-gradient:
    kind: accepts
    phase: backward
    when: mode == 'area' and rank == 5 and any(outputs == 0)
    words: in area mode, {scale_factor} shrinks an axis of a 5-D input to nothing
    note: The gradient is zero, where PyTorch's backward pass refuses an empty output.
