features:
  nearest: mode in ('nearest', 'nearest-exact')
  kept_axis: (outputs == sizes) & (rank == 4)
  copied_pixel: where(kept_axis, position, pixel)
  # The backward kernel asks each input pixel for its first output, which is not the forward kernel's inverse.
  growth: f32(factors if by_factor else outputs / sizes)
  half_step: 0.5 if mode == 'nearest-exact' else 0
  earlier_pixel: floor((position + half_step) / growth)
  receiving_pixel: >-
    position if all(kept_axis) else
    min(earlier_pixel + where(f32((earlier_pixel + 1) * growth - half_step) <= position, 1, 0), sizes - 1)
differences:
  cuda-nearest-gradient:
    devices: CUDA
    kind: gradient
    when: nearest and floating and not all(kept_axis)
    where: any(receiving_pixel != pixel)
    as_if: &backward {pixels: receiving_pixel}
    words: in a nearest mode, a sample lies on the edge between two pixels, or within float32 rounding of it
    note: CUDA gives the gradient to the neighbour of the pixel that it copied.
  cuda-nearest-factor:
    devices: CUDA
    kind: values
    when: nearest and uneven and any(kept_axis)
    where: any(copied_pixel != pixel) and not (mode == 'nearest' and forward_shortcut and shortcut == kept_axis)
    as_if: &forward {pixels: copied_pixel}
    words: in a nearest mode, a fractional {scale_factor} leaves an axis of a 4-D input as long as it was
    note: CUDA copies that axis, where the CPU places the samples by scale_factor.
    imprecise: The two pixels can be equal.
  cuda-nearest-factor-gradient:
    devices: CUDA
    only: ['*.interpolate', '*.Upsample', '*.upsample']
    kind: gradient
    when: mode == 'nearest-exact' and uneven and all(kept_axis)
    where: any(position != pixel)
    as_if: *backward
    words: in nearest-exact mode, a fractional {scale_factor} leaves both axes of a 4-D input as long as they were
    note: CUDA copies the gradient, where the CPU places it by scale_factor.
  cuda-nearest-float64:
    devices: CUDA
    kind: values
    when: nearest and dtype == 'float64'
    where: any(copied_pixel != general_pixel) and not (uneven and any(kept_axis))
    as_if: *forward
    words: in a nearest mode, a float64 sample lies within float32 rounding of the edge between two pixels
    note: CUDA finds the pixel in float32 and the CPU in float64, so they can copy neighbours.
    imprecise: The CPU's kernel for small images uses float32 too.
  cuda-nearest-integers:
    devices: CUDA
    kind: accepts
    when: nearest and not floating and not invalid and (empty or rank == 4 and outputs == sizes)
    message: not implemented for
    words: in a nearest mode, an input of integers is empty, or is 4-D and keeps its size
    note: CUDA copies the input before it looks at the dtype, for which the CPU has no kernel.
