title: 1-D power-average pooling
include: _lp_pool.yaml
constants: {dims: 1}
apis:
  torch.nn.LPPool1d: {}
  torch.nn.functional.lp_pool1d: {}
