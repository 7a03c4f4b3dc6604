op: adaptive_max_pool2d
mappings:
  - source: torch.nn.AdaptiveMaxPool2d
    target: mindspore.nn.AdaptiveMaxPool2d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.functional.adaptive_max_pool2d
    target: mindspore.ops.adaptive_max_pool2d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.AdaptiveMaxPool2d
    target: mindspore.mint.nn.AdaptiveMaxPool2d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.functional.adaptive_max_pool2d
    target: mindspore.mint.nn.functional.adaptive_max_pool2d
    include: _adaptive_max_pool.yaml
