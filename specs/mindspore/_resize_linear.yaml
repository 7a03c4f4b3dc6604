requires:
  no-bytes:
    holds: not (smooth and dtype == 'uint8')
    message: Unsupported data type
    words: the input is not uint8 in bilinear and bicubic mode
    note: Bilinear and bicubic mode refuse uint8 images.
differences:
  infinity-gives-nan:
    kind: values
    when: mode in ('linear', 'bilinear')
    where: isinf(expected)
    gives: nan
    words: in linear or bilinear mode, a sample reads an infinity
    note: Interpolating between an infinity and another value can give NaN instead of the infinity.
  float64-accuracy:
    kind: [values, gradient]
    when: dtype == 'float64' and mode in ('linear', 'bilinear')
    where: any(f32(centre) != centre)
    within: 2 ** -21 * sum(centre + 1) * (window_max - window_min)
    words: the input is float64, in linear or bilinear mode
    note: The weights are worked out in float32, so a float64 result has only float32 accuracy.
