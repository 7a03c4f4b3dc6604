op: avg_pool3d
mappings:
  - source: torch.nn.AvgPool3d
    target: mindspore.nn.AvgPool3d
    include: _avg_pool_class.yaml
  - source: torch.nn.functional.avg_pool3d
    target: mindspore.ops.avg_pool3d
    include: _avg_pool_divisor.yaml
  - source: torch.nn.AvgPool3d
    target: mindspore.mint.nn.AvgPool3d
    include: _mint.yaml
  - source: torch.nn.functional.avg_pool3d
    target: mindspore.mint.nn.functional.avg_pool3d
    include: _mint.yaml
