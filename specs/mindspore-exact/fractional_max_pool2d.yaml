op: fractional_max_pool2d
include: _fractional_max_pool.yaml
mappings:
  - source: torch.nn.FractionalMaxPool2d
    target: compat.exact.FractionalMaxPool2d
    examples:
      - call: "torch.nn.FractionalMaxPool2d(0, 1, _random_samples=samples)(x)"
        tensors: {x: {shape: [1, 1, 2, 2]}, samples: {shape: [1, 1, 2], values: [0.5, 0.5]}}
  - source: torch.nn.functional.fractional_max_pool2d
    target: compat.exact.fractional_max_pool2d
    examples:
      - call: "torch.nn.functional.fractional_max_pool2d(x, 0, 1, _random_samples=samples)"
        tensors: {x: {shape: [1, 1, 2, 2]}, samples: {shape: [1, 1, 2], values: [0.5, 0.5]}}
