op: adaptive_max_pool2d
mappings:
  - source: torch.nn.AdaptiveMaxPool2d
    target: torch.nn.AdaptiveMaxPool2d
  - source: torch.nn.functional.adaptive_max_pool2d
    target: torch.nn.functional.adaptive_max_pool2d
include: _adaptive_max_pool.yaml
