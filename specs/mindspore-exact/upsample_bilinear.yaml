op: upsample_bilinear
mappings:
  - source: torch.nn.UpsamplingBilinear2d
    target: compat.exact.UpsamplingBilinear2d
  - source: torch.nn.functional.upsample_bilinear
    target: compat.exact.upsample_bilinear
