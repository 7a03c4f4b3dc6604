include: _tensor.yaml
oracle: resize
constants: {antialias: false, recompute_scale_factor: null, align_corners: null, layer: false}
version_features: {has_inter_area: '>=2.16', rounds_twice: '<2.10,!=2.7.* or >=2.15'}
features:
  dims: rank - 2
  linear: mode in ('linear', 'bilinear', 'trilinear')
  smooth: linear or mode in ('bicubic', 'lanczos')
  corners: align_corners is True
  # The layers take a factor of 0 for none.
  has_factor: scale_factor is not None and not (layer and scale_factor in (0,))
  factors: per_axis(scale_factor, dims)
  outputs: per_axis(size, dims) if size is not None else floor(sizes * factors)
  # Whether the given factor, and not the ratio of the sizes, places the samples.
  by_factor: size is None and not recompute_scale_factor and not corners and mode != 'area'
  fractional: size is None and any(sizes * factors != outputs)
  steps: >-
    where(outputs > 1, (sizes - 1) / max(outputs - 1, 1), 0) if corners
    else 1 / factors if by_factor else 1 / (outputs / sizes) if mode == 'inter-area' else sizes / outputs
  # The factor and the ratio of the sizes disagree, so it matters which of them is used.
  uneven: by_factor and fractional
  # For each output element and axis: the coordinate in the input, and the pixel that the nearest modes copy.
  centre: position * steps if corners else (position + 0.5) * steps - 0.5
  # The coordinate in float32, rounded once and after every operation. The processor decides which is PyTorch's.
  fused_centre: f32(position * f32(steps) if corners else (position + 0.5) * f32(steps) - 0.5)
  stepwise_centre: fused_centre if corners else f32(f32((position + 0.5) * f32(steps)) - 0.5)
  torch_steps: steps if dtype == 'float64' else f32(steps)
  torch_centre: centre if dtype == 'float64' else fused_centre
  nearest_position: position + (0.5 if mode == 'nearest-exact' else 0)
  pixel: min(floor(f32(nearest_position * f32(steps))), sizes - 1)
  pixel_by_size: min(floor(f32(nearest_position * f32(sizes / outputs))), sizes - 1)
  # PyTorch's general forward kernel; the backward kernel and the one for small images choose `pixel`.
  general_pixel: >-
    min(floor(f32(max(torch_centre, 0) + 0.5 if mode == 'nearest-exact' else position * torch_steps)), sizes - 1)
  # The axes on which some of PyTorch's kernels ignore the factor, and whether the forward kernel is one.
  shortcut: >-
    (outputs == sizes) | (outputs == 2 * sizes) if mode == 'nearest' else (outputs == sizes) & linear
  small_kernel: rank == 4 and (sum(outputs) <= 128 or (prod(sizes) == 1 and C > 3))
  forward_shortcut: linear or small_kernel
  # In every version, the kernel for small images rounds a coordinate once. On one thread it takes colour images too.
  rounds_once: not rounds_twice or (mode == 'bilinear' and (small_kernel or C == 3))
faults:
  torch-zero-times-infinity:
    kind: values
    when: (smooth or mode == 'inter-area') and (has_nan or has_inf)
    where: window_nans + window_infs > 0
    words: a pixel beside the sample is NaN or infinite
    note: PyTorch multiplies a neighbour that is not finite by a weight of 0, and returns NaN.
  torch-factor-ignored:
    kind: [values, gradient]
    when: uneven and any((shortcut | (outputs == sizes) & smooth) & (sizes * factors != outputs))
    words: a fractional {scale_factor} leaves an axis as long as it was or, in nearest mode, twice as long
    note: >-
      Some of PyTorch's kernels then ignore scale_factor, so in nearest mode the gradient may not belong to
      the output.
  torch-sum-overflow:
    kind: values
    when: (smooth or mode == 'area') and most_magnitude > dtype_limit / 2
    where: window_magnitude > (dtype_limit / 2 if smooth else sum_limit)
    words: the pixels of one sample add up to more than the dtype holds
    note: A partial sum overflows in PyTorch although the result does not.
  torch-half-precision-weights:
    kind: [values, gradient]
    when: half and smooth
    where: any(centre * 256 % 1 != 0) or not linear
    words: the input is float16 or bfloat16
    note: PyTorch rounds the weights to the input's dtype, so a small weight can lose most of its digits.
  torch-half-precision-sum:
    kind: [values, gradient]
    when: half and mode == 'area' and rank == 5
    where: window_size > 1
    words: in area mode, a 5-D input is float16 or bfloat16
    note: PyTorch adds in the input's dtype, so the sum loses digits or overflows.
  torch-float64-pixel-choice:
    kind: [values, gradient]
    when: dtype == 'float64' and smooth
    where: any(floor(f32(centre)) != floor(centre))
    words: the input is float64 and a coordinate lies within float32 rounding of a pixel
    note: PyTorch finds the neighbouring pixels in float32, which costs a float64 result its accuracy.
  torch-nearest-rounding:
    kind: [values, gradient]
    when: mode in ('nearest', 'nearest-exact') and any(f32(steps) != steps)
    where: >-
      any((abs(nearest_position * steps - round(nearest_position * steps)) < 2 ** -22 * nearest_position * steps)
      & (f32(steps) != steps))
    words: in a nearest mode, a sample lies within float32 rounding of the edge between two pixels
    note: Most of PyTorch's kernels find the pixel in float32, and so can copy its neighbour.
  torch-antialias-single-column:
    versions: '<2.16'
    kind: values
    when: (antialias or (dtype == 'uint8' and smooth)) and outputs[1] == 1 and outputs[0] > 1 and outputs[0] != H
    words: with {antialias} or in a uint8 image, the height changes and the output is one pixel wide
    note: PyTorch gives every row the value of the first.
  torch-bytes-assertion:
    kind: accepts
    when: dtype == 'uint8' and smooth
    message: INTERNAL ASSERT
    words: a uint8 image is resized to one pixel
    note: PyTorch's vectorised kernel fails an internal assertion.
  torch-bytes-clipped:
    kind: values
    when: dtype == 'uint8' and mode in ('bicubic', 'lanczos')
    words: a uint8 image is resized in bicubic or Lanczos mode
    note: PyTorch clips to 0..255 after each axis, not once at the end.
refuses:
  rank: rank not in (3, 4, 5)
  size-and-factor: (size is None) != has_factor
  mode: >-
    mode not in ('nearest', 'nearest-exact', 'area')
    and (mode, rank) not in [('linear', 3), ('trilinear', 5)]
    and (mode not in ('bilinear', 'bicubic', 'lanczos', 'inter-area') or rank != 4)
  align-corners: align_corners is not None and not smooth
  size-length: is_sequence(size) and len(size) != dims
  factor-length: is_sequence(scale_factor) and len(scale_factor) != dims
  recompute: recompute_scale_factor and size is not None
  antialias: antialias and not (smooth and rank == 4)
  lanczos: mode == 'lanczos' and (corners or not antialias)
  empty: 0 in sizes or (C == 0 and mode != 'area')
  output: any(outputs < (0 if mode == 'area' else 1))
  factor-list: layer and is_list(scale_factor)
  needs-2.16: mode == 'inter-area' and not has_inter_area
domain:
  mode:
    usual: >-
      default, pick('nearest', 'inter-area') if has_inter_area else 'nearest',
      'linear', 'bilinear', 'bicubic', 'trilinear', 'area'
    odd: ('nearest-exact', pick('nearest-exact', 'bilinear', 'bicubic', 'lanczos'))
    invalid: ('cubic',)
    picks_kernel: >-
      'nearest', 'nearest-exact', 'area', 'inter-area', 'linear', 'bilinear', 'trilinear', 'bicubic', 'lanczos'
  axes:
    usual: >-
      (1 if mode == 'linear' else 3 if mode == 'trilinear'
      else 2 if smooth or mode == 'inter-area' else pick(1, 2, 2, 3),)
    invalid: 0, 4, 1 if mode != 'linear' else 2
    picks_kernel: 1, 2, 3
  unit:
    usual: (per_axis(1, axes),)
  leading:
    usual: (1, 1), (randint(1, 2), randint(1, 3))
    odd: (0, randint(1, 2)), (randint(2, 3), randint(4, 9)), (1, 3), (2, 1)
    invalid: ((1, 0),)
    steady: (2, 3)
  lengths:
    usual: randint(2 * unit, 6), randint(unit, 9)
    odd: >-
      unit, where(randint(0 * unit, 1), 1, 4), pick(10, 20, 25, 50) * unit if axes < 3 else 10 * unit,
      pick(7, 14, 28) * unit if axes < 3 else 7 * unit, (*unit[1:], randint(100, 3000)), (randint(50, 600), *unit[1:])
    invalid: ((*unit[1:], 0),)
    last_resort: unit
    steady: randint(5 * unit, 7)
  shape:
    usual: ((*leading, *lengths),)
  size:
    usual: default, default, randint(unit, 12), pick(randint(2, 9), 2 * sizes)
    odd: >-
      pick(1, unit, where(randint(0 * unit, 1), 1, sizes + 1)), list(randint(1, 2 * sizes)),
      pick(sizes, where(randint(0 * unit, 1), sizes, sizes + 2), randint(1, sizes)), None
    invalid: 0, -1, (*unit, 1)
    steady: sizes + pick(-1, 1)
  scale_factor:
    usual: >-
      default if size is not None else pick(2, 2.0, 3, 4.0, pick(8, 8, 16) if prod(8 * sizes) < 4000 else 2),
      default if size is not None else pick(0.5, 1.5, 0.75, 2.5)
    odd: >-
      None if size is not None else round(uniform(40 * unit, 300)) / 100,
      default if size is not None else pick(list(randint(unit, 3)), randint(unit, 3) * 1.0, 1, 1.0, 1.1),
      default if size is not None else pick(pick(0.3, 0.7, 1.4, 2.3, 1 / 3), randint(2, 2 * sizes) / sizes - 1e-9)
    invalid: 0, -1.0, 2.0, default, 0.1, list(2.0 * unit)
  align_corners:
    usual: default, True if smooth else default, False if smooth else None
    invalid: True, False
    picks_kernel: default, True
  recompute_scale_factor:
    usual: (default,)
    odd: True if size is None else None, False
    invalid: (True,)
  antialias:
    usual: (True if mode == 'lanczos' else default,)
    odd: smooth and rank == 4, False
    invalid: (True,)
    picks_kernel: default, True
