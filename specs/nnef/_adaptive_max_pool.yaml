include: [_adaptive.yaml, _maximum.yaml]
requires:
  no-indices:
    holds: not return_indices
    words: return_indices is off
    message: "export: "
    note: return_indices is refused at export.
differences:
  global-nan:
    kind: values
    when: not pooled
    where: window_nans > 0 and (dtype == 'float32' or not isnan(window_last))
    words: the output size is 1 and a plane holds NaN
    note: A maximum over the whole plane loses NaN, and in float16 and float64 the values before it too.
