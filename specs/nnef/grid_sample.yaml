op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: torch.nn.functional.grid_sample
include: _export.yaml
