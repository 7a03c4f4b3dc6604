include: mindspore/_subnormals.yaml
features:
  least_slope: min(window_smallest ** (norm_type - 1), window_largest ** (norm_type - 1))
  most_slope: max(window_smallest ** (norm_type - 1), window_largest ** (norm_type - 1))
  is_subnormal: 0 < abs(input) < smallest_normal
  # A target whose kernel departs from the definition in every mode overrides these three.
  kernel_input: input
  counts_as_zero: false
  root_error: 0
  tiny_sum: abs(window_sum) < 4 * prod(kernels) * smallest_normal
  # The root's slope is divided by the norm and the kernel's size, and the upstream gradient can be a quarter.
  flat_root: root_slope < 4 * max(abs(norm_type), 1) * prod(kernels) * smallest_normal
differences:
  graph-subnormals:
    modes: graph
    kind: [values, gradient]
    # Under other norms their powers vanish or overflow on both sides.
    when: holds_subnormal and (isinf(norm_type) or abs(norm_type) == 1 or norm_type % 1 != 0)
    where: window_smallest < smallest_normal
    as_if: &graph
      input: where(is_subnormal, 0 * input, kernel_input)
      flushes: true
      # Under the norm 1, a window that gives NaN passes on no gradient either, as in PyTorch.
      zero_sums: >-
        isfinite(norm_type) and
        (counts_as_zero or (tiny_sum and got == (0 if norm_type > 0 else inf)) or (norm_type == 1 and isnan(window_sum) and isnan(got)))
      # The last few elements of a tensor go through C's pow, which reads a subnormal number as half the least one.
      sum_error: (window_smallest < smallest_normal) * window_size * least_subnormal ** norm_type if norm_type > 0 else 0
      gradient_error: isfinite(norm_type) and flat_root
    within: 2 * smallest_normal if isinf(norm_type) else root_error
    # The slope at a subnormal number is that at 0, or that at half the least one.
    gradient_within: >-
      where(is_subnormal and isfinite(norm_type) and norm_type != 1,
      inf if norm_type < 1 else 2 * prod(kernels) ** 2 * (least_subnormal / smallest_normal) ** (norm_type - 1), 0)
    words: in graph mode, a window holds a subnormal number, and norm_type is 1, -1, infinite or a fraction
    note: A compiled graph takes subnormal numbers for 0.
    imprecise: The other values of the window can outweigh them.
  graph-subnormal-sum:
    modes: graph
    kind: [values, gradient]
    when: flushes and isfinite(norm_type)
    where: least_subnormal <= 2 * abs(window_sum) and tiny_sum
    as_if: *graph
    words: in graph mode, the mean of a window's powers is near the subnormal range
    note: A compiled graph takes a subnormal power or mean for 0.
    imprecise: PyTorch loses most digits there too.
  graph-subnormal-slope:
    modes: graph
    kind: gradient
    when: flushes and isfinite(norm_type)
    where: smallest_normal < magnitude < dtype_limit and least_slope < dtype_limit and least_subnormal <= 2 * root_slope and flat_root
    as_if: *graph
    words: in graph mode, the slope of the root is near the subnormal range
    note: A compiled graph takes a subnormal slope for 0, so that share of the gradient is lost.
    imprecise: It depends on the upstream gradient.
  graph-vanished-gradient:
    modes: graph
    kind: gradient
    when: flushes and isfinite(norm_type) and norm_type != 1
    where: >-
      smallest_normal < magnitude < dtype_limit and least_subnormal <= 2 * most_slope
      and least_slope * min(abs(norm_type), 1) < smallest_normal
    gives: 0
    as_if: *graph
    within: where(abs(float(input)) ** (norm_type - 1) * min(abs(norm_type), 1) < smallest_normal, inf, 0)
    words: in graph mode, the slope of a power is subnormal
    note: A compiled graph takes that slope for 0, and so the gradient of its element.
    imprecise: The slopes can lie on either side of the subnormal range.
  graph-unread-subnormals:
    modes: graph
    kind: gradient
    when: holds_subnormal and 0 < norm_type < 1
    gives: nan
    words: in graph mode, norm_type is between 0 and 1, and the input holds a subnormal number
    note: Taken for 0, a subnormal number has an infinite slope, so its gradient is NaN even if no window reads it.
    imprecise: The windows often read every element.
