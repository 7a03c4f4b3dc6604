parameters:
  kernel_size: {value: compact(kernels)}
  stride:
    value: compact(strides)
    note: The default is 1, not the kernel size, so it is always passed.
  padding: {value: compact(pads)}
