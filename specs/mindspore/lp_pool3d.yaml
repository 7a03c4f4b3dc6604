op: lp_pool3d
mappings:
  - source: torch.nn.LPPool3d
    target: null
  - source: torch.nn.functional.lp_pool3d
    target: null
