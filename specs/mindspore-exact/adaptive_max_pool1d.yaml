op: adaptive_max_pool1d
include: [_adaptive.yaml, mindspore/_graph_maximum.yaml]
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: compat.exact.AdaptiveMaxPool1d
    examples:
      - call: "torch.nn.AdaptiveMaxPool1d(0)(x)"
        tensors: {x: {shape: [1, 1, 1]}}
  - source: torch.nn.functional.adaptive_max_pool1d
    target: compat.exact.adaptive_max_pool1d
    examples:
      - call: "torch.nn.functional.adaptive_max_pool1d(x, 0)"
        tensors: {x: {shape: [1, 1, 1]}}
