op: lp_pool2d
include: _lp_pool.yaml
mappings:
  - source: torch.nn.LPPool2d
    target: compat.exact.LPPool2d
  - source: torch.nn.functional.lp_pool2d
    target: compat.exact.lp_pool2d
