title: 2-D max pooling
include: _max_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.MaxPool2d: {}
  torch.nn.functional.max_pool2d: {}
