# The kernels MaxPool and MaxPool3D. The including file says by `basic` which calls reach them.
include: _graph_maximum.yaml
features:
  lowest_float32: -3.4028234663852886e38
  nan_as_lowest: max(where(isnan(input), -inf, input), lowest_float32)
  gradient_lost: false
differences:
  minus-infinity:
    kind: values
    when: basic and dtype in ('float32', 'float64') and (has_inf or -largest < lowest_float32)
    where: window_max < lowest_float32 and window_nans == 0
    gives: lowest_float32
    words: a float32 or float64 window holds only -inf, or values below -3.4e38
    note: A window of only -inf gives -3.4e38, the lowest finite float32.
  nan-dropped:
    kind: values
    when: basic and has_nan
    where: window_nans > 0 and not isnan(window_last)
    as_if: {input: nan_as_lowest}
    within: max(window_max, lowest_float32) - window_min
    words: a window holds NaN, but not in its last place
    note: NaN is lost, where PyTorch returns it.
  nan-gradient:
    kind: gradient
    when: basic and has_nan
    where: window_nans > 0 and (window_size > 1 or window_padded)
    as_if: {input: f32(nan_as_lowest), gradient_factor: 1 - gradient_lost}
    words: a window holds NaN
    note: The gradient goes to the largest number of the window, in PyTorch to its last NaN.
