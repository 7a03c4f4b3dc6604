op: fractional_max_pool2d
include: _fractional_max_pool.yaml
mappings:
  - source: torch.nn.FractionalMaxPool2d
    target: compat.exact.FractionalMaxPool2d
  - source: torch.nn.functional.fractional_max_pool2d
    target: compat.exact.fractional_max_pool2d
