title: 2-D max unpooling
include: _max_unpool.yaml
constants: {dims: 2}
apis:
  torch.nn.MaxUnpool2d: {}
  torch.nn.functional.max_unpool2d: {}
