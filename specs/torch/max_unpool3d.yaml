title: 3-D max unpooling
include: _max_unpool.yaml
constants: {dims: 3}
apis:
  torch.nn.MaxUnpool3d: {}
  torch.nn.functional.max_unpool3d: {}
