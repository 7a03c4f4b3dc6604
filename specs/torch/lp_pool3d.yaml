title: 3-D power-average pooling
include: _lp_pool.yaml
constants: {dims: 3}
apis:
  torch.nn.LPPool3d: {}
  torch.nn.functional.lp_pool3d: {}
