op: adaptive_max_pool3d
mappings:
  - source: torch.nn.AdaptiveMaxPool3d
    target: mindspore.nn.AdaptiveMaxPool3d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.functional.adaptive_max_pool3d
    target: mindspore.ops.adaptive_max_pool3d
    include: _adaptive_max_pool.yaml
