op: max_pool3d
mappings:
  - source: torch.nn.MaxPool3d
    target: mindspore.nn.MaxPool3d
    include: _max_pool_class.yaml
  - source: torch.nn.functional.max_pool3d
    target: mindspore.ops.max_pool3d
    include: [_max_pool_function.yaml, _max_pool_argmax.yaml]
    features: {basic: false}
