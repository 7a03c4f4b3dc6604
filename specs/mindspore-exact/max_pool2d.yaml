op: max_pool2d
include: mindspore/_graph_maximum.yaml
mappings:
  - source: torch.nn.MaxPool2d
    target: compat.exact.MaxPool2d
  - source: torch.nn.functional.max_pool2d
    target: compat.exact.max_pool2d
