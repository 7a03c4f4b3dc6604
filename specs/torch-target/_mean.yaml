# Adaptive average pooling, which is area resizing too. The file that includes this defines `averages`.
features:
  empty_volume: dims == 3 and 0 not in shape[1:] and (empty or 0 in outputs) and not all(outputs == 1)
differences:
  cuda-sum-overflow:
    devices: CUDA
    kind: values
    when: averages and floating and all(outputs == 1) and most_magnitude > sum_limit
    where: window_magnitude > sum_limit
    non_finite: true
    words: there is one window, and its values add up to more than the dtype holds
    note: CUDA adds in another order, so its sum can overflow where the CPU's does not.
    imprecise: The order decides whether a partial sum overflows.
  cuda-empty-gradient:
    devices: CUDA
    only: ['*[12]d', '*.interpolate', '*.Upsample', '*.upsample']
    kind: accepts
    phase: backward
    when: averages and dims < 3 and empty and (C == 0 or 0 in outputs)
    message: non-zero size
    words: the input has no channels, or both the batch and an axis of the output are empty
    note: CUDA gives a gradient of zeros, where the CPU's backward pass raises an error.
