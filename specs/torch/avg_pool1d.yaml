title: 1-D average pooling
include: _avg_pool.yaml
constants: {dims: 1}
apis:
  torch.nn.AvgPool1d: {}
  torch.nn.functional.avg_pool1d: {}
