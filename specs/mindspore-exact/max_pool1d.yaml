op: max_pool1d
include: mindspore/_graph_maximum.yaml
mappings:
  - source: torch.nn.MaxPool1d
    target: compat.exact.MaxPool1d
  - source: torch.nn.functional.max_pool1d
    target: compat.exact.max_pool1d
