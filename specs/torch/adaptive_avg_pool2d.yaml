title: 2-D adaptive average pooling
include: _adaptive_avg_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.AdaptiveAvgPool2d: {}
  torch.nn.functional.adaptive_avg_pool2d: {}
