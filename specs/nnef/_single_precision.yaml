features:
  span: sum(sizes)  # float32 moves a coordinate in proportion to it
  other_pixel: false
differences:
  single-precision:
    kind: values
    when: dtype == 'float64' and sampled
    where: >-
      (abs(got - expected) <= 2 ** -20 * (4 + span) * window_largest + 2 ** -126)
      or window_largest > 3.4e38 / 8 or other_pixel
    words: the input is float64
    note: A float64 input is computed in float32, so it loses digits, and values past 3.4e38 become infinite.
    imprecise: A value that float32 holds exactly can come through unchanged.
