title: 1-D max unpooling
include: _max_unpool.yaml
constants: {dims: 1}
apis:
  torch.nn.MaxUnpool1d: {}
  torch.nn.functional.max_unpool1d: {}
