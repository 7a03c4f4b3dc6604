op: adaptive_avg_pool3d
mappings:
  - source: torch.nn.AdaptiveAvgPool3d
    target: torch.nn.AdaptiveAvgPool3d
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: torch.nn.functional.adaptive_avg_pool3d
include: _adaptive_avg_pool.yaml
