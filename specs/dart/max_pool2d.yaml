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
