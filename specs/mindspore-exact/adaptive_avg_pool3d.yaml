op: adaptive_avg_pool3d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveAvgPool3d
    target: compat.exact.AdaptiveAvgPool3d
    examples:
      - call: "torch.nn.AdaptiveAvgPool3d(0)(x)"
        tensors: {x: {shape: [1, 1, 1, 1, 1]}}
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: compat.exact.adaptive_avg_pool3d
    examples:
      - call: "torch.nn.functional.adaptive_avg_pool3d(x, 0)"
        tensors: {x: {shape: [1, 1, 1, 1, 1]}}
