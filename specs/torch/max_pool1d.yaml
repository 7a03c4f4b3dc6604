title: 1-D max pooling
include: _max_pool.yaml
constants: {dims: 1}
apis:
  torch.nn.MaxPool1d: {}
  torch.nn.functional.max_pool1d: {}
