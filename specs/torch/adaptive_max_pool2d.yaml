title: 2-D adaptive max pooling
include: _adaptive_max_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.AdaptiveMaxPool2d: {}
  torch.nn.functional.adaptive_max_pool2d: {}
