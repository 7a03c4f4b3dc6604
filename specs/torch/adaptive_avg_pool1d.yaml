title: 1-D adaptive average pooling
include: _adaptive_avg_pool.yaml
constants: {dims: 1}
apis:
  torch.nn.AdaptiveAvgPool1d: {}
  torch.nn.functional.adaptive_avg_pool1d: {}
