features:
  # The sample lies on the edge between two pixels, and float32 chooses the other.
  rounds_over: any(pixel_by_size != min(floor(nearest_position * sizes / outputs), sizes - 1))
differences:
  recomputed-factor-nearest:
    kind: [values, gradient]
    when: recomputed and mode in ('nearest', 'nearest-exact')
    where: any((pixel != pixel_by_size) & ((shortcut & forward_shortcut) == False))
    as_if: {steps: sizes / outputs}
    within: where(rounds_over, inf, 0)
    gradient_within: inf if some(rounds_over) else 0
    words: in a nearest mode, a size times {scale_factor} is not a whole number
    note: Samples are placed by the ratio of the sizes, not by scale_factor, so other pixels are copied.
