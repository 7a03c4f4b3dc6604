differences:
  cubic-overflow:
    kind: values
    when: mode == 'bicubic' and dtype == 'float32'
    where: window_largest > sum_limit / 2 and not isfinite(got)
    words: the pixels of a bicubic sample are near the largest float32
    note: A partial sum of a bicubic sample overflows, although the result does not.
    imprecise: PyTorch's own partial sums often overflow at the same elements.
