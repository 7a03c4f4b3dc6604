op: avg_pool3d
mappings:
  - source: torch.nn.AvgPool3d
    target: compat.exact.AvgPool3d
  - source: torch.nn.functional.avg_pool3d
    target: compat.exact.avg_pool3d
