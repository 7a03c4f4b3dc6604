op: max_pool3d
mappings:
  - source: torch.nn.MaxPool3d
    target: torch.nn.MaxPool3d
  - source: torch.nn.functional.max_pool3d
    target: torch.nn.functional.max_pool3d
include: _max_pool.yaml
