title: 3-D average pooling
include: _avg_pool.yaml
constants: {dims: 3}
apis:
  torch.nn.AvgPool3d: {}
  torch.nn.functional.avg_pool3d: {}
