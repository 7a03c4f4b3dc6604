op: adaptive_max_pool2d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveMaxPool2d
    target: compat.exact.AdaptiveMaxPool2d
  - source: torch.nn.functional.adaptive_max_pool2d
    target: compat.exact.adaptive_max_pool2d
