op: max_unpool2d
include: _max_unpool.yaml
mappings:
  - source: torch.nn.MaxUnpool2d
    target: compat.exact.MaxUnpool2d
  - source: torch.nn.functional.max_unpool2d
    target: compat.exact.max_unpool2d
