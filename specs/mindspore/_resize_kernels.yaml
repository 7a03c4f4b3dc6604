# The kernels UpsampleNearest and UpsampleTrilinear3D, which take the factor itself.
# mint uses them for every call that runs on the CPU, and ops for 5-D input.
parameters:
  scale_factor: {value: float(scale_factor) if has_factor else default, note: It must be a float.}
features:
  # About how many outputs lie between two neighbouring pixels.
  density: prod(ceil(outputs / max(sizes - 1, 1)))
  known_dtype: dtype in ('float16', 'float32', 'float64') or (dtype == 'uint8' and not smooth)
  passes_factor: upsample_kernel and size is None and not recompute_scale_factor
  kernel_outputs: floor(f32(sizes * f32(factors))) if passes_factor else outputs
  step_error: abs(f32(1 / f32(factors)) - f32(steps))
  kernel_pixel: >-
    where(shortcut, position * sizes // outputs, min(floor(f32(position * f32(1 / f32(factors)))), sizes - 1))
  copied_pixel: kernel_pixel if passes_factor else pixel_by_size
  no_columns: mode == 'trilinear' and outputs[-1] == 0 and all(outputs[:-1] > 0) and N > 0
  # The spread of the pixels that a sample reads. An infinity among them must not lift the bounds.
  contrast: min(window_max - window_min, 2 * window_largest)
shares:
  torch-nearest-rounding: >-
    dtype != 'float64' and not uneven and not (passes_factor and any(step_error > 0))
requires:
  bfloat16:
    holds: dtype != 'bfloat16'
    words: the input is not bfloat16
    note: bfloat16 is refused.
  no-inter-area:
    source_versions: '>=2.16'
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    holds: mode != 'inter-area'
    words: mode is not 'inter-area'
    note: There is no mode 'inter-area'. Mode 'area' is another filter.
  empty-same-size:
    holds: not (upsample_kernel and N == 0 and all(kernel_outputs == sizes))
    message: memcpy_s
    words: an empty batch changes its size
    note: An empty batch is refused if the output has the size of the input.
differences:
  factor-rounded-shape:
    kind: shape
    when: passes_factor and any(kernel_outputs != outputs)
    words: a size times {scale_factor} lies within float32 rounding of a whole number
    note: The output size is worked out in float32, so an axis can be one element longer or shorter.
  factor-ignored-nearest:
    kind: values
    when: passes_factor and mode == 'nearest' and uneven and any(shortcut) and not forward_shortcut
    where: any(shortcut & (kernel_pixel != pixel))
    as_if: &kernel {pixels: copied_pixel}
    words: mode is 'nearest' and a fractional {scale_factor} leaves an axis as long as it was, or twice as long
    note: scale_factor is ignored on an axis that keeps or doubles its length, so other pixels are copied.
  factor-rounded-nearest:
    kind: [values, gradient]
    when: passes_factor and mode == 'nearest' and any(step_error > 0)
    where: any((kernel_pixel != pixel) & (shortcut == False))
    as_if: *kernel
    words: mode is 'nearest' and a position divided by {scale_factor} lies within rounding of a whole number
    note: scale_factor is rounded to float32 before it is inverted, so a neighbouring pixel can be copied.
  nearest-rounding:
    kind: values
    when: >-
      (mode == 'nearest-exact' or mode == 'nearest' and dtype == 'float64')
      and not forward_shortcut and any(f32(steps) != steps)
    where: any(general_pixel != pixel)
    as_if: *kernel
    words: in float64 or mode 'nearest-exact', a sample lies on the edge between two pixels
    note: A sample exactly on the edge between two pixels can copy the earlier one, as it is placed in float32.
  factor-rounded-trilinear:
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    kind: [values, gradient]
    when: >-
      passes_factor and mode == 'trilinear' and by_factor
      and (dtype == 'float64' and any(f32(factors) != factors) or dtype == 'float32' and any(step_error * outputs > 4e-6))
    where: >-
      any((sizes > 1) & (shortcut == False)
      & (f32(factors) != factors if dtype == 'float64' else step_error * (position + 0.5) > 4e-6))
    within: 2 ** -21 * sum(centre + 1) * contrast
    gradient_within: 2 ** -19 * sum(sizes) * density
    words: mode is 'trilinear' with a {scale_factor} that float32 cannot hold, and the input is float64 or long
    note: A trilinear scale_factor is rounded to float32, which moves each sample by about 1e-7 times its position.
  trilinear-long-input:
    source_versions: '<2.10,!=2.7.* or >=2.15'
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    kind: [values, gradient]
    when: mode == 'trilinear' and dtype == 'float32' and not corners and max(sizes) > 128
    where: any(abs(stepwise_centre - fused_centre) > 1e-5)
    within: 2 ** -21 * sum(centre + 1) * contrast
    gradient_within: 2 ** -19 * sum(sizes) * density
    words: in trilinear mode without {align_corners}, a coordinate lies just below 256, 512 or a higher power of two
    note: A trilinear coordinate is rounded once where this PyTorch rounds twice, so single slices differ by 1e-4 or so.
  trilinear-infinity:
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    kind: values
    when: mode == 'trilinear' and dtype == 'float64' and has_inf and not corners
    where: isinf(expected) and any((centre == 0) & (f32(steps) != steps))
    gives: nan
    words: in trilinear mode, a float64 sample lies exactly on the first pixel of an axis and reads an infinity
    note: The next pixel gets a weight of exactly 0, which turns its infinity into NaN. PyTorch's weight is 1e-17 or so.
    imprecise: For most sizes PyTorch's weight is 0 too, and both give NaN.
  trilinear-neighbour:
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    kind: values
    when: passes_factor and mode == 'trilinear' and by_factor and (has_nan or has_inf) and any(f32(factors) != factors)
    where: >-
      window_nans + window_infs > 0
      and any((f32(factors) != factors) & (sizes > 1) & (abs(centre - round(centre)) < 2 ** -21 * (centre + 1)))
    as_if: {input: "where(isfinite(input), input, 0)"}
    within: 2 ** -19 * sum(centre + 1) * largest
    non_finite: true
    words: in trilinear mode, a {scale_factor} that float32 cannot hold puts a sample on a pixel beside NaN or an infinity
    note: The rounded factor moves the sample off the pixel or onto it, which decides whether the neighbour spoils the result.
    imprecise: PyTorch often gives NaN there too, as it multiplies the neighbour by a weight of 0.
  factor-ignored-non-finite:
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    kind: values
    when: >-
      linear and uneven and any(shortcut & (sizes > 1) & (sizes * factors != outputs)) and (has_nan or has_inf)
      and (passes_factor or all(shortcut | (sizes == 1) | (abs(steps - sizes / outputs) < 2e-9)))
    where: window_nans + window_infs > 0 and not isnan(got)
    as_if: {steps: "where(shortcut, 1, steps) if passes_factor else sizes / outputs"}
    words: in a linear mode, a fractional {scale_factor} leaves an axis as long as it was, and the input is not finite
    note: Both sides ignore scale_factor on that axis, but only PyTorch turns an infinity there into NaN.
    imprecise: Whether PyTorch reads the infinity at a weight of 0 depends on its kernel and on the neighbours.
  empty-batch-gradient:
    kind: refuses
    phase: backward
    when: upsample_kernel and N == 0
    message: must be greater than 0
    words: the batch is empty
    note: The backward pass refuses an empty batch.
  factor-to-nothing:
    kind: accepts
    when: passes_factor and invalid == 'output' and all(factors > 0) and known_dtype and not no_columns
    words: "{scale_factor} shrinks an axis to nothing"
    note: A scale_factor that shrinks an axis to nothing gives an empty result, where PyTorch refuses.
  no-columns-crash:
    only: [torch.nn.Upsample, torch.*.interpolate, torch.*.upsample]
    kind: crash
    when: passes_factor and invalid == 'output' and all(factors > 0) and known_dtype and no_columns
    words: in trilinear mode, {scale_factor} shrinks the last axis to nothing
    note: A trilinear output of width 0 makes the kernel divide by zero, which kills the process. PyTorch refuses it.
  factor-list:
    only: [torch.nn.Up*]
    kind: accepts
    when: invalid == 'factor-list' and known_dtype
    words: "{scale_factor} is a list"
    note: scale_factor may be a list, where PyTorch's layer needs a tuple.
