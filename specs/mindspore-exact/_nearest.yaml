differences:
  float64-nearest-gradient:
    kind: gradient
    when: dtype == 'float64' and mode in ('nearest', 'nearest-exact') and not forward_shortcut and any(f32(steps) != steps)
    where: any((general_pixel != pixel) & (general_pixel > nearest_position * steps + 1e-9))
    as_if: {pixels: general_pixel}
    words: in a nearest mode, a float64 sample lies within float32 rounding of the edge between two pixels
    note: >-
      The gradient belongs to the output. PyTorch's forward pass copies the next pixel, as the replacement does, but its
      backward pass does not.
