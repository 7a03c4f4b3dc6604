include: _no_bfloat16.yaml
parameters:
  kernel_size: {value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
  padding: {value: compact(pads)}
  dilation: {value: compact(dilations)}
requires:
  unbatched:
    holds: rank != dims + 1
    words: the input has a batch axis
    note: Input without a batch axis is refused.
