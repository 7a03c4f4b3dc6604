op: adaptive_avg_pool2d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveAvgPool2d
    target: compat.exact.AdaptiveAvgPool2d
    examples:
      - call: "torch.nn.AdaptiveAvgPool2d(0)(x)"
        tensors: {x: {shape: [1, 1, 1, 1]}}
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: compat.exact.adaptive_avg_pool2d
    examples:
      - call: "torch.nn.functional.adaptive_avg_pool2d(x, 0)"
        tensors: {x: {shape: [1, 1, 1, 1]}}
