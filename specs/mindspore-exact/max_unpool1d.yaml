op: max_unpool1d
include: _max_unpool.yaml
mappings:
  - source: torch.nn.MaxUnpool1d
    target: compat.exact.MaxUnpool1d
  - source: torch.nn.functional.max_unpool1d
    target: compat.exact.max_unpool1d
