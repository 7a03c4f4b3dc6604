op: fractional_max_pool3d
mappings:
  - source: torch.nn.FractionalMaxPool3d
    target: mindspore.nn.FractionalMaxPool3d
    include: _fractional_max_pool.yaml
  - source: torch.nn.functional.fractional_max_pool3d
    target: mindspore.ops.fractional_max_pool3d
    include: _fractional_max_pool.yaml
