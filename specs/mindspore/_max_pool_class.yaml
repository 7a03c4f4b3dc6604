include: [_window.yaml, _max_pool_basic.yaml, _max_pool_argmax.yaml, _no_window.yaml]
dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
features:
  stretched: plain & (-strides < room + 1) & (room + 1 < 0)
  # The backward kernel keeps a window's first place, padding or not, unless a value is above the lowest.
  gradient_lost: any(position * strides < pads) and window_max <= lowest_float32
  takes_no_planes: not basic
  plain: all(pads == 0) and all(dilations == 1) and not ceil_mode and not return_indices
  basic: plain if dims < 3 else all(dilations == 1) and not return_indices
parameters:
  dilation: {value: compact(dilations)}
adds:
  pad_mode:
    value: default if plain else 'pad'
    note: padding, dilation, ceil_mode and return_indices need 'pad'. 'same' is not padding=k//2.
requires:
  integers:
    only: '*[23]d'
    holds: floating or not basic
    words: the input holds floats, or the call needs indices or dilation
    note: Integers are refused. With return_indices they run, but see negative-integers.
  empty-batch:
    holds: N > 0 or not basic
    words: the batch is not empty, or the call needs indices or dilation
    note: An empty batch is refused.
differences:
  float64-gradient:
    kind: gradient
    when: basic and dtype == 'float64'
    where: f32(window_second) == f32(window_max) and window_second > -inf
    as_if: &kernel {input: f32(nan_as_lowest), gradient_factor: 1 - gradient_lost}
    words: the two largest float64 values of a window are equal in float32
    note: The backward pass compares in float32, so the gradient can go to the smaller one.
    imprecise: It goes to the first of them, which is often the right one.
  last-nan-dropped:
    only: '*MaxPool3d'
    kind: values
    when: basic and has_nan and dtype == 'float32' and C >= 4
    where: isnan(window_last)
    as_if: {input: nan_as_lowest}
    words: a float32 input has four channels or more, and a window ends in NaN
    note: With four channels or more, even a NaN in the last place of a window is lost.
  padding-takes-gradient:
    only: '*MaxPool3d'
    kind: gradient
    when: basic
    where: gradient_lost
    as_if: *kernel
    words: a window starts in the padding and holds only -inf
    note: The gradient of a padded window of -inf is lost.
