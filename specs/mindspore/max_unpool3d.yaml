op: max_unpool3d
mappings:
  - source: torch.nn.MaxUnpool3d
    target: mindspore.nn.MaxUnpool3d
    include: _max_unpool.yaml
  - source: torch.nn.functional.max_unpool3d
    target: mindspore.ops.max_unpool3d
    include: _max_unpool.yaml
