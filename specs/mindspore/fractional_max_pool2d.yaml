op: fractional_max_pool2d
mappings:
  - source: torch.nn.FractionalMaxPool2d
    target: mindspore.nn.FractionalMaxPool2d
    include: _fractional_max_pool.yaml
  - source: torch.nn.functional.fractional_max_pool2d
    target: mindspore.ops.fractional_max_pool2d
    include: _fractional_max_pool.yaml
