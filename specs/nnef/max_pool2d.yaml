op: max_pool2d
mappings:
  - source: torch.nn.MaxPool2d
    target: torch.nn.MaxPool2d
  - source: torch.nn.functional.max_pool2d
    target: torch.nn.functional.max_pool2d
include: _max_pool.yaml
