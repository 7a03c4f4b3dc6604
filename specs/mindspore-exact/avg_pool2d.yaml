op: avg_pool2d
mappings:
  - source: torch.nn.AvgPool2d
    target: compat.exact.AvgPool2d
    examples:
      - call: "torch.nn.AvgPool2d(1)(x)"
        tensors: {x: {shape: [1, 1, 1, 1], dtype: int64, values: [9007199254740993]}}
  - source: torch.nn.functional.avg_pool2d
    target: compat.exact.avg_pool2d
    examples:
      - call: "torch.nn.functional.avg_pool2d(x, 1)"
        tensors: {x: {shape: [1, 1, 1, 1], dtype: int64, values: [9007199254740993]}}
