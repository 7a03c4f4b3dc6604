op: adaptive_avg_pool3d
mappings:
  - source: torch.nn.AdaptiveAvgPool3d
    target: mindspore.nn.AdaptiveAvgPool3d
    include: _adaptive_avg_pool.yaml
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: mindspore.ops.adaptive_avg_pool3d
    include: _adaptive_avg_pool.yaml
  - source: torch.nn.AdaptiveAvgPool3d
    target: mindspore.mint.nn.AdaptiveAvgPool3d
    include: _mint.yaml
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: mindspore.mint.nn.functional.adaptive_avg_pool3d
    include: _mint.yaml
