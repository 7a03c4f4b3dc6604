title: 3-D adaptive average pooling
include: _adaptive_avg_pool.yaml
constants: {dims: 3}
apis:
  torch.nn.AdaptiveAvgPool3d: {}
  torch.nn.functional.adaptive_avg_pool3d: {}
faults:
  torch-float16-overflow:
    kind: values
    when: half
    where: window_magnitude > dtype_limit
    words: a float16 or bfloat16 window adds up to more than the dtype holds
    note: PyTorch rounds the sum to the input's dtype before it divides, so it overflows.
  torch-half-precision-sum:
    kind: values
    when: half and any(outputs > 1)
    where: window_size > 2
    words: the input is float16 or bfloat16 and the windows are large
    note: PyTorch adds in the input's dtype, so the mean of a large window loses digits.
