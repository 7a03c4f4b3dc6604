op: upsample_bilinear
mappings:
  - source: torch.nn.UpsamplingBilinear2d
    target: mindspore.nn.Upsample
  - source: torch.nn.functional.upsample_bilinear
    target: mindspore.ops.interpolate
  - source: torch.nn.UpsamplingBilinear2d
    target: mindspore.mint.nn.UpsamplingBilinear2d
    inherit: false
    include: [_mint.yaml, _resize_mint_class.yaml]
  - source: torch.nn.functional.upsample_bilinear
    target: mindspore.mint.nn.functional.interpolate
    inherit: false
    include: [_mint.yaml, _resize_bilinear.yaml]
include: [_resize.yaml, _resize_linear.yaml, _resize_adds_recompute.yaml, _resize_bilinear.yaml]
# These are about kernels and modes that bilinear upsampling never reaches.
without:
  [empty-same-size, empty-batch-gradient, factor-ignored-nearest, factor-rounded-nearest, factor-rounded-shape,
   factor-to-nothing, nearest-rounding]
