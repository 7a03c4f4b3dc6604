differences:
  sum-overflow:
    kind: values
    when: most_magnitude > sum_limit
    where: window_magnitude > sum_limit and not isfinite(got)
    words: a window's values add up to more than the dtype holds
    note: The sum overflows in another order than PyTorch's, so the two disagree on inf and NaN.
    imprecise: Whether a sum overflows depends on the order of its terms.
