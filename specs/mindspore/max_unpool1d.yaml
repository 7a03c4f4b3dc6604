op: max_unpool1d
mappings:
  - source: torch.nn.MaxUnpool1d
    target: mindspore.nn.MaxUnpool1d
    include: _max_unpool.yaml
  - source: torch.nn.functional.max_unpool1d
    target: mindspore.ops.max_unpool1d
    include: _max_unpool.yaml
