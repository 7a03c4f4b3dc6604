faults:
  torch-sum-overflow:
    kind: values
    when: most_magnitude > sum_limit
    where: window_magnitude > sum_limit
    words: a window's values add up to more than the dtype holds
    note: PyTorch adds before it divides, so the sum overflows although the mean does not.
