op: avg_pool2d
include: _integer_sum.yaml
mappings:
  - source: torch.nn.AvgPool2d
    target: compat.exact.AvgPool2d
  - source: torch.nn.functional.avg_pool2d
    target: compat.exact.avg_pool2d
