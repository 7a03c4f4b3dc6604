op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: compat.exact.grid_sample
