features:
  true_pixel: min(floor(nearest_position * steps + 1e-9), sizes - 1)
  backward_pixel: where(shortcut, position * sizes // outputs, pixel)
  # PyTorch's general kernel rounds a centred coordinate otherwise than its backward pass does.
  passes_disagree: mode == 'nearest-exact' and not forward_shortcut and some(general_pixel != pixel)
shares:
  torch-nearest-rounding: dtype != 'float64' and not uneven and not passes_disagree
differences:
  nearest-rounding-gradient:
    kind: gradient
    when: >-
      mode in ('nearest', 'nearest-exact') and not forward_shortcut and any(f32(steps) != steps)
      and (dtype == 'float64' or uneven and any(shortcut & (sizes * factors != outputs)))
    where: any(general_pixel != true_pixel) and any(general_pixel != backward_pixel)
    as_if: {pixels: general_pixel}
    words: in a nearest mode, rounding moves a sample to the next pixel, and PyTorch's two passes choose differently
    note: >-
      The gradient belongs to the output. PyTorch's forward pass copies the next pixel, as the replacement does, but its
      backward pass takes another.
