title: Bilinear upsampling
include: _resize.yaml
constants: {mode: bilinear, align_corners: true}
apis:
  torch.nn.UpsamplingBilinear2d: {layer: true}
  torch.nn.functional.upsample_bilinear: {}
