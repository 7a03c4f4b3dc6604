title: 3-D adaptive max pooling
include: _adaptive_max_pool.yaml
constants: {dims: 3}
apis:
  torch.nn.AdaptiveMaxPool3d: {}
  torch.nn.functional.adaptive_max_pool3d: {}
