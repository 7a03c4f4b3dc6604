op: avg_pool1d
mappings:
  - source: torch.nn.AvgPool1d
    target: mindspore.nn.AvgPool1d
    include: _avg_pool_class.yaml
  - source: torch.nn.functional.avg_pool1d
    target: mindspore.ops.avg_pool1d
    include: _avg_pool_function.yaml
  - source: torch.nn.AvgPool1d
    target: mindspore.mint.nn.AvgPool1d
    include: _mint.yaml
  - source: torch.nn.functional.avg_pool1d
    target: mindspore.mint.nn.functional.avg_pool1d
    include: _mint.yaml
