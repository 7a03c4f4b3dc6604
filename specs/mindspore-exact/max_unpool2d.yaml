op: max_unpool2d
include: _max_unpool.yaml
mappings:
  - source: torch.nn.MaxUnpool2d
    target: compat.exact.MaxUnpool2d
    examples:
      - call: "torch.nn.MaxUnpool2d(0, 1)(x, indices)"
        tensors: {x: {shape: [1, 1, 1, 1]}, indices: {shape: [1, 1, 1, 1], dtype: int64, values: [0]}}
  - source: torch.nn.functional.max_unpool2d
    target: compat.exact.max_unpool2d
    examples:
      - call: "torch.nn.functional.max_unpool2d(x, indices, 0, 1)"
        tensors: {x: {shape: [1, 1, 1, 1]}, indices: {shape: [1, 1, 1, 1], dtype: int64, values: [0]}}
