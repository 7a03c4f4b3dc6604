op: adaptive_avg_pool3d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveAvgPool3d
    target: compat.exact.AdaptiveAvgPool3d
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: compat.exact.adaptive_avg_pool3d
