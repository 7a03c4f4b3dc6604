op: avg_pool2d
mappings:
  - source: torch.nn.AvgPool2d
    target: mindspore.nn.AvgPool2d
    include: _avg_pool_class.yaml
  - source: torch.nn.functional.avg_pool2d
    target: mindspore.ops.avg_pool2d
    include: _avg_pool_divisor.yaml
  - source: torch.nn.AvgPool2d
    target: mindspore.mint.nn.AvgPool2d
    include: _mint.yaml
  - source: torch.nn.functional.avg_pool2d
    target: mindspore.mint.nn.functional.avg_pool2d
    include: _mint.yaml
