op: interpolate
mappings:
  - source: torch.nn.functional.interpolate
    target: torch.nn.functional.interpolate
  - source: torch.nn.Upsample
    target: torch.nn.Upsample
  - source: torch.nn.functional.upsample
    target: torch.nn.functional.upsample
include: _resize.yaml
