title: Nearest-neighbour upsampling
include: _resize.yaml
constants: {mode: nearest}
apis:
  torch.nn.UpsamplingNearest2d: {layer: true}
  torch.nn.functional.upsample_nearest: {}
