title: 2-D average pooling
include: _avg_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.AvgPool2d: {}
  torch.nn.functional.avg_pool2d: {}
