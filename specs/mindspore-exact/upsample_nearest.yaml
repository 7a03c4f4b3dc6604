op: upsample_nearest
mappings:
  - source: torch.nn.UpsamplingNearest2d
    target: compat.exact.UpsamplingNearest2d
  - source: torch.nn.functional.upsample_nearest
    target: compat.exact.upsample_nearest
