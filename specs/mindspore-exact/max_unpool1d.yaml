op: max_unpool1d
include: _max_unpool.yaml
mappings:
  - source: torch.nn.MaxUnpool1d
    target: compat.exact.MaxUnpool1d
    examples:
      - call: "torch.nn.MaxUnpool1d(0, 1)(x, indices)"
        tensors: {x: {shape: [1, 1, 1]}, indices: {shape: [1, 1, 1], dtype: int64, values: [0]}}
  - source: torch.nn.functional.max_unpool1d
    target: compat.exact.max_unpool1d
    examples:
      - call: "torch.nn.functional.max_unpool1d(x, indices, 0, 1)"
        tensors: {x: {shape: [1, 1, 1]}, indices: {shape: [1, 1, 1], dtype: int64, values: [0]}}
