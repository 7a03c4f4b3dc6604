op: adaptive_max_pool3d
mappings:
  - source: torch.nn.AdaptiveMaxPool3d
    target: torch.nn.AdaptiveMaxPool3d
  - source: torch.nn.functional.adaptive_max_pool3d
    target: torch.nn.functional.adaptive_max_pool3d
include: _adaptive_max_pool.yaml
