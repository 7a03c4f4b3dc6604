op: adaptive_avg_pool3d
include: _adaptive.yaml
differences:
  no-channels:
    source_versions: '<2.16'
    kind: accepts
    when: rank == 5 and C == 0 and floating and not (invalid or plain_mean)
    words: a 5-D input has no channels
    note: A batch without channels gives an empty result, as in PyTorch from 2.16.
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
