title: 1-D adaptive max pooling
include: _adaptive_max_pool.yaml
constants: {dims: 1}
apis:
  torch.nn.AdaptiveMaxPool1d: {}
  torch.nn.functional.adaptive_max_pool1d: {}
