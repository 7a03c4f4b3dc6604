op: max_unpool2d
mappings:
  - source: torch.nn.MaxUnpool2d
    target: mindspore.nn.MaxUnpool2d
    include: _max_unpool.yaml
  - source: torch.nn.functional.max_unpool2d
    target: mindspore.ops.max_unpool2d
    include: _max_unpool.yaml
  - source: torch.nn.MaxUnpool2d
    target: mindspore.mint.nn.MaxUnpool2d
    include: _mint.yaml
  - source: torch.nn.functional.max_unpool2d
    target: mindspore.mint.nn.functional.max_unpool2d
    include: _mint.yaml
