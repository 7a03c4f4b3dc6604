parameters:
  kernel_size: {to: ksize, value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
  padding: {to: pad, value: compact(pads)}
ranks: [4]
dtypes: [float32, float64, uint8, int8, int16, int32, int64]
