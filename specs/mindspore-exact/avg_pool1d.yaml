op: avg_pool1d
mappings:
  - source: torch.nn.AvgPool1d
    target: compat.exact.AvgPool1d
    examples:
      - call: "torch.nn.AvgPool1d(1)(x)"
        tensors: {x: {shape: [1, 1, 1], dtype: int64, values: [9007199254740993]}}
  - source: torch.nn.functional.avg_pool1d
    target: compat.exact.avg_pool1d
    examples:
      - call: "torch.nn.functional.avg_pool1d(x, 1)"
        tensors: {x: {shape: [1, 1, 1], dtype: int64, values: [9007199254740993]}}
