differences:
  float64-sum-order:
    kind: [gradient, values]
    when: dtype == 'float64' and norm_type == 1
    where: window_magnitude > sum_limit or 0 < window_magnitude >= abs(window_sum) * 2 ** 50
    words: norm_type is 1, and the values of a float64 window cancel or add up to more than the dtype holds
    note: >-
      The window is added in another order than PyTorch's. So one side alone can overflow, or reach a sum of 0,
      which has no gradient.
    imprecise: It depends on where in the window the large values lie.
