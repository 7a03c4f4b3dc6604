# These kernels start from the window's first element and replace it only by a greater one.
differences:
  nan-dropped:
    kind: [values, indices, gradient]
    when: has_nan
    where: window_nans > 0 and not isnan(window_first)
    as_if: &kernel {edge_dtype: "'float32' if dims == 2 else None", leading_nan_only: true}
    words: a window holds NaN, but not in its first place
    note: NaN is passed over, where PyTorch returns it.
  first-nan:
    kind: [ties, gradient]
    when: has_nan
    where: window_nans > 1 and isnan(window_first)
    as_if: *kernel
    words: a window starts with NaN and holds another
    note: The index and the gradient go to the first NaN, in PyTorch to the last.
