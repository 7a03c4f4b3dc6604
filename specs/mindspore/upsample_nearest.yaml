op: upsample_nearest
mappings:
  - source: torch.nn.UpsamplingNearest2d
    target: mindspore.nn.Upsample
  - source: torch.nn.functional.upsample_nearest
    target: mindspore.ops.interpolate
  - source: torch.nn.UpsamplingNearest2d
    target: mindspore.mint.nn.UpsamplingNearest2d
    inherit: false
    include: [_resize_mint.yaml, _resize_mint_class.yaml]
    ranks: [4]
  - source: torch.nn.functional.upsample_nearest
    target: mindspore.mint.nn.functional.interpolate
    inherit: false
    include: _resize_mint.yaml
include: [_resize.yaml, _resize_nearest.yaml, _resize_adds_recompute.yaml]
