title: Resizing
include: _resize.yaml
apis:
  torch.nn.functional.interpolate: {}
  torch.nn.Upsample: {}
  torch.nn.functional.upsample: {}
