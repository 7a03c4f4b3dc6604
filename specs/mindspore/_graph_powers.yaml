include: mindspore/_subnormals.yaml
features:
  least_slope: min(window_smallest ** (norm_type - 1), window_largest ** (norm_type - 1))
  most_slope: max(window_smallest ** (norm_type - 1), window_largest ** (norm_type - 1))
differences:
  graph-subnormals:
    modes: graph
    kind: [values, gradient]
    # Under other norms their powers vanish or overflow on both sides.
    when: holds_subnormal and (isinf(norm_type) or abs(norm_type) == 1 or norm_type % 1 != 0)
    where: window_smallest < smallest_normal
    words: in graph mode, a window holds a subnormal number, and norm_type is 1, -1, infinite or a fraction
    note: A compiled graph takes subnormal numbers for 0.
    imprecise: The other values of the window can outweigh them.
  graph-subnormal-sum:
    modes: graph
    kind: [values, gradient]
    when: flushes and isfinite(norm_type)
    where: least_subnormal <= abs(window_sum) < 4 * prod(kernels) * smallest_normal
    words: in graph mode, the mean of a window's powers is near the subnormal range
    note: A compiled graph takes a subnormal power or mean for 0.
    imprecise: PyTorch loses most digits there too.
  graph-subnormal-slope:
    modes: graph
    kind: gradient
    when: flushes and isfinite(norm_type)
    where: >-
      smallest_normal < magnitude < dtype_limit and least_slope < dtype_limit and
      (least_subnormal <= root_slope < 4 * max(abs(norm_type), 1) * prod(kernels) * smallest_normal
      or least_subnormal <= least_slope < smallest_normal)
    words: in graph mode, the slope of a power or of the root is near the subnormal range
    note: A compiled graph takes a subnormal slope for 0, so that share of the gradient is lost.
    imprecise: It depends on the upstream gradient.
  graph-vanished-gradient:
    modes: graph
    kind: gradient
    when: flushes and isfinite(norm_type) and norm_type != 1
    # What graph-subnormal-slope leaves: a still smaller slope in the window, or one that the norm makes subnormal.
    where: >-
      smallest_normal < magnitude < dtype_limit and
      (least_slope < least_subnormal <= 2 * most_slope or smallest_normal <= least_slope < smallest_normal / abs(norm_type))
    # Times a slope of the root that has overflowed, the 0 becomes NaN.
    gives: where(abs(float(input)) ** (norm_type - 1) * min(abs(norm_type), 1) < smallest_normal, 0, nan)
    non_finite: true
    words: in graph mode, a window holds values of very different sizes, and the slope of a power is subnormal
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
