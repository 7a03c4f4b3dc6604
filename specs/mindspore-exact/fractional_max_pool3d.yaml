op: fractional_max_pool3d
include: _fractional_max_pool.yaml
mappings:
  - source: torch.nn.FractionalMaxPool3d
    target: compat.exact.FractionalMaxPool3d
  - source: torch.nn.functional.fractional_max_pool3d
    target: compat.exact.fractional_max_pool3d
