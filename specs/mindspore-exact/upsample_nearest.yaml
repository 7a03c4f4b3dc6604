op: upsample_nearest
include: _nearest.yaml
mappings:
  - source: torch.nn.UpsamplingNearest2d
    target: compat.exact.UpsamplingNearest2d
    examples:
      - call: "torch.nn.UpsamplingNearest2d((1, 4215))(x)"
        tensors: {x: {shape: [1, 1, 1, 4339], dtype: float64}}
  - source: torch.nn.functional.upsample_nearest
    target: compat.exact.upsample_nearest
    examples:
      - call: "torch.nn.functional.upsample_nearest(x, 4215)"
        tensors: {x: {shape: [1, 1, 4339], dtype: float64}}
