op: max_unpool3d
include: _max_unpool.yaml
mappings:
  - source: torch.nn.MaxUnpool3d
    target: compat.exact.MaxUnpool3d
    examples:
      - call: "torch.nn.MaxUnpool3d(0, 1)(x, indices)"
        tensors: {x: {shape: [1, 1, 1, 1, 1]}, indices: {shape: [1, 1, 1, 1, 1], dtype: int64, values: [0]}}
  - source: torch.nn.functional.max_unpool3d
    target: compat.exact.max_unpool3d
    examples:
      - call: "torch.nn.functional.max_unpool3d(x, indices, 0, 1)"
        tensors: {x: {shape: [1, 1, 1, 1, 1]}, indices: {shape: [1, 1, 1, 1, 1], dtype: int64, values: [0]}}
