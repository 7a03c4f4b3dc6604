op: max_unpool3d
include: _max_unpool.yaml
mappings:
  - source: torch.nn.MaxUnpool3d
    target: compat.exact.MaxUnpool3d
  - source: torch.nn.functional.max_unpool3d
    target: compat.exact.max_unpool3d
