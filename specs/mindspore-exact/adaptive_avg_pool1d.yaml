op: adaptive_avg_pool1d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveAvgPool1d
    target: compat.exact.AdaptiveAvgPool1d
    examples:
      - call: "torch.nn.AdaptiveAvgPool1d(0)(x)"
        tensors: {x: {shape: [1, 1, 1]}}
  - source: torch.nn.functional.adaptive_avg_pool1d
    target: compat.exact.adaptive_avg_pool1d
    examples:
      - call: "torch.nn.functional.adaptive_avg_pool1d(x, 0)"
        tensors: {x: {shape: [1, 1, 1]}}
