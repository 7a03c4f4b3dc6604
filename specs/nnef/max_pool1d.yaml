op: max_pool1d
mappings:
  - source: torch.nn.MaxPool1d
    target: torch.nn.MaxPool1d
  - source: torch.nn.functional.max_pool1d
    target: torch.nn.functional.max_pool1d
include: _max_pool.yaml
