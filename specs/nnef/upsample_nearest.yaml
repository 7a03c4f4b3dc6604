op: upsample_nearest
mappings:
  - source: torch.nn.UpsamplingNearest2d
    target: torch.nn.UpsamplingNearest2d
  - source: torch.nn.functional.upsample_nearest
    target: torch.nn.functional.upsample_nearest
include: [_resize.yaml, _nearest.yaml]
