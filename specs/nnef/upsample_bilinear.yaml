op: upsample_bilinear
mappings:
  - source: torch.nn.UpsamplingBilinear2d
    target: torch.nn.UpsamplingBilinear2d
  - source: torch.nn.functional.upsample_bilinear
    target: torch.nn.functional.upsample_bilinear
include: [_resize.yaml, _smooth.yaml]
