# The kernels UpsampleNearest and UpsampleTrilinear3D, which take the factor itself.
# mint uses them for every call that runs on the CPU, and ops for 5-D input.
parameters:
  scale_factor: {value: default if scale_factor is None else float(scale_factor), note: It must be a float.}
features:
  passes_factor: upsample_kernel and size is None and not recompute_scale_factor
  kernel_outputs: floor(f32(sizes * f32(factors))) if passes_factor else outputs
  kernel_pixel: >-
    where(shortcut, position * sizes // outputs, min(floor(f32(position * f32(1 / f32(factors)))), sizes - 1))
requires:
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
    words: mode is 'nearest' and a fractional {scale_factor} leaves an axis as long as it was, or twice as long
    note: scale_factor is ignored on an axis that keeps or doubles its length, so other pixels are copied.
  empty-batch-gradient:
    kind: refuses
    phase: backward
    when: upsample_kernel and N == 0
    message: must be greater than 0
    words: the batch is empty
    note: The backward pass refuses an empty batch.
  empty-output:
    kind: accepts
    when: upsample_kernel and invalid == 'output' and size is None and all(factors > 0)
    words: "{scale_factor} shrinks an axis to nothing"
    note: A scale_factor that shrinks an axis to nothing gives an empty result, where PyTorch refuses.
