op: interpolate
mappings:
  - source: torch.nn.functional.interpolate
    target: compat.exact.interpolate
  - source: torch.nn.Upsample
    target: compat.exact.Upsample
  - source: torch.nn.functional.upsample
    target: compat.exact.upsample
