op: adaptive_max_pool3d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveMaxPool3d
    target: compat.exact.AdaptiveMaxPool3d
  - source: torch.nn.functional.adaptive_max_pool3d
    target: compat.exact.adaptive_max_pool3d
