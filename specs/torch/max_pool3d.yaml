title: 3-D max pooling
include: _max_pool.yaml
constants: {dims: 3}
apis:
  torch.nn.MaxPool3d: {}
  torch.nn.functional.max_pool3d: {}
