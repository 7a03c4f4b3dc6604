differences:
  nan-skipped:
    kind: [values, indices, ties]
    when: pooled
    where: window_nans > 0
    gives: max(window_max, -dtype_limit)
    words: a window holds NaN
    note: NaN is skipped, and the largest of the other values is returned.
  minus-infinity:
    kind: values
    where: window_max == -inf and window_nans == 0
    gives: -dtype_limit
    words: a window holds only -inf
    note: A window of only -inf gives the lowest finite value.
