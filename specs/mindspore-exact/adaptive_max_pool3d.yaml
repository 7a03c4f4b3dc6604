op: adaptive_max_pool3d
include: [_adaptive.yaml, mindspore/_graph_maximum.yaml]
mappings:
  - source: torch.nn.AdaptiveMaxPool3d
    target: compat.exact.AdaptiveMaxPool3d
    examples:
      - call: "torch.nn.AdaptiveMaxPool3d(0)(x)"
        tensors: {x: {shape: [1, 1, 1, 1, 1]}}
  - source: torch.nn.functional.adaptive_max_pool3d
    target: compat.exact.adaptive_max_pool3d
    examples:
      - call: "torch.nn.functional.adaptive_max_pool3d(x, 0)"
        tensors: {x: {shape: [1, 1, 1, 1, 1]}}
