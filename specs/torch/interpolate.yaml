title: Resizing
include: _resize.yaml
apis:
  torch.nn.functional.interpolate: {}
  torch.nn.Upsample: {layer: true}
  torch.nn.functional.upsample: {}
