parameters:
  kernel_size: {value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
  padding: {value: compact(pads)}
  output_size: {value: default if output_size is None else tuple(outputs)}
