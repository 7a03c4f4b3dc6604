op: max_pool1d
mappings:
  - source: torch.nn.MaxPool1d
    target: mindspore.nn.MaxPool1d
    include: _max_pool_class.yaml
  - source: torch.nn.functional.max_pool1d
    target: null
