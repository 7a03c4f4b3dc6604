include: [_batched.yaml, _graph_maximum.yaml, _no_window.yaml]
dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
features: {stretched: false, takes_no_planes: true}
parameters:
  kernel_size: {value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
  padding: {value: compact(pads)}
  dilation: {value: compact(dilations)}
