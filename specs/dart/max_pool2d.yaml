op: max_pool2d
mappings:
  - source: torch.nn.MaxPool2d
    target: maxPool2d
  - source: torch.nn.functional.max_pool2d
    target: maxPool2d
include: _tensor.yaml
parameters:
  kernel_size: {to: kernel, value: compact(kernels)}
  stride:
    value: compact(strides)
    note: It has no default, so it is always passed.
  padding: {value: compact(pads)}
  ceil_mode: ceilMode
  return_indices: null
  dilation:
    value: default if all(dilations == 1) else dilation
    note: There is no such parameter.
requires:
  square:
    holds: kernels[0] == kernels[1] and strides[0] == strides[1] and pads[0] == pads[1]
    words: the kernel, the stride and the padding are the same on both axes
    message: is not a subtype of type 'int'
    note: One number serves both axes, for the kernel, the stride and the padding.
  no-dilation:
    holds: all(dilations == 1)
    words: dilation is 1
    message: NoSuchMethodError
    note: There is no dilation.
  kernel-fits:
    holds: all(room >= 0)
    words: the kernel fits the padded input
    message: non-positive output
    note: Even with ceilMode, the kernel cannot be larger than the padded input.
differences:
  extra-window:
    kind: shape
    when: ceil_mode and any(dropped == 1)
    words: ceil_mode is on and the last window would start past the input
    note: ceilMode keeps a last window that PyTorch drops, so the result has an extra row or column of 0.
  minus-infinity:
    kind: values
    where: window_max == -inf and window_nans == 0
    gives: 0
    words: a window holds only -inf
    note: A window of only -inf gives 0.
  nan-skipped:
    kind: values
    where: window_nans > 0
    gives: where(window_max == -inf, 0, window_max)
    words: a window holds NaN
    note: NaN is skipped. A window with nothing else, or only -inf, gives 0.
  wide-padding:
    kind: accepts
    when: invalid == 'wide-padding'
    words: the padding is more than half the kernel
    note: Padding of more than half the kernel is accepted, and a window of only padding gives 0.
  negative-padding:
    kind: accepts
    when: invalid == 'negative-padding'
    words: the padding is negative
    note: Negative padding is accepted, and crops the input.
  empty-kernel:
    kind: accepts
    when: invalid == 'kernel' and strides[0] != 0
    words: the kernel size is below 1
    note: A kernel size below 1 is accepted, and gives zeros.
  empty-input:
    kind: accepts
    when: invalid == 'empty'
    words: the input has no channels, rows or columns
    note: An input without channels, rows or columns is accepted.
  negative-stride:
    kind: accepts
    when: invalid == 'stride' and all(strides < 0) and all(0 <= room <= (-2 * strides if ceil_mode else -strides - 1))
    words: the stride is negative and the input is hardly larger than the kernel
    note: A negative stride is accepted where it leaves a window.
