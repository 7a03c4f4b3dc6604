op: lp_pool3d
mappings:
  - source: torch.nn.LPPool3d
    target: compat.exact.LPPool3d
  - source: torch.nn.functional.lp_pool3d
    target: compat.exact.lp_pool3d
