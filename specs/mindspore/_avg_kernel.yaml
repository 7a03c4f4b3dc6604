# The kernels AvgPool and AvgPool3D, which work in float32. `as_mean` calls go to ReduceMean instead.
features:
  as_mean: false
  highest_float32: 3.4028234663852886e38
differences:
  float32-accuracy:
    kind: values
    when: dtype == 'float64' and not as_mean
    where: 0 < window_magnitude and isfinite(expected) and isfinite(got)
    within: (window_size + 4) * (2 ** -24 * magnitude + 2 ** -126)
    words: the input is float64
    note: The result is float64, but only as accurate as float32.
    imprecise: Small whole numbers and their halves are exact in float32 too.
  float32-range:
    kind: values
    when: dtype == 'float64' and not as_mean
    where: window_magnitude > highest_float32 and window_nans == 0 and window_infs < window_size and not isfinite(got)
    words: a float64 window adds up to more than 3.4e38
    note: A float64 window is added in float32, so large values give inf or NaN.
