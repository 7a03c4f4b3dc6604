op: adaptive_max_pool2d
include: [_adaptive.yaml, mindspore/_graph_maximum.yaml]
mappings:
  - source: torch.nn.AdaptiveMaxPool2d
    target: compat.exact.AdaptiveMaxPool2d
    examples:
      - call: "torch.nn.AdaptiveMaxPool2d(0)(x)"
        tensors: {x: {shape: [1, 1, 1, 1]}}
  - source: torch.nn.functional.adaptive_max_pool2d
    target: compat.exact.adaptive_max_pool2d
    examples:
      - call: "torch.nn.functional.adaptive_max_pool2d(x, 0)"
        tensors: {x: {shape: [1, 1, 1, 1]}}
