differences:
  int64-wraparound:
    only: '*.lp_pool*'  # the classes turn norm_type into a float
    kind: values
    when: dtype == 'int64' and is_int(norm_type)
    where: window_largest ** norm_type >= 2 ** 53
    words: the powers of an int64 window reach 2 ** 53
    note: The powers are added in float64, so where PyTorch's wrap around, the two give different numbers.
    imprecise: The float32 result shows the lost digits only where the powers cancel.
