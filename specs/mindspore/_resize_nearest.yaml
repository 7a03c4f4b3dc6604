differences:
  recomputed-factor-nearest:
    kind: [values, gradient]
    when: recomputed and mode in ('nearest', 'nearest-exact')
    where: any((pixel != pixel_by_size) & ((shortcut & forward_shortcut) == False))
    as_if: {pixels: copied_pixel}
    words: in a nearest mode, a size times {scale_factor} is not a whole number
    note: Samples are placed by the ratio of the sizes, not by scale_factor, so other pixels are copied.
