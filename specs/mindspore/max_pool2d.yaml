op: max_pool2d
mappings:
  - source: torch.nn.MaxPool2d
    target: mindspore.nn.MaxPool2d
    include: _max_pool_class.yaml
  - source: torch.nn.functional.max_pool2d
    target: mindspore.ops.max_pool2d
    include: _max_pool_function.yaml
  - source: torch.nn.MaxPool2d
    target: mindspore.mint.nn.MaxPool2d
    include: _mint.yaml
  - source: torch.nn.functional.max_pool2d
    target: mindspore.mint.nn.functional.max_pool2d
    include: _mint.yaml
