op: adaptive_avg_pool2d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveAvgPool2d
    target: compat.exact.AdaptiveAvgPool2d
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: compat.exact.adaptive_avg_pool2d
