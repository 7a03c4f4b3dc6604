differences:
  half-precision-sum:
    kind: values
    only: ["*2d", "*3d", "*.interpolate", "*.Upsample", "*.upsample"]
    when: averaged and not pooled and dtype == 'float16' and dims > 1 and prod(sizes) > 8
    within: 2 ** -10 * window_magnitude
    words: a float16 plane is averaged to one value
    note: The mean of a whole float16 plane is added up in float16, so 50 x 50 values of 0.3 give 0.308.
    imprecise: The roundings often cancel.
