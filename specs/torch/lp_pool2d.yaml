title: 2-D power-average pooling
include: _lp_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.LPPool2d: {}
  torch.nn.functional.lp_pool2d: {}
