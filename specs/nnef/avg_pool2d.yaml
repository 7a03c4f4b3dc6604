op: avg_pool2d
mappings:
  - source: torch.nn.AvgPool2d
    target: torch.nn.AvgPool2d
  - source: torch.nn.functional.avg_pool2d
    target: torch.nn.functional.avg_pool2d
include: _avg_pool.yaml
