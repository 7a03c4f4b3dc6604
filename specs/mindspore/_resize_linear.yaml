features:
  rounded_step: (sizes > 1) & (f32(steps) != steps)
  # A sample outside the outer pixels, or one that float32 places exactly, keeps its weights.
  rounded_weight: rounded_step & (centre > -1e-6) & (centre < (sizes - 1) * 1.000001) & (stepwise_centre != centre)
  # In float64, PyTorch's fused multiply-add can miss a pixel that `centre` hits.
  on_pixel: (torch_centre % 1 == 0) & ((dtype != 'float64') | corners | (f32(steps) == steps))
  # The rule recomputed-factor then covers every element.
  misplaced: recomputed and any((sizes > 1) & (shortcut == False) & (abs(steps - sizes / outputs) > 2e-9))
requires:
  no-bytes:
    holds: not (smooth and dtype == 'uint8')
    words: the input is not uint8 in bilinear and bicubic mode
    note: Bilinear and bicubic mode refuse uint8 images.
differences:
  infinity-gives-nan:
    kind: values
    when: mode in ('linear', 'bilinear') and has_inf and all(outputs != sizes) and not (corners and 1 in sizes)
    # PyTorch gives NaN too where it reads an infinity at a weight of 0.
    where: >-
      isinf(expected) and isnan(got) and not (corners and any(torch_centre == sizes - 1))
      and not (window_infs == window_size and any(on_pixel | (torch_centre < -1e-9)))
    words: in linear or bilinear mode, a sample reads an infinity
    note: Interpolating between an infinity and another value can give NaN instead of the infinity.
    imprecise: It depends on which of the neighbours is infinite.
  difference-overflow:
    kind: values
    when: mode in ('linear', 'bilinear') and largest > sum_limit / 2
    where: >-
      window_largest > sum_limit / 2 and isfinite(got) != isfinite(expected)
      and (isfinite(expected) or window_nans + window_infs == 0)
    words: in linear or bilinear mode, neighbouring pixels lie further apart than the dtype holds
    note: Neighbouring pixels are subtracted, so huge values of opposite sign give inf or NaN.
  float64-accuracy:
    kind: values
    when: dtype == 'float64' and mode == 'bilinear' and any(rounded_step) and not misplaced
    where: contrast > 0 and isfinite(expected) and isfinite(got) and any(rounded_weight)
    within: 2 ** -21 * sum(centre + 1) * contrast
    words: the input is float64 and mode is 'bilinear'
    note: Bilinear weights are worked out in float32, so a float64 result has only float32 accuracy.
  float64-gradient-accuracy:
    kind: gradient
    when: dtype == 'float64' and mode == 'bilinear' and any(rounded_step) and not misplaced
    where: any(rounded_weight)
    within: 2 ** -18 * sum(sizes) * density
    words: the input is float64 and mode is 'bilinear'
    note: Bilinear weights are worked out in float32, so a float64 gradient has only float32 accuracy.
  non-finite-neighbour:
    kind: values
    when: mode in ('linear', 'bilinear') and (has_nan or has_inf) and any(rounded_step)
    where: >-
      window_nans + window_infs > 0 and isfinite(expected) != isfinite(got)
      and any(rounded_step & (abs(centre - round(centre)) < 2 ** -21 * centre))
    as_if: {input: "where(isfinite(input), input, 0)"}
    within: 2 ** -19 * sum(centre + 1) * largest
    non_finite: true
    words: in linear or bilinear mode, a sample lies within float32 rounding of a pixel whose neighbour is NaN or infinite
    note: The coordinate is rounded off the pixel or onto it, which decides whether the neighbour spoils the result.
    imprecise: PyTorch often gives NaN there too, as it multiplies the neighbour by a weight of 0.
