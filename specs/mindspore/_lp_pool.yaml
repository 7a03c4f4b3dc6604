parameters:
  kernel_size: {value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
