op: adaptive_avg_pool2d
mappings:
  - source: torch.nn.AdaptiveAvgPool2d
    target: torch.nn.AdaptiveAvgPool2d
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: torch.nn.functional.adaptive_avg_pool2d
include: _adaptive_avg_pool.yaml
