op: avg_pool3d
mappings:
  - source: torch.nn.AvgPool3d
    target: compat.exact.AvgPool3d
    examples:
      - call: "torch.nn.AvgPool3d(1)(x)"
        tensors: {x: {shape: [1, 1, 1, 1, 1], dtype: int64, values: [9007199254740993]}}
  - source: torch.nn.functional.avg_pool3d
    target: compat.exact.avg_pool3d
    examples:
      - call: "torch.nn.functional.avg_pool3d(x, 1)"
        tensors: {x: {shape: [1, 1, 1, 1, 1], dtype: int64, values: [9007199254740993]}}
differences:
  half-precision:
    kind: accepts
    when: half and not invalid and all(kernels <= sizes)
    message: not implemented for
    devices: CPU
    words: the input is float16 or bfloat16
    note: Input in float16 or bfloat16 is computed, although PyTorch has no CPU kernel for it.
