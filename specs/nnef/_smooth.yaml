features:
  kernel_error: 2 if dtype == 'uint8' else 1e-44 + largest * (2 ** -19 * sum(sizes) + 2 ** -9 * half)
  extreme: has_nan or has_inf or largest > min(dtype_limit, 3.4e38) / 4
differences:
  corners-by-factor:
    kind: values
    when: smooth and corners and size is None and any((sizes * factors != outputs) & (sizes > 1) & (outputs > 1))
    as_if: {steps: "where(outputs > 1, (sizes - 1) / max(sizes * factors - 1, 1), 0)"}
    within: kernel_error
    non_finite: extreme
    words: align_corners is on and a size times its scale_factor is not whole
    note: The samples are spread over the unrounded output size, so the last one misses the corner. Pass size.
    imprecise: The values agree where neighbouring pixels are equal, or not finite.
  long-axis:
    kind: values
    when: smooth and floating and any(sizes > 32)
    where: any(centre > 32)
    within: 2 ** -20 * sum(abs(centre)) * window_largest
    words: a sample lies more than 32 pixels along an axis
    note: Coordinates are rounded otherwise than in PyTorch, which moves far samples by up to a millionth of their position.
    imprecise: Only some coordinates round differently, and by enough to show.
  non-finite-neighbour:
    kind: values
    when: smooth and (has_nan or has_inf) and any((sizes > 1) & (f32(steps) != steps))
    where: >-
      window_nans + window_infs > 0 and isfinite(expected) != isfinite(got)
      and any((sizes > 1) & (f32(steps) != steps) & (abs(centre - round(centre)) < 2 ** -20 * sizes))
    as_if: {input: "where(isfinite(input), input, 0)"}
    within: kernel_error
    non_finite: true
    words: a sample lies within float32 rounding of a pixel whose neighbour is NaN or infinite
    note: The coordinate is rounded off the pixel or onto it, which decides whether the neighbour spoils the result.
    imprecise: PyTorch often gives NaN there too, as it multiplies the neighbour by a weight of 0.
  bytes-truncated:
    kind: values
    when: smooth and dtype == 'uint8'
    within: 2
    words: a linear or bicubic resize has a uint8 input
    note: A uint8 result is truncated, where PyTorch rounds it.
    imprecise: A result that is whole, or just above, is the same either way.
