title: 3-D adaptive average pooling
include: _adaptive_avg_pool.yaml
constants: {dims: 3}
apis:
  torch.nn.AdaptiveAvgPool3d: {}
  torch.nn.functional.adaptive_avg_pool3d: {}
